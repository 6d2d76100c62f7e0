// Package surface stores what a check needs of one version's API: its names and the graph of its
// types, without docs. A [Packed] surface is a few flat lists, so it loads in milliseconds, and a
// subject's types are built only when a project turns out to use it.
package surface

import (
	"sdklog/internal/api"
	"sdklog/internal/project/gate"
)

// Packed is a surface as the cache keeps it.
type Packed struct {
	Outline *api.Package // the subjects without their types
	Dialect api.Dialect
	Nested  []Nested

	// Each subject, type and object is a run of numbers in Code, which starts at the offset that is
	// listed for it. A number is a count, a flag, or an index into Words, Types or Objects.
	Code                     []uint32
	Subjects, Types, Objects []uint32
	Words                    []string
}

// Nested says where a named type that is no subject can be reached.
type Nested struct {
	Name    string // as it is declared
	Subject string // the first that holds it
	Side    api.Side
	IsWhole bool // it is the type of all the subject's inputs
}

// none is the index of a type or object that is nil. Real ones start after it.
const none = 0

// The flags of a property.
const (
	optional = 1 << iota
	explicit
	static
	rest
	method
)

type packer struct {
	*Packed
	words   map[string]uint32
	types   map[*api.Type]uint32
	objects map[*api.Object]uint32
	// Each type and object is written after the run that first mentions it is complete.
	waiting []func()
	holder  Nested // the subject and side whose types are being packed
}

// Pack returns the surface of a version.
func Pack(p *api.Package) *Packed {
	k := &packer{
		Packed:  &Packed{Outline: gate.OutlineOf(p), Dialect: p.Dialect, Types: []uint32{none}, Objects: []uint32{none}},
		words:   map[string]uint32{},
		types:   map[*api.Type]uint32{nil: none},
		objects: map[*api.Object]uint32{nil: none},
	}
	// Inputs and outputs are packed first, so that a nested type is found under a resource or a function,
	// and not under an echo such as WidgetState.
	for _, s := range p.Subjects {
		hasUnusualInputName := s.InputName != "" && s.InputName != api.Leaf(s.Name)+"Args"
		if s.Kind == api.Resource && hasUnusualInputName {
			k.Nested = append(k.Nested, Nested{Name: s.InputName, Subject: s.Name, Side: api.Input, IsWhole: true})
		}
		for _, side := range []api.Side{api.Input, api.Output} {
			k.holder = Nested{Subject: s.Name, Side: side}
			k.object(s.Side(side))
			k.flush()
		}
	}
	k.holder = Nested{}
	for _, s := range p.Subjects {
		k.Subjects = append(k.Subjects, k.offset())
		k.put(k.object(s.Input), k.object(s.Output), k.typ(s.Type), k.typ(s.Value))
	}
	k.flush()
	return k.Packed
}

func (k *packer) flush() {
	for ; len(k.waiting) > 0; k.waiting = k.waiting[1:] {
		k.waiting[0]()
	}
}

func (k *packer) offset() uint32 { return uint32(len(k.Code)) }

func (k *packer) put(numbers ...uint32) { k.Code = append(k.Code, numbers...) }

func (k *packer) word(text string) uint32 {
	index, known := k.words[text]
	if !known {
		index = uint32(len(k.Words))
		k.words[text] = index
		k.Words = append(k.Words, text)
	}
	return index
}

func (k *packer) typ(t *api.Type) uint32 {
	index, known := k.types[t]
	if known {
		return index
	}
	index = uint32(len(k.Types))
	k.types[t] = index
	k.Types = append(k.Types, 0)
	if t.Form == api.ObjectOf && t.Name != "" && !t.Unnamed && k.holder.Subject != "" {
		k.holder.Name = t.Name
		k.Nested = append(k.Nested, k.holder)
	}
	k.waiting = append(k.waiting, func() {
		k.Types[index] = k.offset()
		k.put(uint32(t.Form), k.word(t.Name), uint32(t.Index), k.object(t.Object))
		k.typeList(t.Elems)
		k.put(uint32(len(t.Signatures)))
		for _, signature := range t.Signatures {
			k.props(signature.Params)
			k.prop(&signature.Result)
		}
	})
	return index
}

func (k *packer) typeList(types []*api.Type) {
	k.put(uint32(len(types)))
	for _, t := range types {
		k.put(k.typ(t))
	}
}

func (k *packer) object(o *api.Object) uint32 {
	index, known := k.objects[o]
	if known {
		return index
	}
	index = uint32(len(k.Objects))
	k.objects[o] = index
	k.Objects = append(k.Objects, 0)
	k.waiting = append(k.waiting, func() {
		k.Objects[index] = k.offset()
		k.props(o.Props)
		k.typeList(o.Bases)
	})
	return index
}

func (k *packer) props(props []api.Prop) {
	k.put(uint32(len(props)))
	for i := range props {
		k.prop(&props[i])
	}
}

func (k *packer) prop(p *api.Prop) {
	flags := flagIf(p.Optional, optional) | flagIf(p.Explicit, explicit) | flagIf(p.Static, static) | flagIf(p.Rest, rest) | flagIf(p.Method, method)
	k.put(k.word(p.Name), k.typ(p.Type), flags, uint32(p.Position), uint32(p.Wrappers))
}

func flagIf(set bool, flag uint32) uint32 {
	if set {
		return flag
	}
	return 0
}
