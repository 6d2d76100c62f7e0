package codec

import (
	"encoding/binary"

	"github.com/zeebo/xxh3"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
)

// A Decoder decodes one value after another. Where an object and all that it leads to are the same as in
// an earlier value, the two share it. That saves memory, and the comparer passes over what is shared.
// Within one value, objects that were apart stay apart. The zero Decoder is ready.
type Decoder struct {
	known  map[xxh3.Uint128]*lookalikes // by the object's fields and the ids of its children
	graphs map[xxh3.Uint128][]*decoded  // the children of earlier values, by the bytes of all their objects
	made   int                          // how many objects there have been
	value  int                          // how many values there have been

	// Of the current value:
	records  []record
	children []int
	key      []byte
	cutter
}

// A record is one object of the current value, as it is encoded. Its children are numbers of records.
type record struct {
	fields   []byte
	children []int
	object   *decoded // nil until it is first needed
	open     bool     // its children are being decoded
}

// A decoded is an object, and an id that stands for it in its parents' keys.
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

// Forget makes later values share nothing with the earlier ones.
func (d *Decoder) Forget() {
	d.known = nil
	d.graphs = nil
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
	d.records = d.records[:0]
	d.children = d.children[:0]
	own, graph := d.cutField(data)
	children := d.graph(graph)
	if !d.damaged {
		d.read(own, children, fields)
	}
	if d.damaged {
		*d = Decoder{} // it may hold half an object
		return ErrDamaged
	}
	return nil
}

// graph returns the objects that a value refers to. data is all that follows the value's own fields.
func (d *Decoder) graph(data []byte) []*decoded {
	if len(data) == 1 && data[0] == 0 { // there are none
		return nil
	}
	// Often only a subject's aliases or the like changed. This is also the one way in which cycles are shared.
	key := xxh3.Hash128(data)
	if known := d.graphs[key]; known != nil {
		return known
	}
	d.split(data)
	if d.damaged {
		return nil
	}
	if d.graphs == nil {
		d.graphs = map[xxh3.Uint128][]*decoded{}
	}
	d.graphs[key] = d.childrenOf(0)
	return d.graphs[key]
}

// split finds the records. Of the first, which is the value's, only the children are left in data.
func (d *Decoder) split(data []byte) {
	last := 0
	for len(d.records) <= last && !d.damaged {
		var r record
		if len(d.records) > 0 {
			r.fields, data = d.cutField(data)
		}
		var count, child int
		count, data = d.cutNumber(data)
		start := len(d.children)
		for i := 0; i < count && !d.damaged; i++ {
			child, data = d.cutNumber(data)
			d.damaged = d.damaged || child == 0
			d.children = append(d.children, child)
			last = max(last, child)
		}
		r.children = d.children[start:]
		d.records = append(d.records, r)
	}
	d.damaged = d.damaged || len(data) > 0
}

// read decodes the fields of one record. It copies their bytes, so that a string among them does not
// keep the whole encoded value in memory.
func (d *Decoder) read(data []byte, children []*decoded, fields func(*coder)) {
	c := coder{reading: true, in: string(data), children: make([]*api.Object, len(children))}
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

// object returns the object of a record: a lookalike from an earlier value, or else a new one.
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
	fields := r.fields[min(nameSize, len(r.fields)):]
	d.read(fields, children, func(c *coder) { object(c, &r.object.Object) })
	return r.object
}

// lookalikes returns the objects that have the current key.
func (d *Decoder) lookalikes() *lookalikes {
	if d.known == nil {
		d.known = map[xxh3.Uint128]*lookalikes{}
	}
	key := xxh3.Hash128(d.key)
	alike := d.known[key]
	if alike == nil {
		alike = &lookalikes{}
		d.known[key] = alike
	}
	if alike.value != d.value {
		alike.value = d.value
		alike.taken = 0
	}
	return alike
}
