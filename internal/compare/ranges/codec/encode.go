package codec

import (
	"encoding/binary"
	"reflect"

	"sdklog/internal/api"
)

// The format: numbers are varints, and a string or a slice starts with its length. A struct is its
// fields that are not zero, each after its number, and then a zero. An object is its number; the objects
// themselves follow the value, in the order in which they were met.

type encoder struct {
	out     []byte
	objects []*api.Object
	numbers map[*api.Object]uint64 // from 1
}

// Append appends the encoding of a value.
func (c Codec[T]) Append(out []byte, value *T) []byte {
	e := encoder{out: out}
	e.value(c.value, reflect.ValueOf(value).Elem())
	for i := 0; i < len(e.objects); i++ { //nolint:intrange // an object leads to more
		e.value(c.object, reflect.ValueOf(e.objects[i]).Elem())
	}
	return e.out
}

// value appends v, and reports whether it is other than zero.
func (e *encoder) value(p *plan, v reflect.Value) bool {
	switch p.kind {
	case reflect.String:
		text := v.String()
		e.number(uint64(len(text)))
		e.out = append(e.out, text...)
		return text != ""
	case reflect.Bool:
		return e.flag(v.Bool())
	case reflect.Int:
		return e.number(uint64(v.Int()))
	case reflect.Uint:
		return e.number(v.Uint())
	case reflect.Slice:
		length := v.Len()
		e.number(uint64(length))
		for i := range length {
			e.value(p.elem, v.Index(i))
		}
		return length > 0
	case reflect.Pointer:
		return e.pointer(p, v)
	default:
		return e.fields(p, v)
	}
}

func (e *encoder) number(n uint64) bool {
	e.out = binary.AppendUvarint(e.out, n)
	return n != 0
}

func (e *encoder) flag(set bool) bool {
	if set {
		return e.number(1)
	}
	return e.number(0)
}

func (e *encoder) pointer(p *plan, v reflect.Value) bool {
	if v.IsNil() {
		return e.flag(false)
	}
	if p.isObject {
		object, _ := reflect.TypeAssert[*api.Object](v)
		return e.number(e.numberOf(object))
	}
	e.flag(true)
	e.value(p.elem, v.Elem())
	return true
}

func (e *encoder) numberOf(object *api.Object) uint64 {
	if e.numbers == nil {
		e.numbers = map[*api.Object]uint64{}
	}
	if e.numbers[object] == 0 {
		e.objects = append(e.objects, object)
		e.numbers[object] = uint64(len(e.objects))
	}
	return e.numbers[object]
}

func (e *encoder) fields(p *plan, v reflect.Value) bool {
	start := len(e.out)
	for i, f := range p.fields {
		before := len(e.out)
		e.out = append(e.out, byte(i+1))
		if !e.value(f.plan, v.Field(f.index)) {
			e.out = e.out[:before]
		}
	}
	e.out = append(e.out, 0)
	return len(e.out) > start+1
}
