package typescript

import (
	"slices"
	"strconv"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/reader/typescript/dts"
	"sdklog/internal/reader/typescript/program"
)

// EnumMembers returns the members of an enum, or nil if the symbol is none. An enum is a TypeScript
// enum, or a constant object of literals with a type of the same name. With bare it may also be an
// exported alias of literals, which is then unnamed.
func (c Context) EnumMembers(s *program.Symbol, bare bool) (props []api.Prop, unnamed bool) {
	var list []dts.Member
	holder := s.Decl(dts.Enum)
	alias := s.Decl(dts.Alias)
	constant := s.Decl(dts.Variable)
	switch {
	case holder.Decl != nil:
		for _, d := range s.Decls {
			if d.Kind == dts.Enum {
				c.dependOn(*d.Scope.Unit)
				list = append(list, d.Members...)
			}
		}
	case alias.Decl == nil || alias.Type.Kind != dts.Union && alias.Type.Kind != dts.Computed:
	case constant.Decl != nil && constant.Type != nil && constant.Type.Kind == dts.Object:
		holder = constant
		list = constant.Type.Members
	case bare && alias.Type.Kind == dts.Union && alias.Exported:
		holder = alias
		unnamed = true
		for _, value := range alias.Type.Args {
			list = append(list, dts.Member{Name: value.Name, Type: value, Lines: alias.Lines})
		}
	}
	if len(list) == 0 || slices.ContainsFunc(list, func(m dts.Member) bool { return m.Type != nil && !isLiteral(m.Type) }) {
		return nil, false
	}
	c = c.Enter(holder)
	next := 0 // the value of a member that gives none
	for i := range list {
		p := c.property(&list[i], 0)
		if list[i].Type == nil {
			p.Type = literal(strconv.Itoa(next), api.Number)
		}
		value, _ := strconv.Atoi(p.Type.Name) // after any other value, each member must give its own
		next = value + 1
		p.Optional = false
		p.Readonly = false
		p.Static = holder.Kind == dts.Enum // programs must name it, so its value is no part of their types
		props = append(props, p)
	}
	return SortProps(props), unnamed
}

func isLiteral(t *dts.Type) bool {
	return t.Kind == dts.String || t.Kind == dts.Number || t.Name == "true" || t.Name == "false"
}

// choice returns the type of an enum. One that is no subject has no name, and is known by its values.
func choice(name string, members []api.Prop, unnamed bool) *api.Type {
	t := &api.Type{Form: api.Choice, Name: name, Unnamed: unnamed}
	for i := range members {
		value := members[i].Type
		if members[i].Static {
			value = nominal(value)
		}
		t.Elems = append(t.Elems, value)
	}
	slices.SortFunc(t.Elems, func(a, b *api.Type) int { return strings.Compare(a.Name, b.Name) })
	t.Elems = slices.CompactFunc(t.Elems, func(a, b *api.Type) bool { return a.Name == b.Name })
	if name == "" {
		return api.NewUnion(t.Elems)
	}
	return t
}

// nominal returns the value of a TypeScript enum's member. A bare number fits such a member, but a bare string does not.
func nominal(value *api.Type) *api.Type {
	marked := *value
	marked.Nominal = value.Elems[0] == api.String
	return &marked
}

// enumValue converts a type such as Colour.Red.
func (c Context) enumValue(s *program.Symbol) *api.Type {
	if d := s.Decl(dts.Enum); d.Decl != nil {
		c = c.Enter(d)
		for i := range d.Members {
			if m := &d.Members[i]; m.Name == s.Member && m.Type != nil {
				return nominal(c.Type(m.Type))
			}
		}
	}
	return &api.Type{Form: api.Foreign, Name: s.Key().Name + "." + s.Member}
}
