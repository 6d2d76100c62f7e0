package apidiff

import "sdklog/internal/api"

// expand returns what a Ref stands for, or nil if that is unknown. It prefers the new version, in
// which programs now compile: a change to the subject itself is told there.
func (c *comparison) expand(ref *api.Type) *api.Type {
	if t := c.expandIn(c.now, ref); t != nil {
		return t
	}
	return c.expandIn(c.old, ref)
}

// target returns the subject that a Ref names, as expand finds it.
func (c *comparison) target(ref *api.Type) *api.Subject {
	c.lookups++
	if s := Resolve(c.now, ref.Name); s != nil && s.Type != nil {
		return s
	}
	return Resolve(c.old, ref.Name)
}

// maxInstances bounds the generic types that are filled in for one name, since one may hold itself
// with ever longer arguments.
const maxInstances = 500

type instanceKey struct{ ref, generic *api.Type }

func (c *comparison) expandIn(v Version, ref *api.Type) *api.Type {
	c.lookups++
	s := Resolve(v, ref.Name)
	if s == nil || s.Type == nil {
		return nil
	}
	if len(ref.Elems) == 0 {
		return s.Type
	}
	key := instanceKey{ref, s.Type}
	if c.instances == nil {
		c.instances = map[instanceKey]*api.Type{}
	}
	if c.instances[key] == nil && len(c.instances) < maxInstances {
		c.instances[key] = substitution{ref.Elems, map[*api.Type]*api.Type{}}.apply(s.Type)
	}
	return c.instances[key]
}

// A substitution puts type arguments in the place of a subject's type parameters.
type substitution struct {
	arguments []*api.Type
	done      map[*api.Type]*api.Type
}

func (s substitution) apply(t *api.Type) *api.Type {
	switch {
	case t.Form == api.Variable && int(t.Index) < len(s.arguments):
		return s.arguments[t.Index]
	case t.IsLeaf():
		return t
	case s.done[t] != nil:
		return s.done[t]
	}
	filled := &api.Type{Form: t.Form, Name: t.Name, Unnamed: t.Unnamed, Taken: t.Taken}
	s.done[t] = filled
	filled.Elems = s.applyAll(t.Elems)
	if t.Object != nil {
		filled.Object = &api.Object{Props: s.props(t.Object.Props), Bases: s.applyAll(t.Object.Bases), Instance: t.Object.Instance}
	}
	for _, signature := range t.Signatures {
		copied := *signature
		copied.Params = s.props(signature.Params)
		copied.Result.Type = s.apply(signature.Result.Type)
		filled.Signatures = append(filled.Signatures, &copied)
	}
	return filled
}

func (s substitution) applyAll(types []*api.Type) (filled []*api.Type) {
	for _, t := range types {
		filled = append(filled, s.apply(t))
	}
	return filled
}

func (s substitution) props(props []api.Prop) (filled []api.Prop) {
	for _, p := range props {
		p.Type = s.apply(p.Type)
		filled = append(filled, p)
	}
	return filled
}
