package typescript

import (
	"strconv"

	"sdklog/internal/api"
	"sdklog/internal/reader/prose"
	"sdklog/internal/reader/typescript/dts"
)

// function converts the overloads of one function.
func (c Context) function(overloads []*dts.Member, depth int) *api.Type {
	t := &api.Type{Form: api.Func}
	for _, m := range overloads {
		t.Signatures = append(t.Signatures, c.signature(m, depth+1))
	}
	return t
}

func (c Context) signature(m *dts.Member, depth int) *api.Signature {
	declared := m.Type.Signature
	c = c.flat().declareInner(declared.Generics)
	s := &api.Signature{Generics: c.generics(declared.Generics, depth), Constructs: declared.Constructs}
	for i := range declared.Params {
		param := &declared.Params[i]
		if param.Name == "this" { // it is not passed
			continue
		}
		p := c.property(param, depth)
		p.Position = int32(len(s.Params) + 1)
		if param.Name == "" { // a pattern such as { size }
			p.Name = "arg" + strconv.Itoa(int(p.Position))
		}
		s.Params = append(s.Params, p)
	}

	result := converted{Type: api.Void}
	if m.Kind != dts.Constructor {
		result = c.convert(declared.Result, depth)
	}
	s.Result = api.Prop{Name: api.Result, Type: result.Type, Optional: result.undefined, Wrappers: result.wrappers, Notes: prose.Read(m.Doc)}
	if m.Lines.Unit != nil {
		s.Result.Origin = &m.Lines
	}
	return s
}

// generics converts type parameters, which must be in scope.
func (c Context) generics(list []dts.Member, depth int) (props []api.Prop) {
	for i := range list {
		g := &list[i]
		p := api.Prop{Name: g.Name, Type: c.inside(g.Type, depth), Optional: g.Default != nil, Origin: &g.Lines}
		if p.Type.Form == api.Any { // extends unknown
			p.Type = api.AnyType
		}
		if g.Default != nil {
			p.Default = c.inside(g.Default, depth).String()
		}
		props = append(props, p)
	}
	return props
}

// jointNotes returns the notes of a function. It is deprecated only if each of its overloads is.
func jointNotes(t *api.Type) api.Notes {
	for _, s := range t.Signatures {
		if !s.Result.Deprecated {
			return s.Result.Notes
		}
	}
	return t.Signatures[0].Result.Notes
}
