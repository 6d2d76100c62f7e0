package apidiff

import (
	"slices"

	"sdklog/internal/api"
)

// A Part is a tree of nested types whose comparison was put off. One resource may have ten thousand
// types, most of which stay as they are while the rest of it changes. Whoever compares many
// versions of it meets the same part again and again, and need compare it only once.
type Part struct {
	PartKey
	walk walk // as it was set up, before it began
	by   edge
}

// A PartKey is equal for parts that have the same deltas.
type PartKey struct {
	Path     string // that of each of its deltas starts with this
	old, now *api.Object
	side     api.Side
	above

	// What deltas say of their subject:
	id                 api.ID
	token              string
	oldNotes, newNotes api.Notes
}

// Name compares what a name stands for in two versions. The deltas are in order of path and side, and
// leave out those of the parts. Both are valid until the next call.
func (c *Comparer) Name(name string, old, now Version) ([]*Delta, []Part) {
	c.spareDeltas.used = 0
	c.spareStates.used = 0
	one := c.start(old, now)
	one.wantsParts = true
	return sortedByPath(one.name(name)), one.parts
}

// WithParts returns some deltas together with those of parts, in order.
func WithParts(deltas []*Delta, parts []Part) []*Delta {
	all := slices.Clone(deltas)
	for _, p := range parts {
		p.walk.reach(p.old, p.now, p.side, p.by, nil)
		all = append(all, p.walk.finish()...)
	}
	return sortedByPath(all)
}

// putOff makes a part of a pair of objects if it may. It may if one of them is a tree to which no other
// path leads: then no pair of objects is met both within the part and outside it.
func (w *walk) putOff(old, now *api.Object, side api.Side, by edge) bool {
	if !w.wantsParts || w.inPart {
		return false
	}
	isUpdate := w.from.Name == w.to.Name && w.from.Kind == w.to.Kind && !w.inRename
	if !isUpdate || !w.to.HasSides() || len(w.from.Replaces)+len(w.to.Replaces) > 0 {
		return false
	}
	if !w.branchesOf(w.from.Side(w.side))[old] && !w.branchesOf(w.to.Side(w.side))[now] {
		return false
	}
	key := PartKey{by.path(), old, now, side, by.above, w.id, w.to.Token, w.from.Notes, w.to.Notes}
	alone := walk{comparison: w.comparison, id: w.id, from: w.from, to: w.to, side: w.side, inPart: true}
	w.parts = append(w.parts, Part{key, alone, by})
	return true
}

// A part has between so many objects. A smaller one is not worth it, and a larger one changes too often.
const (
	minPart = 8
	maxPart = 150
)

// branchesOf returns the objects at which the types below root are cut into parts. There are none if the
// types are few, or if any is shared.
func (c *Comparer) branchesOf(root *api.Object) map[*api.Object]bool {
	if root == nil {
		return nil
	}
	return remember(&c.branches, root, findBranches)
}

func findBranches(root *api.Object) map[*api.Object]bool {
	objects := []*api.Object{root}
	parents := []int{0}
	seen := map[*api.Object]bool{root: true}
	isTree := true
	for i := 0; i < len(objects) && isTree; i++ {
		for j := range objects[i].Props {
			objects[i].Props[j].Type.Walk(func(t *api.Type) {
				// What a reference or a function leads to could be anywhere.
				isTree = isTree && !seen[t.Object] && t.Form != api.Ref && t.Form != api.Func
				if t.Object != nil {
					seen[t.Object] = true
					objects = append(objects, t.Object)
					parents = append(parents, i)
					isTree = isTree && t.Object.Bases == nil
				}
			})
		}
	}
	if !isTree {
		return nil
	}
	sizes := slices.Repeat([]int{1}, len(objects))
	for i := len(objects) - 1; i > 0; i-- { // children come after their parents
		sizes[parents[i]] += sizes[i]
	}
	branches := map[*api.Object]bool{}
	for i, size := range sizes {
		if minPart <= size && size <= maxPart && sizes[parents[i]] > maxPart {
			branches[objects[i]] = true
		}
	}
	return branches
}
