// Package codec turns values of the API model into bytes and back, without their prose and their places
// in files. Values that are equal but for those give equal bytes, so the bytes can stand for them.
//
// It finds the fields by reflection, so a new field of the model needs no change here. It differs from
// gob in keeping the graph of objects as it is, with its sharing and its cycles: the comparer reports a
// change to a shared object once.
package codec

import (
	"fmt"
	"reflect"

	"sdklog/internal/api"
)

// A Codec encodes and decodes values of one type. It is safe for concurrent use.
type Codec[T any] struct{ value, object *plan }

// For returns the codec of a type. It panics if the type holds something that it cannot store.
func For[T any]() Codec[T] {
	plans := map[reflect.Type]*plan{}
	return Codec[T]{planOf(reflect.TypeFor[T](), plans), planOf(reflect.TypeFor[api.Object](), plans)}
}

// A plan is what the codec needs to know of a type, worked out once.
type plan struct {
	kind     reflect.Kind
	isObject bool    // a pointer to an api.Object
	elem     *plan   // of a slice or a pointer
	fields   []field // of a struct
}

type field struct {
	index int
	*plan
}

// maxFields is how many fields of a struct a varint of one byte can number.
const maxFields = 127

func isLeftOut(t reflect.Type) bool {
	return t == reflect.TypeFor[api.Doc]() || t == reflect.TypeFor[api.Origin]()
}

func planOf(t reflect.Type, plans map[reflect.Type]*plan) *plan {
	if known := plans[t]; known != nil {
		return known
	}
	p := &plan{kind: t.Kind(), isObject: t == reflect.TypeFor[*api.Object]()}
	plans[t] = p
	zero := reflect.Zero(t)
	switch {
	case p.kind == reflect.String, p.kind == reflect.Bool:
	case zero.CanInt():
		p.kind = reflect.Int
	case zero.CanUint():
		p.kind = reflect.Uint
	case p.kind == reflect.Slice, p.kind == reflect.Pointer:
		p.elem = planOf(t.Elem(), plans)
	case p.kind == reflect.Struct && t.NumField() <= maxFields:
		for i := range t.NumField() {
			f := t.Field(i)
			if !f.IsExported() {
				panic(fmt.Sprintf("codec: %s.%s is not exported", t, f.Name))
			}
			if !isLeftOut(f.Type) {
				p.fields = append(p.fields, field{i, planOf(f.Type, plans)})
			}
		}
	default:
		panic("codec: cannot store a " + t.String())
	}
	return p
}
