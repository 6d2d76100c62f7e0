package apidiff

import "sdklog/internal/api"

// A name such as Shop.open may be a subject in one version and a property of Shop in the other.
// Programs spell both alike, so neither comes or goes: the subject tells how the two differ.

// holdsValues is true of a constant that is an object, as a namespace is to a program.
func holdsValues(s *api.Subject) bool { return s.Value != nil && s.Value.Object != nil }

// asMember returns a function or constant as the other version has it, if that is as a static member
// or as a property of a constant. Otherwise it is nil.
func asMember(s *api.Subject, other Version) *api.Subject {
	if s.Value == nil || s.Type != nil || s.Module() == "" {
		return nil
	}
	var p *api.Prop
	switch owner := other.Subject(s.Module()); {
	case owner == nil:
	case holdsValues(owner):
		p = owner.Value.Object.Prop(api.Leaf(s.Name))
	case isClass(owner) && owner.Type != nil && owner.Type.Object != nil:
		p = owner.Type.Object.Prop(api.Leaf(s.Name))
		if p != nil && !p.Static {
			return nil
		}
	}
	if p == nil {
		return nil
	}
	member := &api.Subject{ID: s.ID, Notes: p.Notes, Value: p.Type, File: s.File, Origin: p.Origin}
	if p.Optional {
		member.Value = api.NewUnion([]*api.Type{p.Type, api.Undefined})
	}
	return member
}

// plainMethod is how a method that does not call the provider is told from one that does.
const plainMethod api.Kind = "local method"

// isPlainMethod reports whether the other version has a provider's method as an ordinary one.
func isPlainMethod(s *api.Subject, other Version) bool {
	if s.Kind != api.Method {
		return false
	}
	owner := other.Subject(s.Owner().Name)
	return owner.Type != nil && owner.Type.Object != nil && owner.Type.Object.Prop(api.Leaf(s.Name)) != nil
}

// isSubjectIn reports whether a version has a property of n as a subject of its own.
func (w *walk) isSubjectIn(v Version, n *node, p *api.Prop) bool {
	isMethod := p.Method && w.id.Kind == api.Resource
	isValue := p.Static || w.id.Kind == api.Constant
	if !isMethod && !isValue || n != w.nodes[0] || w.inPart {
		return false
	}
	w.lookups++
	name := api.Join(w.id.Name, p.Name)
	if !v.Outline(name).Exists() {
		return false
	}
	s := v.Subject(name)
	return isMethod && s.Kind == api.Method || isValue && s.Value != nil && s.Type == nil
}
