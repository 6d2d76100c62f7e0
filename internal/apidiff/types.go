package apidiff

import (
	"slices"
	"strconv"

	"github.com/zeebo/xxh3"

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
		if slices.EqualFunc(a.Elems, b.Elems, sameType) {
			return true
		}
		// Members are ordered by names, which may have changed.
		rest := slices.Clone(b.Elems)
		for _, m := range a.Elems {
			i := slices.IndexFunc(rest, func(other *api.Type) bool { return sameType(m, other) })
			if i < 0 {
				return false
			}
			rest = slices.Delete(rest, i, i+1)
		}
		return len(rest) == 0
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
	case narrow.Form == api.Union:
		return coversAll(wide, narrow.Elems, objects)
	case narrow.Form == api.Choice:
		named := func(m *api.Type) bool { return m.Form == api.Choice && m.Name == narrow.Name }
		return slices.ContainsFunc(wide.Members(), named) || coversAll(wide, narrow.Elems, objects)
	case wide.Form == api.Union || wide.Form == api.Choice:
		return slices.ContainsFunc(wide.Elems, func(m *api.Type) bool { return covers(m, narrow, objects) })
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

func coversAll(wide *api.Type, types []*api.Type, objects bool) bool {
	return !slices.ContainsFunc(types, func(t *api.Type) bool { return !covers(wide, t, objects) })
}

// differsByAny reports whether two types part ways only where one of them is any.
func differsByAny(a, b *api.Type) bool {
	if a.Form == b.Form && (a.Form == api.ArrayOf || a.Form == api.MapOf) {
		return differsByAny(a.Elems[0], b.Elems[0])
	}
	return a.Form == api.Any || b.Form == api.Any
}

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
	for _, byName := range []bool{true, false} {
		old = slices.DeleteFunc(old, func(a *api.Type) bool {
			best, bestScore, object := -1, -1, firstObject(a)
			for i, b := range now {
				if other := firstObject(b); a.Form == b.Form && (!byName || object.Name != "" && object.Name == other.Name) {
					if score := likeness(object.Object, other.Object); score > bestScore {
						best, bestScore = i, score
					}
				}
			}
			if best >= 0 {
				pairObjects(a, now[best], several, visit)
				now = slices.Delete(now, best, best+1)
			}
			return best >= 0
		})
	}
	unpaired(old, now, visit)
}

// likeness counts shared properties. An equal constant is a discriminator, and outweighs the rest.
func likeness(a, b *api.Object) (score int) {
	for _, p := range a.Props {
		switch other := b.Prop(p.Name); {
		case other == nil:
		case p.Type.Form == api.Literal && sameType(p.Type, other.Type):
			score += 1000
		case sameType(p.Type, other.Type):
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

// typeDigest identifies the objects inside a type by their structure. It is zero if there are none.
func (c *comparer) typeDigest(t *api.Type) (sum uint64) {
	t.Walk(func(inner *api.Type) {
		if inner.Object != nil {
			sum += c.digest(inner.Object)
		}
	})
	return sum
}

// digest hashes the names, types and optionality in all that an object reaches. As it is asked
// only about what came, went or changed type, it also notes the files that declare those parts.
func (c *comparer) digest(root *api.Object) uint64 {
	if sum, ok := c.digests[root]; ok || root == nil {
		return sum
	}
	var text []byte
	numbers := map[*api.Object]int{root: 0}
	for queue := []*api.Object{root}; len(queue) > 0; queue = queue[1:] {
		for _, p := range queue[0].Props {
			text = strconv.AppendBool(append(text, p.Name...), p.Optional)
			p.Type.Walk(func(t *api.Type) {
				if text = append(text, byte(t.Form)); t.Object == nil {
					text = append(text, t.Name...)
					return
				}
				if _, ok := numbers[t.Object]; !ok {
					numbers[t.Object], queue = len(numbers), append(queue, t.Object)
				}
				text = strconv.AppendInt(text, int64(numbers[t.Object]), 10)
			})
		}
		if text = append(text, '\n'); len(queue[0].Props) > 0 && c.depth == 0 {
			c.files[queue[0].Props[0].Pos.File] = true
		}
	}
	c.digests[root] = xxh3.Hash(text) | 1
	return c.digests[root]
}
