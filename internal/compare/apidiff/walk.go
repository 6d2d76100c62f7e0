package apidiff

import (
	"slices"
	"strings"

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
	deltas []Delta
	owners []*node // of each delta
}

type pairKey struct {
	old, now    *api.Object
	side        api.Side
	kind        api.Kind
	skipMethods bool
	above
}

// above is what has happened on the way to a pair of objects, and need not be told again inside them.
type above struct {
	// lifted is set below a property that became an Output, through which all inside is an Output too.
	lifted bool
	// renamed is set below a type that lost a [longName].
	renamed bool
}

// longName is the length from which a type's name only spells out the path to it. Thousands more may
// lie inside such a type, and lose their names with it.
const longName = 48

// A node is a pair of objects, or the parameters or the result of a pair of functions.
type node struct {
	old, now *api.Object // nil for a function's
	side     api.Side
	above
	via   *Origins // of the first property that leads to it
	edges []edge   // the properties that lead to it; the first is the shortest way
}

// An edge is a property of a node.
type edge struct {
	from  *node // nil above the root
	name  string
	above // of what the property holds
}

func (n *node) edge(name string) edge { return edge{from: n, name: name} }

func (e edge) path() string {
	var names []string
	for ; e.from != nil; e = e.from.edges[0] {
		if e.name != "" {
			names = append(names, e.name)
		}
	}
	slices.Reverse(names)
	return strings.Join(names, ".")
}

// root returns the node whose one nameless property is the subject itself.
func (w *walk) root() *node { return &node{side: w.side, edges: []edge{{}}} }

// objects compares the subject's properties. Either is nil if it could not be read.
func (w *walk) objects(old, now *api.Object) []Delta {
	if old == nil || now == nil {
		return nil
	}
	w.reach(old, now, w.side, edge{}, &Origins{Before: w.from.Origin, After: w.to.Origin})
	return w.finish()
}

// arguments compares the inputs of a resource or of a provider's function.
func (w *walk) arguments() []Delta {
	if w.from.Input == nil || w.to.Input == nil || w.from.InheritsInput && w.to.InheritsInput && slices.EqualFunc(basesOf(w.from), basesOf(w.to), sameType) {
		return nil
	}
	w.objects(w.from.Input, w.to.Input)
	w.compareReplaces()
	if w.from.InputName != "" && w.from.InputName != w.to.InputName {
		w.addTypeName(edge{from: w.root()}, w.itself(w.from, api.AnyType), w.itself(w.to, api.AnyType), w.from.InputName, w.to.InputName)
	}
	// A required input implies that the arguments are required, and says more.
	if w.from.RequiredBag == "" && w.to.RequiredBag != "" && !slices.ContainsFunc(w.to.Input.Props, isRequired) {
		was, is := w.itself(w.from, api.AnyType), w.itself(w.to, api.AnyType)
		was.Optional = true
		w.add(nil, w.delta(w.root().edge(w.to.RequiredBag), was, is))
	}
	if was, is := w.from.OptionsAt, w.to.OptionsAt; was != is && was > 0 && is > 0 {
		d := w.aspect(Options, w.root().edge("opts"), w.itself(w.from, nil), w.itself(w.to, nil))
		d.Old.Position, d.New.Position = was, is
		w.add(nil, d)
	}
	return w.deltas
}

func isRequired(p api.Prop) bool { return !p.Optional }

func basesOf(s *api.Subject) []*api.Type {
	if s.Output == nil {
		return nil
	}
	return s.Output.Bases
}

// types compares what the subject is as a type, or as a value.
func (w *walk) types(old, now *api.Type) []Delta {
	w.prop(w.root(), w.itself(w.from, old), w.itself(w.to, now))
	if old.Form == api.Union && now.Form == api.ObjectOf && len(w.nodes) == 0 {
		w.reach(&api.Object{}, now.Object, w.side, edge{}, nil) // "object" alone would not say what it has become
	}
	return w.finish()
}

func (w *walk) itself(s *api.Subject, t *api.Type) *api.Prop {
	return &api.Prop{Type: t, Origin: s.Origin}
}

func (w *walk) typeParameters() []Delta {
	w.generics(w.root(), w.from.Generics, w.to.Generics, false)
	return w.finish()
}

// finish visits all that has been reached.
func (w *walk) finish() []Delta {
	lookups, parts := w.lookups, len(w.parts)
	for i := 0; i < len(w.nodes); i++ { //nolint:intrange // visiting adds nodes
		w.visit(w.nodes[i])
	}
	if len(w.deltas) > 0 {
		w.noteOtherPaths()
	} else if w.from.Replaces == nil && w.to.Replaces == nil && w.from.Kind == w.to.Kind && lookups == w.lookups && parts == len(w.parts) {
		for key := range w.seen {
			w.equal[key] = true
		}
	}
	return w.deltas
}

// reach notes a way to a pair of objects.
func (w *walk) reach(old, now *api.Object, side api.Side, by edge, via *Origins) {
	if old.Instance && now.Instance {
		side = api.Output
	}
	key := pairKey{old, now, side, w.id.Kind, w.skipMethods, by.above}
	if n := w.seen[key]; n != nil {
		if by != n.edges[len(n.edges)-1] {
			n.edges = append(n.edges, by)
		}
		return
	}
	if old == now || w.equal[key] || w.putOff(old, now, side, by) {
		return
	}
	if w.seen == nil {
		w.seen = map[pairKey]*node{}
	}
	n := &node{old: old, now: now, side: side, above: by.above, via: via, edges: []edge{by}}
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
	other.Name, other.Type, other.Origin = a.Name, a.Type, a.Origin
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
	if w.files == nil {
		return nil
	}
	return &Origins{Before: old.Origin, After: now.Origin, Parent: n.via}
}

func (w *walk) addTypeName(at edge, old, now *api.Prop, was, is string) {
	d := w.aspect(TypeName, at, old, now)
	d.Old.Value, d.New.Value = was, is
	w.add(at.from, d)
}

func (w *walk) add(owner *node, d Delta) {
	if d.Fit == Same {
		forgetValues(d.Old)
		forgetValues(d.New)
	}
	if w.keep(&d) {
		w.deltas = append(w.deltas, d)
		w.owners = append(w.owners, owner)
	}
}

// noteOtherPaths fills in AlsoAt, now that every way to each node is known.
func (w *walk) noteOtherPaths() {
	others := map[*node][]string{}
	for _, n := range w.nodes {
		for _, e := range n.edges[1:] {
			others[n] = append(others[n], e.path())
		}
	}
	for i, n := range w.owners {
		if others[n] == nil {
			continue
		}
		d := &w.deltas[i]
		name := strings.TrimPrefix(d.Path[len(n.edges[0].path()):], ".")
		for _, other := range others[n] {
			path := strings.TrimSuffix(api.Join(other, name), ".")
			repeated := len(d.AlsoAt) > 0 && d.AlsoAt[len(d.AlsoAt)-1] == path
			if path != d.Path && !repeated {
				d.AlsoAt = append(d.AlsoAt, path)
			}
		}
	}
}
