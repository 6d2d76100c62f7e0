package codec

import (
	"encoding/binary"
	"errors"
	"reflect"

	"sdklog/internal/api"
)

// ErrDamaged says that the bytes are not what the codec wrote for this type.
var ErrDamaged = errors.New("a stored shape or change is damaged")

type decoder struct {
	data    []byte
	text    string // the same, so that the strings of a value share their memory
	at      int
	objects []*api.Object
	damaged bool
}

// Decode returns the value that Append encoded.
func (c Codec[T]) Decode(data []byte) (value T, err error) {
	d := decoder{data: data, text: string(data)}
	d.value(c.value, reflect.ValueOf(&value).Elem())
	for i := 0; i < len(d.objects); i++ { //nolint:intrange // an object leads to more
		d.value(c.object, reflect.ValueOf(d.objects[i]).Elem())
	}
	if d.damaged || d.at < len(data) {
		return value, ErrDamaged
	}
	return value, nil
}

// number returns zero for damaged data, which ends every slice and struct.
func (d *decoder) number() uint64 {
	n, size := binary.Uvarint(d.data[d.at:])
	if size <= 0 || d.damaged {
		d.damaged = true
		return 0
	}
	d.at += size
	return n
}

// upTo reads a number that cannot be above a limit.
func (d *decoder) upTo(limit int) int {
	n := d.number()
	if n > uint64(limit) {
		d.damaged = true
		return 0
	}
	return int(n)
}

// length reads that of a string or a slice, each of whose items takes at least a byte.
func (d *decoder) length() int {
	n := d.upTo(len(d.data))
	if n > len(d.data)-d.at {
		d.damaged = true
		return 0
	}
	return n
}

func (d *decoder) value(p *plan, v reflect.Value) {
	switch p.kind {
	case reflect.String:
		length := d.length()
		v.SetString(d.text[d.at : d.at+length])
		d.at += length
	case reflect.Bool:
		v.SetBool(d.number() != 0)
	case reflect.Int:
		v.SetInt(int64(d.number()))
	case reflect.Uint:
		v.SetUint(d.number())
	case reflect.Slice:
		length := d.length()
		v.Grow(length)
		v.SetLen(length)
		for i := range length {
			d.value(p.elem, v.Index(i))
		}
	case reflect.Pointer:
		d.pointer(p, v)
	default:
		for n := d.upTo(len(p.fields)); n > 0; n = d.upTo(len(p.fields)) {
			f := p.fields[n-1]
			d.value(f.plan, v.Field(f.index))
		}
	}
}

func (d *decoder) pointer(p *plan, v reflect.Value) {
	n := d.upTo(len(d.objects) + 1)
	switch {
	case n == 0:
	case p.isObject:
		if n > len(d.objects) {
			d.objects = append(d.objects, &api.Object{})
		}
		v.Set(reflect.ValueOf(d.objects[n-1]))
	default:
		v.Set(reflect.New(v.Type().Elem()))
		d.value(p.elem, v.Elem())
	}
}
