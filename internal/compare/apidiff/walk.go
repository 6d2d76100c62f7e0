package apidiff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"sdklog/internal/api"
)

// A walk compares one side of one subject. It goes breadth first through pairs of objects and meets
// each pair once, so its cost follows the number of types and not the number of paths.
type walk struct {
	*comparer
	old, now *api.Subject
	side     api.Side

	nodes  []*node
	seen   map[pairKey]*node
	deltas []Delta
	owners []*node // of each delta
}

type pairKey struct {
	old, now *api.Object
	side     api.Side
	kind     api.Kind
}

// A node is a pair of objects, and the properties that lead to it; the first is the shortest way.
type node struct {
	old, now *api.Object
	edges    []edge
	variant  string // its name, if it is one of several objects in a union
	route    uint64
}

type edge struct {
	from *node // nil at the root
	name string
}

func (e edge) path() string {
	if e.from != nil && e.from.edges[0].from == nil {
		return e.name
	}
	var names []string
	for ; e.from != nil; e = e.from.edges[0] {
		names = append(names, e.name)
	}
	slices.Reverse(names)
	return strings.Join(names, ".")
}

func (w *walk) run(old, now *api.Object) []Delta {
	if old == nil || now == nil {
		return nil // it could not be read
	}
	w.seen = map[pairKey]*node{}
	w.reach(old, now, edge{}, "")
	for i := 0; i < len(w.nodes); i++ { //nolint:intrange // visiting adds nodes
		w.visit(w.nodes[i])
	}
	if len(w.deltas) > 0 {
		w.noteOtherPaths()
	} else if w.old.Replaces == nil && w.now.Replaces == nil {
		for key := range w.seen {
			w.equal[key] = true
		}
	}
	if w.side == api.Input {
		w.compareReplaces()
	}
	return w.deltas
}

func (w *walk) reach(old, now *api.Object, by edge, variant string) {
	key := pairKey{old, now, w.side, w.now.Kind}
	if n := w.seen[key]; n != nil {
		if by != n.edges[len(n.edges)-1] {
			n.edges = append(n.edges, by)
		}
	} else if old != now && !w.equal[key] {
		n = &node{old: old, now: now, edges: []edge{by}, variant: variant}
		w.seen[key], w.nodes = n, append(w.nodes, n)
	}
}

func (w *walk) visit(n *node) {
	var removed, added []*api.Prop
	merge(n.old.Props, n.now.Props, func(a, b *api.Prop) int { return strings.Compare(a.Name, b.Name) }, func(a, b *api.Prop) {
		switch {
		case b == nil:
			removed = append(removed, a)
		case a == nil:
			added = append(added, b)
		default:
			same := sameType(a.Type, b.Type)
			if same {
				pairObjects(a.Type, b.Type, false, func(old, now *api.Type, several bool) {
					if old != nil && now != nil {
						variant := ""
						if several {
							variant = "|" + now.Name
						}
						w.reach(old.Object, now.Object, edge{n, a.Name}, variant)
					}
				})
			}
			if !same || a.Notes != b.Notes || a.Optional != b.Optional || a.Secret != b.Secret || a.Default != b.Default || a.Position != b.Position {
				w.add(n, w.delta(edge{n, a.Name}.path(), a, b))
			}
		}
	})

	renamed := w.propRenames(removed, added)
	for _, p := range removed {
		d := w.delta(edge{n, p.Name}.path(), p, nil)
		if to := renamed[p]; to != nil {
			d.Successor, d.Evidence, d.Became = edge{n, to.Name}.path(), Inferred, &State{Type: to.Type.Detached(), Optional: to.Optional}
			d.Inside = w.inside(p, to, d.Successor)
		}
		w.add(n, d)
	}
	for _, p := range added {
		d := w.delta(edge{n, p.Name}.path(), nil, p)
		if from := renamed[p]; from != nil {
			d.Predecessor = edge{n, from.Name}.path()
		}
		w.add(n, d)
	}
}

// inside compares the objects of a renamed property, under its new path.
func (w *walk) inside(old, now *api.Prop, path string) []Delta {
	was, is := firstObject(old.Type), firstObject(now.Type)
	if was == nil || is == nil || w.depth > 0 {
		return nil
	}
	w.depth++
	deltas := w.nested().run(was.Object, is.Object)
	w.depth--
	for i := range deltas {
		d := &deltas[i]
		d.Path, d.AlsoAt = api.Join(path, d.Path), nil
		if d.Successor != "" {
			d.Successor = api.Join(path, d.Successor)
		}
	}
	return ofSuccessor(deltas)
}

// nested returns a walk for objects apart from the paths that lead to them.
func (w *walk) nested() *walk {
	return &walk{comparer: w.comparer, old: &api.Subject{ID: w.old.ID}, now: &api.Subject{ID: w.now.ID, Token: w.now.Token, File: w.now.File}, side: w.side}
}

func (w *walk) add(owner *node, d Delta) {
	if w.keep(&d) {
		w.deltas, w.owners = append(w.deltas, d), append(w.owners, owner)
	}
}

