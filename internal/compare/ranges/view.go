package ranges

import (
	"slices"

	"github.com/klauspost/compress/s2"

	"sdklog/internal/api"
	"sdklog/internal/compare/ranges/codec"
)

// A Lookup is something that the comparer asked of a version.
type Lookup struct {
	Of  LookupKind
	Key string
}

// A LookupKind is a method of [apidiff.Version].
type LookupKind uint8

// The kinds of lookup.
const (
	OfSubject LookupKind = iota
	OfExistence
	OfKey
	OfProblems
)

// sameAnswer returns the positions around one at which a lookup gives the same answer.
func (t *timeline) sameAnswer(l Lookup, position int) (same Interval) {
	switch l.Of {
	case OfSubject:
		_, same = t.shapes[l.Key].at(position)
	case OfExistence:
		_, same = t.exists[l.Key].at(position)
	case OfKey:
		_, same = t.keyed[l.Key].at(position)
	default:
		_, same = t.problems.at(position)
	}
	return same
}

// A view is one release as the comparer sees it. It notes what is asked of it.
type view struct {
	timeline *timeline
	decoded  *decodedShapes
	position int
	asked    []Lookup
}

// same returns the positions at which every answer so far would have been the same.
func (v *view) same() Interval {
	same := Interval{0, Onward}
	for _, l := range v.asked {
		same = same.intersect(v.timeline.sameAnswer(l, v.position))
	}
	return same
}

func (v *view) shape(name string) *Shape {
	v.asked = append(v.asked, Lookup{OfSubject, name})
	shape, _ := v.timeline.shapes[name].at(v.position)
	return shape
}

func (v *view) Subject(name string) *api.Subject { return v.decoded.subject(v.shape(name)) }

func (v *view) Has(name string) bool {
	v.asked = append(v.asked, Lookup{OfExistence, name})
	exists, _ := v.timeline.exists[name].at(v.position)
	return exists
}

func (v *view) WithKey(key string) []string {
	v.asked = append(v.asked, Lookup{OfKey, key})
	names, _ := v.timeline.keyed[key].at(v.position)
	return names
}

func (v *view) MayHide(s *api.Subject) bool {
	v.asked = append(v.asked, Lookup{Of: OfProblems})
	problems, _ := v.timeline.problems.at(v.position)
	return slices.ContainsFunc(problems, func(p api.Problem) bool { return p.MayHide(s) })
}

// decodedShapes keeps each shape as one subject, which the comparer tells by its address.
type decodedShapes struct {
	subjects map[*Shape]*api.Subject
	decoder  codec.Decoder
	buffer   []byte
	err      error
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
