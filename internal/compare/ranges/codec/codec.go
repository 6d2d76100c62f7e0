// Package codec turns subjects and deltas into bytes and back, without their prose and their places in
// files. Values that are equal but for those give equal bytes, so the bytes can stand for them.
//
// It differs from gob in keeping the graph of objects as it is, with its sharing and its cycles, since
// the comparer tells a change to a shared object once. And it is several times as fast, which matters
// because every delta of every comparison passes through it.
//
// The bytes are a record for the value and then one for each object, in the order in which they are met.
// A record is its fields and then the numbers of the objects that they refer to. So the fields of an
// object do not change when others come or go, and a [Decoder] can tell that it has seen them before.
package codec

import (
	"encoding/binary"
	"errors"

	"sdklog/internal/api"
)

// ErrDamaged says that bytes are not what the codec wrote.
var ErrDamaged = errors.New("a stored shape or change is damaged")

// A coder reads or writes the fields of one record. With one function for both, as in fields.go, the two
// cannot disagree. When writing it must not assign to a field, as other goroutines read the same values.
type coder struct {
	reading bool
	inDelta bool

	// For writing:
	out     []byte
	objects []metObject                // those that the fields refer to
	holders map[**api.Type]*api.Object // see [literals]

	// For reading:
	in       string
	children []*api.Object // those that the rest of the fields refer to
	damaged  bool
}

// A metObject is an object, and the name of the type through which it was met.
type metObject struct {
	*api.Object
	name string
}

func (c *coder) write(n uint64) { c.out = binary.AppendUvarint(c.out, n) }

// read returns zero for damaged data, which ends every list.
func (c *coder) read() (n uint64) {
	for shift := 0; c.in != "" && shift < 64 && !c.damaged; shift += 7 {
		b := c.in[0]
		c.in = c.in[1:]
		n |= uint64(b&0x7f) << shift
		if b < 0x80 {
			return n
		}
	}
	c.damaged = true
	return 0
}

// readLength reads that of a text or a list, each of whose items takes at least a byte.
func (c *coder) readLength() int {
	n := c.read()
	if n > uint64(len(c.in)) {
		c.damaged = true
		return 0
	}
	return int(n)
}

func (c *coder) readText() string {
	length := c.readLength()
	text := c.in[:length]
	c.in = c.in[length:]
	return text
}

func number[T ~uint8 | ~int32](c *coder, n *T) {
	if c.reading {
		*n = T(c.read())
	} else {
		c.write(uint64(*n))
	}
}

func text[T ~string](c *coder, s *T) {
	if c.reading {
		*s = T(c.readText())
	} else {
		c.write(uint64(len(*s)))
		c.out = append(c.out, *s...)
	}
}

// flags codes up to 64 as one number.
func (c *coder) flags(flags ...*bool) {
	var bits uint64
	if c.reading {
		bits = c.read()
		for i, flag := range flags {
			*flag = bits>>i&1 == 1
		}
		return
	}
	for i, flag := range flags {
		if *flag {
			bits |= 1 << i
		}
	}
	c.write(bits)
}

func list[T any](c *coder, items *[]T, item func(*coder, *T)) {
	if !c.reading {
		c.write(uint64(len(*items)))
	} else if length := c.readLength(); length > 0 {
		*items = make([]T, length)
	}
	for i := range *items {
		item(c, &(*items)[i])
	}
}

// optional codes a pointer that may be nil.
func optional[T any](c *coder, pointer **T, value func(*coder, *T)) {
	present := *pointer != nil
	c.flags(&present)
	if !present {
		return
	}
	if c.reading {
		*pointer = new(T)
	}
	value(c, *pointer)
}

// reference codes a pointer to an object, which may be nil. name is that of the object's type.
func (c *coder) reference(object **api.Object, name string) {
	present := *object != nil
	c.flags(&present)
	switch {
	case !present:
	case !c.reading:
		c.objects = append(c.objects, metObject{*object, name})
	case len(c.children) == 0:
		c.damaged = true
	default:
		*object = c.children[0]
		c.children = c.children[1:]
	}
}
