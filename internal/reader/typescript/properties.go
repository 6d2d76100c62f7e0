package typescript

import (
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/reader/prose"
	"sdklog/internal/reader/typescript/dts"
)

// Property converts one property or parameter.
func (c Context) Property(m *dts.Member) api.Prop { return c.property(m, 0) }

func (c Context) property(m *dts.Member, depth int) api.Prop {
	if m.Lines.Unit != nil && c.chain == 0 {
		c.cutShort = 0
	}
	p := api.Prop{Name: memberName(m), Notes: prose.Read(m.Doc), Static: m.Static, Abstract: m.Abstract, Rest: m.Rest}
	if m.Lines.Unit != nil {
		p.Origin = &m.Lines
		c.current = &m.Lines
	}
	t := c.convert(m.Type, depth)
	p.Type = t.Type
	p.Wrappers = t.wrappers
	p.Optional = m.Optional || t.undefined
	word, _ := p.Description.FirstWord()
	p.Documented = word != ""
	if m.Optional {
		p.StatedDefault = prose.StatedDefault(p.Description)
		if p.StatedDefault == "" && strings.Contains(string(p.Examples), "@default") {
			p.StatedDefault = prose.StatedDefault(p.Examples)
		}
	}
	if !c.nested { // generators add and drop both at will
		p.Explicit = t.undefined && !m.Optional
		p.Readonly = m.Readonly || m.Kind == dts.Getter
	}
	return p
}

func memberName(m *dts.Member) string {
	switch {
	case m.Kind == dts.Index:
		return api.AnyKey
	case m.Kind == dts.Constructor:
		return api.Constructor
	case m.Kind == dts.Call && m.Type.Constructs:
		return "new" + api.Call
	case m.Kind == dts.Call:
		return api.Call
	case m.Keyed:
		return m.Name
	}
	return api.Segment(m.Name)
}

func isCallable(m *dts.Member) bool {
	return m.Kind == dts.Method || m.Kind == dts.Constructor || m.Kind == dts.Call
}

// method converts the overloads of a method or constructor.
func (c Context) method(overloads []*dts.Member) api.Prop {
	m := overloads[0]
	c.current = &m.Lines
	t := c.function(overloads, 0)
	return api.Prop{
		Name: memberName(m), Type: t, Notes: jointNotes(t), Origin: &m.Lines,
		Method: true, Optional: m.Optional, Abstract: m.Abstract, Static: m.Static || m.Kind == dts.Constructor,
	}
}

// properties converts the members of a declaration, which is nil for an inline object. They come sorted.
func (c Context) properties(d *dts.Decl, list []dts.Member) []api.Prop {
	isClass := d != nil && d.Kind == dts.Class
	props := make([]api.Prop, 0, len(list))
	var settable []string
	for i := 0; i < len(list); i++ {
		m := &list[i]
		switch {
		case m.Hidden && !m.Abstract, m.Kind == dts.Mapping:
		case isClass && (isPrivate(m, c.nested) || c.dialect.Skips(c, d, m)):
		case isCallable(m):
			overloads := []*dts.Member{m}
			for ; i+1 < len(list) && isOverload(m, &list[i+1]); i++ {
				overloads = append(overloads, &list[i+1])
			}
			props = append(props, c.method(overloads))
		case m.Kind == dts.Setter:
			settable = append(settable, memberName(m))
			props = append(props, c.setter(m, list[max(i-1, 0):min(i+2, len(list))])...)
		default:
			p := c.property(m, 0)
			p.Readonly = p.Readonly || isClass && (m.Readonly || m.Kind == dts.Getter)
			props = append(props, p)
		}
	}
	isConstructor := func(m dts.Member) bool { return m.Kind == dts.Constructor }
	if isClass && !c.nested && d.Extends == nil && !slices.ContainsFunc(list, isConstructor) {
		implicit := &dts.Type{Kind: dts.Func, Signature: &dts.Signature{Constructs: true}}
		props = append(props, c.method([]*dts.Member{{Kind: dts.Constructor, Type: implicit, Lines: d.Lines}}))
	}

	object := api.Object{Props: SortProps(apartFromStatics(props))}
	for _, name := range settable {
		if p := object.Prop(name); p != nil {
			p.Readonly = false
		}
	}
	c.dialect.Annotate(c, d, object.Props)
	return object.Props
}

// isPrivate goes by convention too, except for a resource's outputs, whose names come from a schema.
func isPrivate(m *dts.Member, nested bool) bool {
	return strings.HasPrefix(m.Name, "#") || strings.HasPrefix(m.Name, "_") && (!nested || !m.Readonly || m.Static)
}

func isOverload(first, m *dts.Member) bool {
	return m.Kind == first.Kind && m.Name == first.Name && m.Static == first.Static && !m.Hidden && m.Type.Constructs == first.Type.Constructs
}

// setter returns what a setter adds to the getter among its neighbours. One that takes other values
// than the getter gives is a method of its own, such as "set size".
func (c Context) setter(m *dts.Member, neighbours []dts.Member) []api.Prop {
	value := c.property(m, 0)
	i := slices.IndexFunc(neighbours, func(other dts.Member) bool { return other.Kind == dts.Getter && other.Name == m.Name })
	if i < 0 {
		return []api.Prop{value}
	}
	if c.property(&neighbours[i], 0).Type.String() == value.Type.String() {
		return nil
	}
	call := &dts.Signature{Params: []dts.Member{{Name: "value", Type: m.Type}}, Result: &dts.Type{Name: "void"}}
	method := &dts.Member{Kind: dts.Method, Name: "set " + m.Name, Static: m.Static, Lines: m.Lines}
	method.Type = &dts.Type{Kind: dts.Func, Signature: call}
	return []api.Prop{c.method([]*dts.Member{method})}
}

// apartFromStatics renames each static member that is called like one of the instance.
func apartFromStatics(props []api.Prop) []api.Prop {
	if !slices.ContainsFunc(props, func(p api.Prop) bool { return p.Static }) {
		return props
	}
	ofInstance := map[string]bool{}
	for i := range props {
		ofInstance[props[i].Name] = ofInstance[props[i].Name] || !props[i].Static
	}
	for i := range props {
		if p := &props[i]; p.Static && ofInstance[p.Name] {
			p.Name = "static " + p.Name
		}
	}
	return props
}

// joinOverloads adds to the methods among earlier the overloads that a merged declaration gives them, and returns own.
func joinOverloads(earlier, own []api.Prop) []api.Prop {
	for i := 0; earlier != nil && i < len(own); i++ {
		p := (&api.Object{Props: earlier}).Prop(own[i].Name)
		if p != nil && p.Method && own[i].Method {
			p.Type = &api.Type{Form: api.Func, Signatures: slices.Concat(p.Type.Signatures, own[i].Type.Signatures)}
		}
	}
	return own
}
