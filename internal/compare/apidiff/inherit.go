package apidiff

import (
	"slices"
	"strings"

	"sdklog/internal/api"
)

// A lineage is all that an object inherits from, nearest first.
type lineage struct {
	objects []*api.Object
	names   []string // of each object
	foreign []string // the bases that lie in other packages, spelt
}

// maxLineage bounds the bases that are followed from one object.
const maxLineage = 200

// lineage follows the bases of an object, and stops short of those that are named in skip.
func (c *comparison) lineage(v Version, o *api.Object, skip []string) (l lineage) {
	for queue := slices.Clone(o.Bases); len(queue) > 0 && len(l.names) < maxLineage; queue = queue[1:] {
		base := queue[0]
		if base.Form != api.Ref {
			l.foreign = append(l.foreign, base.String())
			continue
		}
		if slices.Contains(skip, base.Name) || slices.Contains(l.names, base.Name) {
			continue
		}
		switch t := c.expandIn(v, base); {
		case t == nil:
		case t.Object != nil:
			l.names = append(l.names, base.Name)
			l.objects = append(l.objects, t.Object)
			queue = append(queue, t.Object.Bases...)
		default:
			l.foreign = append(l.foreign, base.String()) // what it adds is as unknown
		}
	}
	return l
}

// with returns an object's properties and those of the lineage, by name.
func (l lineage) with(o *api.Object) []api.Prop {
	if len(l.objects) == 0 {
		return o.Props
	}
	props := slices.Clone(o.Props)
	for _, base := range l.objects {
		props = append(props, base.Props...)
	}
	slices.SortStableFunc(props, func(a, b api.Prop) int { return byName(&a, &b) })
	return slices.CompactFunc(props, func(a, b api.Prop) bool { return a.Name == b.Name })
}

// ownProps returns the properties whose changes are told at n: its own, and those of any base that
// only one version has. A base that both have tells its changes itself.
func (w *walk) ownProps(n *node) (old, now []api.Prop) {
	if slices.EqualFunc(n.old.Bases, n.now.Bases, sameType) {
		return n.old.Props, n.now.Props
	}
	was, is := w.lineage(w.old, n.old, nil), w.lineage(w.now, n.now, nil)
	if lostBase(was, is) || changedArguments(n.old.Bases, n.now.Bases) {
		at := n.edge("")
		d := w.aspect(Bases, at, w.itself(w.from, nil), w.itself(w.to, nil))
		d.Old.Value, d.New.Value = n.old.SpellBases(), n.now.SpellBases()
		if len(n.old.Bases) == 1 && len(n.now.Bases) == 1 {
			d.Old.Value, d.New.Value = contrast(n.old.Bases[0], n.now.Bases[0])
		}
		w.add(n, d)
	}
	return w.lineage(w.old, n.old, is.names).with(n.old), w.lineage(w.now, n.now, was.names).with(n.now)
}

// withoutStatics drops them where a class becomes something else, or the reverse. That is told as a change of kind.
func (w *walk) withoutStatics(props []api.Prop) []api.Prop {
	if w.from.Kind == w.to.Kind {
		return props
	}
	stays := isClass(w.from) && isClass(w.to)
	return slices.DeleteFunc(slices.Clone(props), func(p api.Prop) bool {
		return p.Static && w.from.Kind != api.Enum && (!stays || p.Name == api.Constructor)
	})
}

func lostBase(was, is lineage) bool {
	kept := slices.Concat(is.names, is.foreign)
	return slices.ContainsFunc(slices.Concat(was.names, was.foreign), func(name string) bool { return !slices.Contains(kept, name) })
}

// changedArguments reports whether a base that stays gets other type arguments: Stream<string>, then Stream<number>.
func changedArguments(old, now []*api.Type) bool {
	return slices.ContainsFunc(old, func(a *api.Type) bool {
		return slices.ContainsFunc(now, func(b *api.Type) bool { return a.Form == api.Ref && a.Name == b.Name && !sameType(a, b) })
	})
}

// inherited returns the property that an object inherits in place of the other version's own, or nil.
// It takes the other's docs, as moving a declaration is no change to them.
func (w *walk) inherited(v Version, o *api.Object, other *api.Prop) *api.Prop {
	for _, base := range w.lineage(v, o, nil).objects {
		if p := base.Prop(other.Name); p != nil {
			moved := *p
			moved.Description = other.Description
			moved.Examples = other.Examples
			return &moved
		}
	}
	return nil
}

// commonMembers are those that Object, Error and EventEmitter give to their heirs.
var commonMembers = strings.Fields(`constructor toString valueOf name message stack cause
	on once off emit addListener removeListener removeAllListeners prependListener prependOnceListener listeners`)

// doubts returns functions that say whether a property that only one version declares may be inherited,
// in the other, from another package.
func (w *walk) doubts(n *node) (inOld, inNew func(*api.Prop) bool) {
	unseen := func(own, other []string) func(*api.Prop) bool {
		hasFurtherBase := slices.ContainsFunc(own, func(name string) bool { return !slices.Contains(other, name) })
		return func(p *api.Prop) bool {
			return hasFurtherBase || len(own) > 0 && !w.to.HasSides() && slices.Contains(commonMembers, p.Name)
		}
	}
	var was, is []string
	if n.old != nil {
		was, is = w.lineage(w.old, n.old, nil).foreign, w.lineage(w.now, n.now, nil).foreign
	}
	return unseen(was, is), unseen(is, was)
}
