package apidiff

import (
	"slices"

	"sdklog/internal/api"
)

// sameType compares two types down to their objects and functions, which a walk compares in turn.
// What could not be read is the same as anything.
func sameType(a, b *api.Type) bool {
	switch {
	case a == b || a.Form == api.Unknown || b.Form == api.Unknown:
		return true
	case a.Form != b.Form:
		return false
	}
	switch a.Form {
	case api.ObjectOf, api.Func:
		return true
	case api.Literal:
		return a.Name == b.Name && a.Nominal == b.Nominal
	case api.Variable:
		return a.Index == b.Index || a.Name == b.Name
	case api.Choice: // a change of its members is reported once, on the enum
		return a.Name == b.Name && a.Name != "" || slices.EqualFunc(a.Elems, b.Elems, sameType)
	case api.Union, api.Intersection:
		return sameMembers(a.Elems, b.Elems)
	}
	return a.Name == b.Name && slices.EqualFunc(a.Elems, b.Elems, sameType)
}

// sameMembers ignores order, as members are sorted by names that may have changed.
func sameMembers(a, b []*api.Type) bool {
	if len(a) != len(b) {
		return false
	}
	rest := slices.Clone(b)
	for _, m := range a {
		i := slices.IndexFunc(rest, func(other *api.Type) bool { return sameType(m, other) })
		if i < 0 {
			return false
		}
		copy(rest[1:], rest[:i]) // the match is nearly always near the front
		rest = rest[1:]
	}
	return true
}

// respelt reports whether one type is the other with literals in the place of primitives.
// Generators have spelt the strings of one schema both ways.
func respelt(a, b *api.Type) bool {
	return sameType(withoutLiterals(a), b) || sameType(a, withoutLiterals(b))
}

func withoutLiterals(t *api.Type) *api.Type {
	switch t.Form {
	case api.Literal:
		return t.Elems[0]
	case api.ArrayOf, api.MapOf:
		return &api.Type{Form: t.Form, Name: t.Name, Elems: []*api.Type{withoutLiterals(t.Elems[0])}}
	case api.Choice, api.Union:
		// No generator writes a union of literals in place, so someone meant it.
		meant := t.Form == api.Union && slices.ContainsFunc(t.Elems, func(m *api.Type) bool { return m.Form == api.Literal })
		if meant || t.Form == api.Choice && !t.Unnamed {
			return t
		}
		elems := make([]*api.Type, len(t.Elems))
		for i, elem := range t.Elems {
			elems[i] = withoutLiterals(elem)
		}
		return api.NewUnion(elems)
	}
	return t
}

// differsByAny reports whether two types part ways only where one of them is any.
func differsByAny(a, b *api.Type) bool {
	if a.Form == b.Form && a.Name == b.Name && len(a.Elems) == 1 && len(b.Elems) == 1 {
		return differsByAny(a.Elems[0], b.Elems[0])
	}
	if a.Form == api.Any && b.Form == api.Any {
		return false
	}
	return a.Form == api.Any && a.Name == "" || b.Form == api.Any && b.Name == ""
}

func mentionsSubject(t *api.Type) (found bool) {
	t.Walk(func(inner *api.Type) { found = found || inner.Form == api.Ref })
	return found
}
