package ranges

import (
	"cmp"

	"github.com/klauspost/compress/s2"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/compare/ranges/codec"
)

// A Lookup is something that the comparer asked of a version.
type Lookup struct {
	Of  LookupKind
	Key apidiff.Key // of a subject or outline, only its text, which is the name
}

// A LookupKind is a method of [apidiff.Version].
type LookupKind uint8

// The kinds of lookup.
const (
	OfSubject LookupKind = iota
	OfOutline
	OfKey
	OfProblems
)

func (l Lookup) compare(other Lookup) int {
	return cmp.Or(cmp.Compare(l.Of, other.Of), l.Key.Compare(other.Key))
}

// A view is one release as the comparer sees it. It notes what is asked of it.
type view struct {
	timeline *timeline
	decoded  *decodedShapes
	position int
	same     Interval // the positions at which every answer so far would have been the same
	asked    []Lookup
}

// moveTo starts afresh at a position.
func (v *view) moveTo(position int) {
	v.position = position
	v.same = Interval{0, Onward}
	v.asked = v.asked[:0]
}

// ask returns the value of a series at the view's position, and notes the lookup. The series may be nil.
func ask[T any](v *view, l Lookup, s *series[T]) T {
	value, same := s.at(v.position)
	v.same = v.same.intersect(same)
	v.asked = append(v.asked, l)
	return value
}

func (v *view) shape(name string) *Shape {
	return ask(v, Lookup{OfSubject, apidiff.Key{Text: name}}, v.timeline.shapes[name])
}

func (v *view) Subject(name string) *api.Subject { return v.decoded.subject(v.shape(name)) }

func (v *view) Outline(name string) apidiff.Outline {
	shape := ask(v, Lookup{OfOutline, apidiff.Key{Text: name}}, v.timeline.outlines[name])
	if shape == nil {
		return apidiff.Outline{}
	}
	return shape.Outline
}

func (v *view) WithKey(key apidiff.Key) []string {
	return ask(v, Lookup{OfKey, key}, v.timeline.keyed[key])
}

func (v *view) Problems() []api.Problem { return ask(v, Lookup{Of: OfProblems}, &v.timeline.problems) }

// repeat asks again what an earlier run asked.
func (v *view) repeat(l Lookup) {
	switch l.Of {
	case OfSubject:
		v.shape(l.Key.Text)
	case OfOutline:
		v.Outline(l.Key.Text)
	case OfKey:
		v.WithKey(l.Key)
	case OfProblems:
		v.Problems()
	}
}

// decodedShapes decodes each shape only once, because the comparer knows a subject again by its address.
type decodedShapes struct {
	subjects map[*Shape]*api.Subject
	decoder  codec.Decoder
	buffer   []byte
	err      error
}

// forget drops the subjects, and keeps the memory that decoding them took.
func (d *decodedShapes) forget() {
	d.subjects = map[*Shape]*api.Subject{}
	d.decoder.Forget()
}

func (d *decodedShapes) subject(shape *Shape) *api.Subject {
	if shape == nil || d.subjects[shape] != nil {
		return d.subjects[shape]
	}
	subject, err := d.decode(shape)
	if err != nil {
		d.err = err
		// The comparison is thrown away, but it has to end.
		subject = &api.Subject{ID: shape.ID, Input: &api.Object{}}
	}
	d.subjects[shape] = subject
	return subject
}

func (d *decodedShapes) decode(shape *Shape) (_ *api.Subject, err error) {
	d.buffer, err = s2.Decode(d.buffer[:cap(d.buffer)], shape.Data)
	if err != nil {
		return nil, err
	}
	return d.decoder.Subject(d.buffer)
}
