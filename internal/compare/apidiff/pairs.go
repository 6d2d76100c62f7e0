package apidiff

import (
	"slices"

	"sdklog/internal/api"
)

// pairObjects visits the objects that stand in the same place in two types. One without a
// counterpart is paired with nil. several says that the place holds a choice of objects.
func pairObjects(old, now *api.Type, several bool, visit func(old, now *api.Type, several bool)) {
	switch {
	case old.Form == api.ObjectOf && now.Form == api.ObjectOf:
		visit(old, now, several)
	case old.Form == now.Form && (old.Form == api.ArrayOf || old.Form == api.MapOf):
		pairObjects(old.Elems[0], now.Elems[0], several, visit)
	case old.Form == api.Union || now.Form == api.Union:
		pairMembers(withObjects(old), withObjects(now), several, visit)
	default:
		unpaired([]*api.Type{old}, []*api.Type{now}, visit)
	}
}

func unpaired(old, now []*api.Type, visit func(old, now *api.Type, several bool)) {
	for _, t := range old {
		if t = firstObject(t); t != nil {
			visit(t, nil, false)
		}
	}
	for _, t := range now {
		if t = firstObject(t); t != nil {
			visit(nil, t, false)
		}
	}
}

func firstObject(t *api.Type) (first *api.Type) {
	t.Walk(func(inner *api.Type) {
		if first == nil && inner.Object != nil {
			first = inner
		}
	})
	return first
}

func withObjects(t *api.Type) []*api.Type {
	return slices.DeleteFunc(slices.Clone(t.Members()), func(m *api.Type) bool { return firstObject(m) == nil })
}

// pairMembers matches the members of two unions: by name, and then by what they have in common.
func pairMembers(old, now []*api.Type, several bool, visit func(old, now *api.Type, several bool)) {
	several = several || len(old) > 1 || len(now) > 1
	take := func(i, j int) {
		if old[i] != nil && now[j] != nil && old[i].Form == now[j].Form {
			pairObjects(old[i], now[j], several, visit)
			old[i], now[j] = nil, nil
		}
	}
	dropTaken := func() {
		taken := func(t *api.Type) bool { return t == nil }
		old, now = slices.DeleteFunc(old, taken), slices.DeleteFunc(now, taken)
	}

	type key struct {
		form api.Form
		name string
	}
	named := map[key]int{} // an index in now; -1 for a name that several have
	for j, t := range now {
		k := key{t.Form, firstObject(t).Name}
		if _, twice := named[k]; twice || k.name == "" {
			j = -1
		}
		named[k] = j
	}
	for i, t := range old {
		if j, ok := named[key{t.Form, firstObject(t).Name}]; ok && j >= 0 {
			take(i, j)
		}
	}
	dropTaken()

	type match struct{ i, j, score int }
	var matches []match
	reach := maxMatches / max(len(old), 1)
	for i, a := range old {
		for j := max(i-reach, 0); j < min(i+reach+1, len(now)); j++ {
			matches = append(matches, match{i, j, likeness(firstObject(a).Object, firstObject(now[j]).Object)})
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return b.score - a.score })
	for _, m := range matches {
		take(m.i, m.j)
	}
	dropTaken()
	unpaired(old, now, visit)
}

// maxMatches bounds the pairs that are scored. In a larger union only neighbours are.
const maxMatches = 100_000

// likeness counts shared properties. An equal constant is a discriminator, and outweighs the rest.
func likeness(a, b *api.Object) (score int) {
	for _, p := range a.Props {
		switch other := b.Prop(p.Name); {
		case other == nil:
		case p.Type.Form == api.Literal && sameType(p.Type, other.Type):
			score += 1000
		case sameType(p.Type, other.Type) && p.Optional == other.Optional:
			score += 2
		default:
			score++
		}
	}
	if len(a.Props) == len(b.Props) {
		score++
	}
	return score
}
