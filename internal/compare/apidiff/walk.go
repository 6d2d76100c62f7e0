package apidiff

import (
	"slices"

	"sdklog/internal/api"
)

// A walk compares one side of one subject. It goes breadth first through pairs of objects and meets
// each pair once, so its cost follows the number of types and not the number of paths.
type walk struct {
	*comparison
	id       api.ID
	from, to *api.Subject
	side     api.Side // at the root
	// skipMethods is set if another walk compares them as their callers see them.
	skipMethods bool
	// inRename is set if the walk shows how a successor differs, which needs no second level.
	inRename bool
	inPart   bool // see [Part]

	nodes  []*node
	seen   map[pairKey]*node
	deltas []*Delta
	owners []*node // of each delta
}

type pairKey struct {
	old, now    *api.Object
	side        api.Side
	kind        api.Kind
	skipMethods bool
	above
}

// root returns the node whose one nameless property is the subject itself.
func (w *walk) root() *node { return &node{side: w.side} }

// objects compares the subject's properties. Either is nil if it could not be read.
func (w *walk) objects(old, now *api.Object) []*Delta {
	if old == nil || now == nil {
		return nil
	}
	w.reach(old, now, w.side, edge{}, &Origins{Before: w.from.Origin, After: w.to.Origin})
	return w.finish()
}

// types compares what the subject is as a type, or as a value.
func (w *walk) types(old, now *api.Type) []*Delta {
	w.prop(w.root(), w.itself(w.from, old), w.itself(w.to, now))
	if old.Form == api.Union && now.Form == api.ObjectOf && len(w.nodes) == 0 {
		w.reach(&api.Object{}, now.Object, w.side, edge{}, nil) // "object" alone would not say what it has become
	}
	return w.finish()
}

func (w *walk) itself(s *api.Subject, t *api.Type) *api.Prop {
	return &api.Prop{Type: t, Origin: s.Origin}
}

func (w *walk) typeParameters() []*Delta {
	w.generics(w.root(), w.from.Generics, w.to.Generics, false)
	return w.finish()
}

// finish visits all that has been reached.
func (w *walk) finish() []*Delta {
	lookups, parts := w.lookups, len(w.parts)
	for i := 0; i < len(w.nodes); i++ { //nolint:intrange // visiting adds nodes
		w.visit(w.nodes[i])
	}
	// What rests on a lookup, or on the subject itself, may differ when the same objects meet again.
	onlyTypesCounted := lookups == w.lookups && w.from.Replaces == nil && w.to.Replaces == nil && w.from.Kind == w.to.Kind
	if len(w.deltas) > 0 {
		w.noteOtherPaths()
	} else if onlyTypesCounted && parts == len(w.parts) {
		w.rememberAsEqual()
	}
	return w.deltas
}

func (w *walk) rememberAsEqual() {
	if w.equal == nil {
		w.equal = map[pairKey]bool{}
	}
	for key := range w.seen {
		w.equal[key] = true
	}
}

// reach notes a way to a pair of objects.
func (w *walk) reach(old, now *api.Object, side api.Side, by edge, via *Origins) {
	if old == now {
		return
	}
	if old.Instance && now.Instance {
		side = api.Output
	}
	key := pairKey{old, now, side, w.id.Kind, w.skipMethods, by.above}
	if n := w.seen[key]; n != nil {
		n.addWay(by)
		return
	}
	if w.equal[key] || w.putOff(old, now, side, by) {
		return
	}
	if w.seen == nil {
		w.seen = map[pairKey]*node{}
	}
	n := w.spareNodes.new(node{old: old, now: now, side: side, above: by.above, via: via, by: by})
	w.seen[key] = n
	w.nodes = append(w.nodes, n)
}

// visit compares the properties of a pair of objects.
func (w *walk) visit(n *node) {
	old, now := w.ownProps(n)
	var removed, added []*api.Prop
	merge(w.withoutStatics(old), w.withoutStatics(now), byName, func(a, b *api.Prop) {
		switch {
		case b == nil:
			b = w.inherited(w.now, n.now, a)
		case a == nil:
			a = w.inherited(w.old, n.old, b)
		}
		switch {
		case a != nil && b != nil:
			w.prop(n, a, b)
		case b == nil && !w.isSubjectIn(w.now, n, a):
			removed = append(removed, a)
		case a == nil && !w.isSubjectIn(w.old, n, b):
			added = append(added, b)
		}
	})
	if len(removed)+len(added) > 0 {
		removed, added = w.pairByPosition(n, removed, added)
		w.comeAndGone(n, removed, added)
	}
}

// prop compares two versions of a property of n.
func (w *walk) prop(n *node, old, now *api.Prop) {
	at := edge{n, now.Name, n.above}
	at.lifted = n.lifted || now.Wrappers&^old.Wrappers&api.AsOutput != 0
	if n.lifted && old.Wrappers != now.Wrappers {
		now = new(*now)
		now.Wrappers = old.Wrappers
	}
	if w.skipMethods && old.Method && now.Method {
		w.assumeFit(old.Type, now.Type)
		w.implementedResult(at, old, now)
	} else {
		w.descend(at, old, now)
	}
	if old.Abstract && now.Abstract && n.side == api.Output {
		w.implementedResult(at, old, now)
	}
	fit := w.typeFit(old.Type, now.Type, n.side, w.to.HasSides())
	if fit == Same && sameFlags(old, now) {
		return
	}
	d := w.delta(at, old, now)
	d.Fit = fit
	if fit != Same {
		w.files.addType(old.Type)
		w.files.addType(now.Type)
	}
	w.add(n, d)
}

// sameFlags reports whether two properties differ at most in their names, types and origins.
func sameFlags(a, b *api.Prop) bool {
	other := *b
	other.Name = a.Name
	other.Type = a.Type
	other.Origin = a.Origin
	return *a == other
}

// descend goes on into the objects and functions that stand in the same place in two properties.
func (w *walk) descend(at edge, old, now *api.Prop) {
	tables := tablesIn(old.Type)
	w.pairUp(old.Type, now.Type, func(a, b *api.Type) {
		if a.Form == api.Func {
			w.signatures(at, old, now, a.Signatures, b.Signatures)
			return
		}
		inward := at
		isRenamed := a.Name != "" && !a.Unnamed && a.Name != b.Name
		if isRenamed && w.to.HasSides() && !at.renamed {
			w.addTypeName(at, old, now, a.Name, b.Name)
			inward.renamed = len(a.Name) >= longName
		}
		side := at.from.side
		if slices.Contains(tables, a) {
			side = api.Output
		}
		w.reach(a.Object, b.Object, side, inward, w.originsOf(at.from, old, now))
	})
}

// originsOf returns those of two versions of a property of n, if anyone will look for them.
func (w *walk) originsOf(n *node, old, now *api.Prop) *Origins {
	if !w.inFull() {
		return nil
	}
	return &Origins{Before: old.Origin, After: now.Origin, Parent: n.via}
}

func (w *walk) addTypeName(at edge, old, now *api.Prop, was, is string) {
	d := w.aspect(TypeName, at, old, now)
	d.Old.Value, d.New.Value = was, is
	w.add(at.from, d)
}

func (w *walk) add(owner *node, d *Delta) {
	if d.Fit == Same {
		forgetValues(d.Old)
		forgetValues(d.New)
	}
	if w.keep(d) {
		w.deltas = append(w.deltas, d)
		w.owners = append(w.owners, owner)
	}
}
