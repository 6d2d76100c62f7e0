package codec

import (
	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
)

// A field that is added to one of these types needs a line here. A test fails until it has one.

func subject(c *coder, s *api.Subject) {
	id(c, &s.ID)
	text(c, &s.Token)
	text(c, &s.Deprecation)
	text(c, &s.InputName)
	text(c, &s.RequiredBag)
	text(c, &s.Same)
	text(c, &s.File)
	c.flags(&s.Deprecated, &s.Experimental, &s.Internal, &s.Hidden, &s.Unnamed, &s.Abstract, &s.InheritsInput, &s.CanLookUp)
	number(c, &s.Flow)
	number(c, &s.OptionsAt)
	number(c, &s.Returns)
	list(c, &s.Aliases, text)
	list(c, &s.Replaces, text)
	list(c, &s.Generics, prop)
	list(c, &s.Links, link)
	c.reference(&s.Input, "input")
	c.reference(&s.Output, "output")
	anyType(c, &s.Type)
	anyType(c, &s.Value)
}

func id(c *coder, id *api.ID) {
	text(c, &id.Kind)
	text(c, &id.Name)
}

func link(c *coder, l *api.Link) {
	text(c, &l.Name)
	c.flags(&l.Base, &l.Suggested)
	number(c, &l.Flow)
}

func object(c *coder, o *api.Object) {
	list(c, &o.Props, prop)
	list(c, &o.Bases, anyType)
	c.flags(&o.Instance)
}

func prop(c *coder, p *api.Prop) {
	text(c, &p.Name)
	anyType(c, &p.Type)
	text(c, &p.Deprecation)
	text(c, &p.Default)
	text(c, &p.StatedDefault)
	number(c, &p.Position)
	number(c, &p.Wrappers)
	c.flags(&p.Optional, &p.Documented, &p.SaysReplaces, &p.Readonly, &p.Method, &p.Secret, &p.Deprecated,
		&p.Experimental, &p.Internal, &p.Explicit, &p.Static, &p.Abstract, &p.Rest)
}

// usualTypes are coded by their place here, and so take no memory when they are read.
var usualTypes = [...]*api.Type{nil, api.String, api.Number, api.Boolean}

func anyType(c *coder, t **api.Type) {
	var code uint8
	for !c.reading && int(code) < len(usualTypes) && !isType(*t, usualTypes[code]) {
		code++
	}
	number(c, &code)
	switch {
	case int(code) < len(usualTypes):
		if c.reading {
			*t = usualTypes[code]
		}
	case c.reading:
		*t = &api.Type{}
		fallthrough
	default:
		typeFields(c, *t)
	}
}

// isType goes by the name, since a reader need not use the usual types' own addresses.
func isType(t, usual *api.Type) bool {
	return t == usual || t != nil && usual != nil && t.Is(usual.Name) && !t.Open
}

func typeFields(c *coder, t *api.Type) {
	number(c, &t.Form)
	number(c, &t.Index)
	number(c, &t.Taken)
	c.flags(&t.Unnamed, &t.Nominal, &t.Open)
	text(c, &t.Name)
	if t.Form == api.Choice {
		literals(c, t)
	} else {
		list(c, &t.Elems, anyType)
	}
	c.reference(&t.Object, t.Name)
	list(c, &t.Signatures, func(c *coder, s **api.Signature) { optional(c, s, signature) })
}

// literals codes the values of an enum as an object, and so only once: each of a thousand constants may
// have a type with a thousand values. A delta only names an enum.
func literals(c *coder, t *api.Type) {
	if c.inDelta {
		return
	}
	var holder *api.Object
	if !c.reading && len(t.Elems) > 0 {
		if c.holders == nil {
			c.holders = map[**api.Type]*api.Object{}
		}
		if c.holders[&t.Elems[0]] == nil {
			c.holders[&t.Elems[0]] = &api.Object{Bases: t.Elems}
		}
		holder = c.holders[&t.Elems[0]]
	}
	c.reference(&holder, t.Name)
	if c.reading && holder != nil {
		t.Elems = holder.Bases
	}
}

func signature(c *coder, s *api.Signature) {
	list(c, &s.Generics, prop)
	list(c, &s.Params, prop)
	prop(c, &s.Result)
	c.flags(&s.Constructs)
}

func deltas(c *coder, d *[]apidiff.Delta) {
	c.inDelta = true
	list(c, d, delta)
}

// delta leaves out the changes to the docs, and the proof.
func delta(c *coder, d *apidiff.Delta) {
	id(c, &d.ID)
	text(c, &d.Token)
	text(c, &d.Side)
	text(c, &d.Path)
	list(c, &d.AlsoAt, text)
	optional(c, &d.Old, state)
	optional(c, &d.New, state)
	number(c, &d.Fit)
	text(c, &d.Aspect)
	text(c, &d.Successor)
	text(c, &d.Evidence)
	optional(c, &d.Became, state)
	deltas(c, &d.Inside)
	text(c, &d.Predecessor)
}

func state(c *coder, s *apidiff.State) {
	text(c, &s.Kind)
	text(c, &s.Same)
	text(c, &s.Token)
	list(c, &s.Aliases, text)
	anyType(c, &s.Type)
	list(c, &s.Overloads, text)
	text(c, &s.Value)
	text(c, &s.StatedDefault)
	text(c, &s.Replaces)
	text(c, &s.Summary)
	text(c, &s.Deprecation)
	number(c, &s.Position)
	number(c, &s.Wrappers)
	c.flags(&s.Optional, &s.Secret, &s.Static, &s.Readonly, &s.Documented, &s.Deprecated, &s.Experimental, &s.Internal, &s.Abstract)
}
