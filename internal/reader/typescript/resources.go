package typescript

import (
	"cmp"
	"slices"

	"sdklog/internal/api"
	"sdklog/internal/reader/typescript/dts"
	"sdklog/internal/reader/typescript/program"
)

// A Constructor is the one with which programs make a class.
type Constructor struct {
	Context // of the class that declares it
	Params  []dts.Member
	// inherited is set if it is that of a base which is a subject.
	inherited bool
}

// Constructor finds that of a class, or else of its nearest base that has one. Of several overloads it
// takes the longest. It has no parameters if it is not public, or lies in another package.
func (c Context) Constructor(class program.Decl) (found Constructor) {
	for range MaxNesting {
		found.Context = c.Enter(class).Nested()
		declared := false
		for i := range class.Members {
			if m := &class.Members[i]; m.Kind == dts.Constructor {
				declared = true
				if !m.Hidden && len(m.Type.Params) > len(found.Params) {
					found.Params = m.Type.Params
				}
			}
		}
		if declared || class.Extends == nil {
			break
		}
		base := found.Resolve(class.Extends[0])
		if !base.Is(dts.Class) {
			break
		}
		found.inherited = found.inherited || found.NameOf(base) != ""
		class = base.Decl(dts.Class)
	}
	return found
}

// NoteInside records that the subject being read shows, under its own paths, the exported types
// that t names. Unless something else uses them too, they then need no page of their own.
func (c Context) NoteInside(t *dts.Type, flow api.Flow) {
	if t == nil || t.Kind == dts.Func || t.Kind == dts.Computed {
		return
	}
	if s := c.Resolve(t); s.Key() != nil && c.isData(s) && c.NameOf(s) != "" {
		c.writtenInside = append(c.writtenInside, api.Link{Name: c.NameOf(s), Flow: flow})
	}
	for _, arg := range t.Args {
		c.NoteInside(arg, flow)
	}
	for i := range t.Members {
		c.NoteInside(t.Members[i].Type, flow)
	}
}

// Resource reads a class as a resource. Its inputs are the properties of bag, which may be nil, and
// the extra parameters by their own names. Both are among those of the constructor.
func (c Context) Resource(name string, s *program.Symbol, constructor Constructor, bag *dts.Member, extra []dts.Member) *api.Subject {
	class := s.Decl(dts.Class)
	c = c.Enter(class).Nested()
	subject := Subject(api.Resource, name, class.Decl)
	subject.Generics = c.generics(class.Generics, 0)

	subject.Input = &api.Object{}
	subject.InheritsInput = constructor.inherited
	if bag != nil {
		constructor.Arguments(subject, bag)
	}
	for i := 0; i < len(extra) && subject.Input != nil; i++ {
		p := constructor.Property(&extra[i])
		p.Position = int32(slices.IndexFunc(constructor.Params, func(m dts.Member) bool { return m.Name == extra[i].Name }) + 1)
		subject.Input.Props = SortProps(append(subject.Input.Props, p))
	}

	subject.Output = c.Members(s)
	subject.Type = api.Unread
	if subject.Output != nil {
		subject.Output.Props = withoutConstructor(subject.Output.Props)
		subject.Type = &api.Type{Form: api.ObjectOf, Name: class.Name, Object: subject.Output}
	}
	for i := range class.Members {
		if m := &class.Members[i]; !m.Hidden && !isCallable(m) && !c.dialect.Skips(c, class.Decl, m) {
			c.NoteInside(m.Type, api.Returned)
		}
	}
	return subject
}

// Arguments gives a subject the properties of a parameter as its inputs.
func (c Context) Arguments(subject *api.Subject, bag *dts.Member) {
	t := bag.Type
	if !bag.Optional {
		subject.RequiredBag = cmp.Or(bag.Name, "args")
	}
	subject.Input = c.Object(t)
	c.NoteInside(t, api.Passed)
	if d := typeDecl(c.Resolve(t)); d.Decl != nil && d.Scope.Exports(d.Decl) {
		subject.InputName = d.Name
	}
}

// withoutConstructor drops the one that a resource gets from a base that is not exported.
func withoutConstructor(props []api.Prop) []api.Prop {
	for i := range props {
		if props[i].Name == api.Constructor && props[i].Static {
			return append(props[:i], props[i+1:]...)
		}
	}
	return props
}
