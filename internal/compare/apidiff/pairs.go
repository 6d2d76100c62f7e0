package apidiff

import (
	"slices"

	"sdklog/internal/api"
)

// isShape is true of the types that a walk goes into: objects and functions.
func isShape(t *api.Type) bool { return t.Form == api.ObjectOf || t.Form == api.Func }

// firstShape returns the first shape inside a type, or nil.
func firstShape(t *api.Type) *api.Type {
	if isShape(t) {
		return t
	}
	if t.Form < api.Named {
		return nil
	}
	for _, elem := range t.Elems {
		if shape := firstShape(elem); shape != nil {
			return shape
		}
	}
	return nil
}

func holdsShapes(t *api.Type) bool { return firstShape(t) != nil }

// tablesIn returns the objects of which a type only reads keys and entries. See [api.Type.ReadsTable].
func tablesIn(t *api.Type) (tables []*api.Type) {
	t.Walk(func(inner *api.Type) {
		if inner.ReadsTable() && inner.Elems[0].Object != nil {
			tables = append(tables, inner.Elems[0])
		}
	})
	return tables
}

// pairUp visits the shapes that stand in the same place in two types. What is visited counts as
// fitting from then on, since the visitor tells its differences.
func (c *comparison) pairUp(old, now *api.Type, visit func(old, now *api.Type)) {
	if old.Form < api.Ref && old.Elems == nil || old == now {
		return
	}
	if sameType(old, now) {
		c.pairAlike(old, now, visit)
		return
	}
	c.pairUnlike(old, now, func(a, b *api.Type) {
		c.assumeFit(a, b)
		visit(a, b)
	})
}

// pairAlike pairs types of one form part by part.
func (c *comparison) pairAlike(old, now *api.Type, visit func(old, now *api.Type)) {
	switch {
	case old.Form != now.Form || old.Form < api.Named:
	case isShape(old):
		visit(old, now)
	case old.Form == api.Union || old.Form == api.Intersection:
		c.pairMembers(old.Elems, now.Elems, visit)
	case old.Taken != 0 && holdsShapes(old):
		// Only the generic type itself shows which way those shapes flow.
		if a, b := c.expand(old), c.expand(now); a != nil && b != nil && isShape(a) {
			c.pairAlike(a, b, visit)
		}
	case len(old.Elems) == len(now.Elems):
		for i := range old.Elems {
			c.pairUnlike(old.Elems[i], now.Elems[i], visit)
		}
	}
}

// pairUnlike pairs what can be paired of any two types.
func (c *comparison) pairUnlike(old, now *api.Type, visit func(old, now *api.Type)) {
	switch {
	case old.Form == api.Union || now.Form == api.Union:
		c.pairMembers(old.Members(), now.Members(), visit)
	case old.Form == now.Form && (old.Name == now.Name || isShape(old) || old.Form == api.ArrayOf):
		c.pairAlike(old, now, visit)
	case areObjects(old, now):
		c.assumeFit(old, now)
		visit(&api.Type{Form: api.ObjectOf, Object: asObject(old)}, &api.Type{Form: api.ObjectOf, Object: asObject(now)})
	case c.inSuccessor && c.movedToo(old, now):
		c.assumeFit(old, now)
	case old.Form == api.Ref || now.Form == api.Ref:
		// An object that gets a name, or another, is still compared property by property.
		a, b := c.dataBehind(c.old, old), c.dataBehind(c.now, now)
		if a != nil && b != nil && c.standsIn(old, now, a, b) {
			c.assumeFit(old, now)
			visit(a, b)
		}
	}
}

// movedToo reports whether two types name a removed subject and its successor, whose own entry tells how
// they differ. When a whole library moves, each name would otherwise repeat all the others.
func (c *comparison) movedToo(old, now *api.Type) bool {
	if old.Form != api.Ref || now.Form != api.Ref || len(old.Elems)+len(now.Elems) > 0 {
		return false
	}
	c.lookups++
	gone := c.old.Outline(old.Name)
	if !gone.Exists() || gone.Hidden || !c.isGone(old.Name) {
		return false
	}
	successor, _ := c.successor(gone)
	return successor.Name == now.Name
}

