package codec

import (
	"encoding/binary"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
)

// A Decoder decodes one value after another. Where an object and all that it leads to are the same as in
// an earlier value, the two share it. That saves memory, and the comparer passes over what is shared.
// Within one value, objects that were apart stay apart. The zero Decoder is ready.
type Decoder struct {
	known   map[string]*lookalikes // by the object's fields and the ids of its children
	made    int                    // how many objects there have been
	value   int                    // how many values there have been
	records []record               // of the current value
	key     []byte
	damaged bool
}

type record struct {
	fields   string
	children []int
	object   *decoded // nil until it is first needed
	open     bool     // its children are being decoded
}

type decoded struct {
	api.Object
	id int
}

// Lookalikes are objects with the same name and contents, as an input's type and an output's may have.
// Each value takes them in order.
type lookalikes struct {
	objects []*decoded
	value   int // the last that took any
	taken   int // how many it took
}

// Subject decodes a subject.
func (d *Decoder) Subject(data []byte) (*api.Subject, error) {
	s := &api.Subject{}
	return s, d.decode(data, func(c *coder) { subject(c, s) })
}

// Deltas decodes deltas.
func (d *Decoder) Deltas(data []byte) ([]apidiff.Delta, error) {
	var list []apidiff.Delta
	err := d.decode(data, func(c *coder) { deltas(c, &list) })
	return list, err
}

func (d *Decoder) decode(data []byte, fields func(*coder)) error {
	d.value++
	d.split(string(data))
	if !d.damaged {
		d.read(d.records[0].fields, d.childrenOf(0), fields)
	}
	if d.damaged {
		*d = Decoder{} // it may hold half an object
		return ErrDamaged
	}
	return nil
}

func (d *Decoder) split(data string) {
	d.records = d.records[:0]
	c := coder{reading: true, in: data}
	last := 0
	for len(d.records) <= last && !c.damaged {
		r := record{fields: c.readText()}
		list(&c, &r.children, func(c *coder, child *int) {
			*child = int(uint32(c.read()))
			last = max(last, *child)
			c.damaged = c.damaged || *child == 0
		})
		d.records = append(d.records, r)
	}
	d.damaged = c.damaged || c.in != ""
}

func (d *Decoder) read(text string, children []*decoded, fields func(*coder)) {
	c := coder{reading: true, in: text, children: make([]*api.Object, len(children))}
	for i, child := range children {
		c.children[i] = &child.Object
	}
	fields(&c)
	d.damaged = d.damaged || c.damaged || c.in != ""
}

func (d *Decoder) childrenOf(number int) []*decoded {
	children := make([]*decoded, len(d.records[number].children))
	for i, child := range d.records[number].children {
		children[i] = d.object(child)
	}
	return children
}

func (d *Decoder) newObject() *decoded {
	d.made++
	return &decoded{id: d.made}
}

// object returns that of a record.
func (d *Decoder) object(number int) *decoded {
	r := &d.records[number]
	if r.open && r.object == nil { // it leads back to itself, and so is never shared
		r.object = d.newObject()
	}
	if r.object != nil {
		return r.object
	}
	r.open = true
	children := d.childrenOf(number)
	r.open = false

	d.key = append(d.key[:0], r.fields...)
	for _, child := range children {
		d.key = binary.LittleEndian.AppendUint32(d.key, uint32(child.id))
	}
	alike := d.lookalikes()
	if r.object == nil && alike.taken < len(alike.objects) {
		r.object = alike.objects[alike.taken]
		alike.taken++
		return r.object
	}
	if r.object == nil {
		r.object = d.newObject()
		alike.objects = append(alike.objects, r.object)
		alike.taken++
	}
	// The copy keeps the object's strings from holding the whole value's bytes in memory.
	fields := strings.Clone(r.fields[min(nameSize, len(r.fields)):])
	d.read(fields, children, func(c *coder) { object(c, &r.object.Object) })
	return r.object
}

// lookalikes returns the objects that have the current key.
func (d *Decoder) lookalikes() *lookalikes {
	if d.known == nil {
		d.known = map[string]*lookalikes{}
	}
	alike := d.known[string(d.key)]
	if alike == nil {
		alike = &lookalikes{}
		d.known[string(d.key)] = alike
	}
	if alike.value != d.value {
		alike.value = d.value
		alike.taken = 0
	}
	return alike
}
