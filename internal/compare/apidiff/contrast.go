package apidiff

import (
	"slices"

	"sdklog/internal/api"
)

// longUnion is how many members a union has before those that did not change are left out.
const longUnion = 6

// OfElements reports whether a change of type is only that the strings in a list or map stop or start
// being a set of literals. The fact then names just those.
func (d *Delta) OfElements() bool {
	old, now := d.Old.Type, d.New.Type
	return (old.Form == api.ArrayOf || old.Form == api.MapOf) && old.Form == now.Form && respelt(old, now)
}

// contrast spells two types so that their difference shows.
func contrast(old, now *api.Type) (was, is string) {
	if isMoved(old, now) {
		return old.Name, now.Name
	}
	was, is = shortened(old, now).String(), shortened(now, old).String()
	if was == is { // namesakes from two modules, or a string and an enum's member
		return inFull(old).String(), inFull(now).String()
	}
	return was, is
}

// inFull returns a type in which enums and other subjects go by their whole names.
func inFull(t *api.Type) *api.Type {
	full := *t
	switch {
	case t.Form == api.Choice:
		return &api.Type{Form: api.Named, Name: t.Name}
	case t.Nominal:
		return &api.Type{Form: api.Named, Name: "enum " + t.Name}
	case t.Form < api.Named:
		return t
	case t.Form == api.Ref:
		full.Form = api.Named
	}
	full.Elems = nil
	for _, elem := range t.Elems {
		full.Elems = append(full.Elems, inFull(elem))
	}
	return &full
}

var ellipsis = &api.Type{Form: api.Named, Name: "…"}

// shortened returns t with an ellipsis for each run of members that its long union shares with the other's.
func shortened(t, other *api.Type) *api.Type {
	short := &api.Type{Form: t.Form, Name: t.Name}
	switch {
	case t.Form != other.Form:
		return t
	case t.Form == api.ArrayOf || t.Form == api.MapOf:
		short.Elems = []*api.Type{shortened(t.Elems[0], other.Elems[0])}
		return short
	case t.Form != api.Union || len(t.Elems) < longUnion || len(other.Elems) < longUnion:
		return t
	}
	shared := map[string]bool{}
	for _, m := range other.Elems {
		shared[memberKey(m)] = true
	}
	for _, m := range t.Elems {
		if key := memberKey(m); key != "" && shared[key] {
			m = ellipsis
		}
		short.Elems = append(short.Elems, m)
	}
	short.Elems = slices.Compact(short.Elems)
	return short
}

// memberKey is empty for an object that nothing tells from others.
func memberKey(m *api.Type) string {
	if m.Form == api.ObjectOf {
		return m.Name
	}
	return m.String()
}

// isMoved reports whether two of other packages' types differ only by name. Without their arguments, the
// entries for all their uses read the same, and fold into one.
func isMoved(old, now *api.Type) bool {
	return old.Form == api.Foreign && now.Form == api.Foreign && old.Name != now.Name && slices.EqualFunc(old.Elems, now.Elems, sameType)
}
