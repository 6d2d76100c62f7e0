package apidiff

import (
	"slices"

	"sdklog/internal/api"
)

// sameType compares two types down to their objects, all of which count as the same.
// What could not be read is the same as anything.
func sameType(a, b *api.Type) bool {
	switch {
	case a == b || isUnread(a) || isUnread(b):
		return true
	case a.Form != b.Form:
		return false
	}
	switch a.Form {
	case api.Named, api.Literal:
		return a.Name == b.Name
	case api.Choice: // a change of its members is reported once, on the enum
		return a.Name == b.Name || slices.EqualFunc(a.Elems, b.Elems, sameType)
	case api.ArrayOf, api.MapOf:
		return sameType(a.Elems[0], b.Elems[0])
	case api.Union:
		if len(a.Elems) != len(b.Elems) {
			return false
		}
		// Members are ordered by names, which may have changed.
		rest := slices.Clone(b.Elems)
		for _, m := range a.Elems {
			i := slices.IndexFunc(rest, func(other *api.Type) bool { return sameType(m, other) })
			if i < 0 {
				return false
			}
			copy(rest[1:], rest[:i]) // the match is nearly always near the front
			rest = rest[1:]
		}
	}
	return true
}

// typeChanged is whether a difference of type is reported. Generators have spelt one schema's strings
// now as literals and now as string, so that counts only where an input comes to refuse values.
func typeChanged(old, now *api.Type, side api.Side) bool {
	if sameType(old, now) {
		return false
	}
	respelt := sameType(withoutLiterals(old), now) || sameType(old, withoutLiterals(now))
	return !respelt || side != api.Output && !covers(now, old, true)
}

func withoutLiterals(t *api.Type) *api.Type {
	if t.Form == api.Literal {
		return t.Elems[0]
	} else if t.Elems == nil || t.Form == api.Choice && !t.Unnamed {
		return t
	}
	if t.Form == api.Union && slices.ContainsFunc(t.Elems, func(m *api.Type) bool { return m.Form == api.Literal }) {
		return t // no generator writes these, so someone meant it
	}
	elems := make([]*api.Type, len(t.Elems))
	for i, elem := range t.Elems {
		elems[i] = withoutLiterals(elem)
	}
	if t.Form == api.ArrayOf || t.Form == api.MapOf {
		return &api.Type{Form: t.Form, Elems: elems}
	}
	return api.NewUnion(elems)
}

func isUnread(t *api.Type) bool {
	return t.Form == api.Unknown || t.Form == api.Union && slices.ContainsFunc(t.Elems, isUnread)
}

// covers reports whether wide admits every value of narrow, given whether objects do.
func covers(wide, narrow *api.Type, objects bool) bool {
	switch {
	case wide.Form == api.Any || isUnread(wide) || isUnread(narrow):
		return true
	case isChoice(wide) || isChoice(narrow):
		return coversAll(wide, narrow, objects)
	case narrow.Form == api.Literal && wide.Form == api.Named:
		return wide.Name == narrow.Elems[0].Name
	case wide.Form != narrow.Form:
		return false
	case wide.Form == api.ArrayOf || wide.Form == api.MapOf:
		return covers(wide.Elems[0], narrow.Elems[0], objects)
	case wide.Form == api.ObjectOf:
		return objects
	}
	return wide.Name == narrow.Name
}

func isChoice(t *api.Type) bool { return t.Form == api.Union || t.Form == api.Choice }

func coversAll(wide, narrow *api.Type, objects bool) bool {
	var options []*api.Type
	enums := map[string]bool{}
	for _, m := range wide.Members() {
		if options = append(options, values(m)...); m.Form == api.Choice {
			enums[m.Name] = true
		}
	}
	// Both lists are sorted, so each search starts where the last one ended.
	at := 0
	for _, m := range narrow.Members() {
		if m.Form == api.Choice && enums[m.Name] {
			continue
		}
		for _, value := range values(m) {
			for start := at; !covers(options[at], value, objects); {
				if at = (at + 1) % len(options); at == start {
					return false
				}
			}
		}
	}
	return true
}

// values returns the literals of an enum, or else the type alone.
func values(t *api.Type) []*api.Type {
	if t.Form == api.Choice {
		return t.Elems
	}
	return []*api.Type{t}
}

// differsByAny reports whether two types part ways only where one of them is any.
func differsByAny(a, b *api.Type) bool {
	if a.Form == b.Form && (a.Form == api.ArrayOf || a.Form == api.MapOf) {
		return differsByAny(a.Elems[0], b.Elems[0])
	}
	return a.Form == api.Any || b.Form == api.Any
}

// CameBack reports whether only the objects inside the type differ.
func (d *Delta) CameBack() bool { return d.Old.Type == nil || sameType(d.Old.Type, d.New.Type) }

// Widens reports whether the new type admits every value of the old.
func (d *Delta) Widens() bool { return covers(d.New.Type, d.Old.Type, !d.Reshaped) }

// Narrows reports whether the old type admits every value of the new.
func (d *Delta) Narrows() bool { return covers(d.Old.Type, d.New.Type, !d.Reshaped) }

// InvolvesAny reports whether the types part ways only where one of them is any.
func (d *Delta) InvolvesAny() bool { return differsByAny(d.Old.Type, d.New.Type) }

// ChangesMajor reports whether a dependency moves to another major version.
func (d *Delta) ChangesMajor() bool {
	return isDependency(d.Path) && major(d.Old.Value) != major(d.New.Value)
}

// misfits reports whether the delta keeps its object from standing in for the old one.
func (d *Delta) misfits() bool {
	switch {
	case d.New == nil:
		return true
	case d.Old == nil:
		return d.Side == api.Input && !d.New.Optional
	case d.Old.Optional != d.New.Optional && d.New.Optional == (d.Side == api.Output):
		return true
	case !slices.ContainsFunc(d.facts(), func(f Fact) bool { return f.Verb == TypeChanged }):
		return false
	case d.CameBack():
		return true
	case d.Side == api.Input:
		return !d.Widens()
	}
	return !d.InvolvesAny() && !d.Narrows()
}
