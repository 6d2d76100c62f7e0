package apidiff

import (
	"slices"

	"sdklog/internal/api"
)

// longUnion is how many members a union has before those that did not change are left out.
const longUnion = 6

// contrast spells two types so that their difference shows.
func contrast(old, now *api.Type) (was, is string) {
	was, is = shortened(old, now).String(), shortened(now, old).String()
	if was == is && old.Name != now.Name { // namesakes from two modules
		return old.Name, now.Name
	}
	return was, is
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
		shared[m.String()] = m.Form != api.ObjectOf
	}
	for _, m := range t.Elems {
		if shared[m.String()] {
			m = ellipsis
		}
		short.Elems = append(short.Elems, m)
	}
	short.Elems = slices.Compact(short.Elems)
	return short
}
