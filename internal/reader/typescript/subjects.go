package typescript

import (
	"cmp"

	"sdklog/internal/api"
	"sdklog/internal/reader/prose"
	"sdklog/internal/reader/typescript/dts"
	"sdklog/internal/reader/typescript/program"
)

// A draft is a subject before it is known how it is used.
type draft struct {
	subject *api.Subject // nil for a module, another name, or something of another package
	inside  []api.Link   // the types that a resource writes out under its own paths
	name    *publicName
	usual   string // the symbol's usual name, if that is another
}

// draft appends the drafts of a public name.
func (l *linker) draft(drafts []draft, name *publicName) []draft {
	s := name.Symbol
	usual := l.names[s.Key()]
	switch {
	case name.isModule() || s.Package != "" || s.Member != "":
		return append(drafts, draft{name: name})
	case usual != name.Name:
		return append(drafts, draft{name: name, usual: usual})
	}

	first := s.Decls[0]
	var made []draft
	if u := l.units[*first.Scope.Unit]; u != nil && u.names[s.Key()] == usual {
		made = u.subjects[usual]
	}
	if made == nil {
		made = l.convertSubject(first, name)
	}
	for _, d := range made {
		d.name = name
		drafts = append(drafts, d)
	}
	return drafts
}

func (l *linker) convertSubject(first program.Decl, name *publicName) (made []draft) {
	c := Context{linker: l}.Enter(first)
	c.NameOf(name.Symbol)
	l.current = &first.Lines
	l.writtenInside = nil
	subjects := l.dialect.Subjects(c, name.Name, name.Symbol)
	if subjects == nil {
		subjects = []*api.Subject{c.Declared(name.Name, name.Symbol)}
	}
	l.fill()
	for _, s := range subjects {
		if l.overflow == nil {
			s.Links = linksOf(s)
		}
		made = append(made, draft{subject: s, inside: l.writtenInside})
	}
	c.work.subjects[name.Name] = made
	return made
}

// Subject starts the subject of a declaration.
func Subject(kind api.Kind, name string, d *dts.Decl) *api.Subject {
	return &api.Subject{ID: api.ID{Kind: kind, Name: name}, Notes: prose.Read(d.Doc), File: d.Lines.File(), Origin: &d.Lines}
}

// Declared reads a symbol as plain TypeScript.
func (c Context) Declared(name string, s *program.Symbol) *api.Subject {
	if enum := c.Enum(name, s, false); enum != nil {
		return enum
	}
	d := typeDecl(s)
	value := c.value(s, 0)
	subject := Subject(kindOf(s), name, cmp.Or(d.Decl, valueDecl(s).Decl, s.Key()))
	if d.Decl != nil {
		at := c.Enter(d)
		subject.Abstract = d.Abstract
		subject.Generics = at.generics(d.Generics, 0)
		subject.Type = at.ownType(s, d)
	}
	switch {
	case value == nil || s.Is(dts.Class):
	case s.Is(dts.Function):
		subject.Value = value
		subject.Notes = jointNotes(value)
	default:
		subject.Value = value
		if notes := prose.Read(valueDecl(s).Doc); notes != (api.Notes{}) && !subject.Deprecated {
			subject.Notes = notes
		}
	}
	if subject.Kind == api.Constant && subject.Type == nil && value != nil && value.Form == api.Func {
		subject.Kind = api.Function
	}
	return subject
}

// ownType converts what a subject is as a type. Unlike one that is written out elsewhere, it has no limit of size.
func (c Context) ownType(s *program.Symbol, d program.Decl) *api.Type {
	switch d.Kind {
	case dts.Alias:
		return c.Type(d.Type)
	case dts.Enum:
		return api.Number // it has no members
	}
	return c.body(s, d, 0).Type
}

// Enum returns the subject of an enum, or nil if the symbol is none. See [Context.EnumMembers].
func (c Context) Enum(name string, s *program.Symbol, bare bool) *api.Subject {
	members, unnamed := c.EnumMembers(s, bare)
	if members == nil {
		return nil
	}
	subject := Subject(api.Enum, name, typeDecl(s).Decl)
	if constant := s.Decl(dts.Variable); constant.Decl != nil && !subject.Deprecated && prose.Read(constant.Doc).Deprecated {
		subject.Notes = prose.Read(constant.Doc)
	}
	subject.Input = &api.Object{Props: members}
	subject.Type = choice(name, members, unnamed)
	subject.Unnamed = unnamed
	return subject
}

func valueDecl(s *program.Symbol) program.Decl {
	return cmp.Or(s.Decl(dts.Function), s.Decl(dts.Variable))
}

func kindOf(s *program.Symbol) api.Kind {
	switch {
	case s.Is(dts.Class):
		return api.Class
	case s.Is(dts.Function):
		return api.Function
	case s.Is(dts.Variable):
		return api.Constant
	case s.Is(dts.Interface):
		return api.Interface
	}
	return api.Alias
}
