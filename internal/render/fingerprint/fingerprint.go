// Package fingerprint hashes any plain Go value, with everything that it points to. The site keys
// each file by the fingerprint of what the file is given, so no list of inputs is kept by hand.
//
// Every field counts, exported or not, unless it is tagged `fingerprint:"-"`. That tag is for caches,
// and for bulk that another field already identifies.
package fingerprint

import (
	"encoding/binary"
	"encoding/hex"
	"math"
	"reflect"
	"slices"

	"github.com/zeebo/xxh3"
)

// A Hasher takes fingerprints. It is not safe for concurrent use.
type Hasher struct {
	shared []reflect.Type
	sums   map[pointer]xxh3.Uint128
	fields map[reflect.Type][]int // of each struct, the ones that count
	buffer []byte
}

// A pointer is an address with its type, since a struct and its first field share an address.
type pointer struct {
	reflect.Type
	address any
}

// New returns a hasher that reads the value behind each pointer of the shared types only once, so
// those values must not change while it is in use.
func New(shared ...reflect.Type) *Hasher {
	return &Hasher{shared: shared, sums: map[pointer]xxh3.Uint128{}, fields: map[reflect.Type][]int{}}
}

// Of returns the fingerprint of the values, which must hold no cycle. It panics on a function or a
// channel, as there is no telling what those would give.
func (h *Hasher) Of(values ...any) string {
	sum := h.sum(reflect.ValueOf(values)).Bytes()
	return hex.EncodeToString(sum[:])
}

func (h *Hasher) sum(values ...reflect.Value) xxh3.Uint128 {
	start := len(h.buffer)
	for _, v := range values {
		h.add(v)
	}
	sum := xxh3.Hash128(h.buffer[start:])
	h.buffer = h.buffer[:start]
	return sum
}

func (h *Hasher) add(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.String:
		h.addText(v.String())
	case kind == reflect.Bool:
		h.addFlag(v.Bool())
	case v.CanInt():
		h.addNumber(uint64(v.Int()))
	case v.CanUint():
		h.addNumber(v.Uint())
	case v.CanFloat():
		h.addNumber(math.Float64bits(v.Float()))
	case kind == reflect.Struct:
		for _, i := range h.fieldsOf(v.Type()) {
			h.add(v.Field(i))
		}
	case kind == reflect.Slice, kind == reflect.Array:
		h.addNumber(uint64(v.Len()))
		for i := range v.Len() {
			h.add(v.Index(i))
		}
	case kind == reflect.Map:
		h.addMap(v)
	case kind == reflect.Pointer, kind == reflect.Interface:
		h.addReference(v)
	default:
		panic("fingerprint: cannot hash a " + v.Type().String())
	}
}

// addMap adds up the hashes of the pairs, so that their order does not matter.
func (h *Hasher) addMap(v reflect.Value) {
	var total xxh3.Uint128
	for key, value := range v.Seq2() {
		pair := h.sum(key, value)
		total.Hi += pair.Hi
		total.Lo += pair.Lo
	}
	h.addSum(total)
}

func (h *Hasher) addReference(v reflect.Value) {
	h.addFlag(v.IsNil())
	switch {
	case v.IsNil():
	case v.Kind() == reflect.Interface:
		h.addText(v.Elem().Type().String())
		h.add(v.Elem())
	case slices.Contains(h.shared, v.Type()):
		at := pointer{v.Type(), v.UnsafePointer()}
		sum, known := h.sums[at]
		if !known {
			sum = h.sum(v.Elem())
			h.sums[at] = sum
		}
		h.addSum(sum)
	default:
		h.add(v.Elem())
	}
}

func (h *Hasher) fieldsOf(t reflect.Type) []int {
	fields, known := h.fields[t]
	if known {
		return fields
	}
	for i := range t.NumField() {
		if t.Field(i).Tag.Get("fingerprint") != "-" {
			fields = append(fields, i)
		}
	}
	h.fields[t] = fields
	return fields
}

func (h *Hasher) addNumber(n uint64) { h.buffer = binary.AppendUvarint(h.buffer, n) }

func (h *Hasher) addSum(sum xxh3.Uint128) {
	h.addNumber(sum.Hi)
	h.addNumber(sum.Lo)
}

func (h *Hasher) addText(text string) {
	h.addNumber(uint64(len(text)))
	h.buffer = append(h.buffer, text...)
}

func (h *Hasher) addFlag(set bool) {
	if set {
		h.addNumber(1)
	} else {
		h.addNumber(0)
	}
}