// dataBehind returns the object that a type is or names, unless that is a class. It may be nil.
func (c *comparison) dataBehind(v Version, t *api.Type) *api.Type {
	if t.Form == api.Ref && !isClass(Resolve(v, t.Name)) {
		t = c.expandIn(v, t)
	}
	c.lookups++
	if t == nil || t.Form != api.ObjectOf {
		return nil
	}
	return t
}

// standsIn reports whether the object b, behind now, is a new version of the object a, behind old,
// rather than a relative of it or something else.
func (c *comparison) standsIn(old, now, a, b *api.Type) bool {
	if old.Form == api.Ref && now.Form == api.Ref && (c.target(old) == c.target(now) || c.descends(old, now) || c.descends(now, old)) {
		return false
	}
	was := c.lineage(c.old, a.Object, nil).with(a.Object)
	is := c.lineage(c.now, b.Object, nil).with(b.Object)
	return mostlyShared(appendNames(nil, was), appendNames(nil, is))
}

func withShapes(types []*api.Type) []*api.Type {
	return slices.DeleteFunc(slices.Clone(types), func(m *api.Type) bool { return !holdsShapes(m) })
}

// pairMembers matches the members of two unions: by name, and then by what they have in common.
func (c *comparison) pairMembers(old, now []*api.Type, visit func(old, now *api.Type)) {
	if !slices.ContainsFunc(old, holdsShapes) {
		return
	}
	old, now = withShapes(old), withShapes(now)
	take := func(i, j int) {
		if old[i] != nil && now[j] != nil && old[i].Form == now[j].Form && (isShape(old[i]) || old[i].Name == now[j].Name) {
			c.pairAlike(old[i], now[j], visit)
			old[i], now[j] = nil, nil
		}
	}

	type key struct {
		form api.Form
		name string
	}
	named := map[key]int{} // an index in now; -1 for a name that several have
	for j, t := range now {
		k := key{t.Form, firstShape(t).Name}
		if _, twice := named[k]; twice || k.name == "" {
			j = -1
		}
		named[k] = j
	}
	for i, t := range old {
		if j, ok := named[key{t.Form, firstShape(t).Name}]; ok && j >= 0 {
			take(i, j)
		}
	}
	taken := func(t *api.Type) bool { return t == nil }
	old, now = slices.DeleteFunc(old, taken), slices.DeleteFunc(now, taken)

	type match struct{ i, j, score int }
	var matches []match
	reach := maxMatches / max(len(old), 1)
	for i, a := range old {
		for j := max(i-reach, 0); j < min(i+reach+1, len(now)); j++ {
			matches = append(matches, match{i, j, likeness(firstShape(a), firstShape(now[j]))})
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return b.score - a.score })
	for _, m := range matches {
		take(m.i, m.j)
	}
}

// maxMatches bounds the pairs that are scored. In a larger union only neighbours are.
const maxMatches = 100_000

// likeness counts shared properties. An equal constant is a discriminator, and outweighs the rest.
func likeness(a, b *api.Type) (score int) {
	if a.Object == nil || b.Object == nil {
		if a.Form == b.Form && a.String() == b.String() {
			return 1
		}
		return 0
	}
	for i := range a.Object.Props {
		p := &a.Object.Props[i]
		switch other := b.Object.Prop(p.Name); {
		case other == nil:
		case p.Type.Form == api.Literal && sameType(p.Type, other.Type):
			score += 1000
		case sameType(p.Type, other.Type) && p.Optional == other.Optional:
			score += 2
		default:
			score++
		}
	}
	if len(a.Object.Props) == len(b.Object.Props) {
		score++
	}
	return score
}
