package surface

import (
	"slices"
	"strings"

	"sdklog/internal/api"
)

// A Surface builds subjects on demand. A type or object that several reach is built once.
type Surface struct {
	*Packed
	subjects map[string]*api.Subject
	types    map[uint32]*api.Type
	objects  map[uint32]*api.Object
}

// Open returns the surface, ready for one goroutine.
func (p *Packed) Open() *Surface {
	return &Surface{
		Packed:   p,
		subjects: map[string]*api.Subject{},
		types:    map[uint32]*api.Type{none: nil},
		objects:  map[uint32]*api.Object{none: nil},
	}
}

// Subject returns the subject with a name, with all its types, or nil.
func (s *Surface) Subject(name string) *api.Subject {
	if subject := s.subjects[name]; subject != nil {
		return subject
	}
	byName := func(subject *api.Subject, name string) int { return strings.Compare(subject.Name, name) }
	i, found := slices.BinarySearchFunc(s.Outline.Subjects, name, byName)
	if !found {
		return nil
	}
	subject := *s.Outline.Subjects[i]
	r := s.readerAt(s.Subjects[i])
	subject.Input = r.object()
	subject.Output = r.object()
	subject.Type = r.typ()
	subject.Value = r.typ()
	s.subjects[name] = &subject
	return &subject
}

// A reader reads one run of numbers, in the order in which the packer wrote them.
type reader struct {
	*Surface
	rest []uint32
}

func (s *Surface) readerAt(offset uint32) *reader { return &reader{s, s.Code[offset:]} }

func (r *reader) next() uint32 {
	number := r.rest[0]
	r.rest = r.rest[1:]
	return number
}

func (r *reader) typ() *api.Type {
	index := r.next()
	t, built := r.types[index]
	if built {
		return t
	}
	t = &api.Type{}
	r.types[index] = t
	r = r.readerAt(r.Types[index])
	t.Form = api.Form(r.next())
	t.Name = r.Words[r.next()]
	t.Index = int32(r.next())
	t.Object = r.object()
	t.Elems = r.typeList()
	for range r.next() {
		t.Signatures = append(t.Signatures, &api.Signature{Params: r.props(), Result: r.prop()})
	}
	return t
}

func (r *reader) typeList() (types []*api.Type) {
	for range r.next() {
		types = append(types, r.typ())
	}
	return types
}

func (r *reader) object() *api.Object {
	index := r.next()
	o, built := r.objects[index]
	if built {
		return o
	}
	o = &api.Object{}
	r.objects[index] = o
	r = r.readerAt(r.Objects[index])
	o.Props = r.props()
	o.Bases = r.typeList()
	return o
}

func (r *reader) props() []api.Prop {
	props := make([]api.Prop, r.next())
	for i := range props {
		props[i] = r.prop()
	}
	return props
}

func (r *reader) prop() api.Prop {
	p := api.Prop{Name: r.Words[r.next()], Type: r.typ()}
	flags := r.next()
	p.Optional = flags&optional != 0
	p.Explicit = flags&explicit != 0
	p.Static = flags&static != 0
	p.Rest = flags&rest != 0
	p.Method = flags&method != 0
	p.Position = int32(r.next())
	p.Wrappers = api.Wrappers(r.next())
	return p
}