// delta describes two versions of a property, either of which may be nil.
func (w *walk) delta(path string, old, now *api.Prop) Delta {
	d := Delta{Place: Place{ID: w.now.ID, Token: w.now.Token, Side: w.side, Path: path}}
	d.Origins = &Origins{Home: w.now.File}
	var was, is api.Notes
	if old != nil {
		was = old.Notes
		d.Old, d.Origins.Before = PropState(w.old, w.side, path, old, was), old.Origin
	}
	if now != nil {
		is = now.Notes
		d.New, d.Origins.After = PropState(w.now, w.side, path, now, is), now.Origin
	}
	switch {
	case old == nil:
		d.New.Digest, d.New.Summary = w.typeDigest(now.Type), Summary(is.Description)
	case now == nil:
		d.Old.Digest = w.typeDigest(old.Type)
	default:
		// A shared type's docs are met again in every subject that uses it.
		var known bool
		if d.Docs, known = w.docs[[2]*api.Prop{old, now}]; !known {
			d.Docs = compareDocs(was, is)
			w.docs[[2]*api.Prop{old, now}] = d.Docs
		}
		if !sameType(old.Type, now.Type) {
			d.Old.Digest, d.New.Digest = w.typeDigest(old.Type), w.typeDigest(now.Type)
			d.Reshaped = w.reshaped(old.Type, now.Type)
		}
	}
	return d
}

// PropState describes a property at a path of a subject. doc is its comment, taken apart.
func PropState(s *api.Subject, side api.Side, path string, p *api.Prop, doc api.Notes) *State {
	state := &State{
		Type: p.Type.Detached(), Value: p.Default, Position: p.Position, Optional: p.Optional, Secret: p.Secret,
		Deprecated: doc.Deprecated, Deprecation: doc.Deprecation, Documented: p.Documented,
	}
	if side == api.Input && s.Kind == api.Resource {
		if _, listed := slices.BinarySearch(s.Replaces, path); listed {
			state.Replaces = FromSDK
		} else if p.SaysReplaces {
			state.Replaces = FromDocs
		}
	}
	return state
}

// noteOtherPaths fills in AlsoAt and Route, now that every way to each node is known.
func (w *walk) noteOtherPaths() {
	others := map[*node][]string{}
	for _, n := range w.nodes {
		if from := n.edges[0].from; from != nil {
			n.route = from.route
		}
		for _, e := range n.edges[1:] {
			others[n] = append(others[n], e.path())
		}
		if len(n.edges) > 1 || n.variant != "" {
			n.route = xxh3.HashStringSeed(strings.Join(others[n], " ")+n.variant, n.route) | 1
		}
	}
	for i, n := range w.owners {
		d := &w.deltas[i]
		d.Route = n.route
		name := strings.TrimPrefix(d.Path[len(n.edges[0].path()):], ".")
		for _, other := range others[n] {
			if path := api.Join(other, name); path != d.Path && !slices.Contains(d.AlsoAt[max(len(d.AlsoAt)-1, 0):], path) {
				d.AlsoAt = append(d.AlsoAt, path)
			}
		}
	}
}

// compareReplaces covers replaceOnChanges. It belongs to a path rather than to a type, so it can
// change where the walk saw nothing, or did not go.
func (w *walk) compareReplaces() {
	if slices.Equal(w.old.Replaces, w.now.Replaces) {
		return
	}
	reported := map[string]bool{}
	for _, d := range w.deltas {
		reported[d.Path] = true
	}
	merge(w.old.Replaces, w.now.Replaces, func(a, b *string) int { return strings.Compare(*a, *b) }, func(a, b *string) {
		if a != nil && b != nil {
			return
		} else if a == nil {
			a = b
		}
		if old, now := find(w.old.Input, *a), find(w.now.Input, *a); old != nil && now != nil && !reported[*a] {
			d := w.delta(*a, old, now)
			was := *d.New // all else about the property is reported at its shortest path
			was.Replaces, was.Documented = d.Old.Replaces, d.Old.Documented
			d.Old, d.Docs, d.Reshaped = &was, nil, false
			w.add(nil, d)
		}
	})
}

// find returns the property at a dotted path, or nil.
func find(root *api.Object, path string) (found *api.Prop) {
	objects := []*api.Object{root}
	for name := range strings.SplitSeq(path, ".") {
		var next []*api.Object
		seen := map[*api.Object]bool{nil: true}
		found = nil
		for _, o := range objects {
			if p := o.Prop(name); p != nil {
				found = cmp.Or(found, p)
				p.Type.Walk(func(t *api.Type) {
					if !seen[t.Object] {
						next, seen[t.Object] = append(next, t.Object), true
					}
				})
			}
		}
		objects = next
	}
	return found
}

// reshaped reports whether a changed type's objects fail to stand in for the old ones.
func (w *walk) reshaped(old, now *api.Type) (reshaped bool) {
	pairObjects(old, now, false, func(old, now *api.Type, _ bool) {
		switch {
		case old == nil:
			reshaped = reshaped || w.side == api.Output
		case now == nil:
			reshaped = reshaped || w.side == api.Input
		default:
			reshaped = reshaped || w.breaksInside(old.Object, now.Object)
		}
	})
	return reshaped
}

func (w *walk) breaksInside(old, now *api.Object) bool {
	const maxDepth = 200
	key := pairKey{old, now, w.side, w.now.Kind}
	if breaks, known := w.breaks[key]; known || w.depth > maxDepth {
		return breaks || !known
	}
	w.breaks[key] = false // a type that contains itself is judged by its other properties
	assumed := len(w.unbroken)
	w.depth++
	inner := w.nested()
	for _, d := range inner.run(old, now) {
		if d.misfits() {
			w.breaks[key] = true
		}
	}
	w.depth--
	if !w.breaks[key] {
		w.unbroken = append(w.unbroken, key)
		return false
	}
	// What was cleared meanwhile may lead back here, and so was cleared on a false assumption.
	for _, cleared := range w.unbroken[assumed:] {
		delete(w.breaks, cleared)
	}
	w.unbroken = w.unbroken[:assumed]
	return true
}
