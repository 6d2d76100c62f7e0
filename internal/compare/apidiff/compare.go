package apidiff

import (
	"cmp"
	"slices"
	"strings"

	"sdklog/internal/api"
)

// A Comparison is all that differs between two versions.
type Comparison struct {
	Deltas []Delta         // by subject, with package.json last
	Files  map[string]bool // those that declare something whose change is more than docs
}

// Compare compares every name of two versions.
func Compare(old, now *api.Package) Comparison {
	var names []string
	var removed []*api.Subject
	merge(old.Subjects, now.Subjects, func(a, b **api.Subject) int { return strings.Compare((*a).Name, (*b).Name) }, func(a, b **api.Subject) {
		switch {
		case b == nil:
			names = append(names, (*a).Name)
			removed = append(removed, *a)
		case a == nil || *a != *b:
			names = append(names, (*b).Name)
		}
	})
	// Keys lead from what went to what is there, so the rest of the old version needs none.
	before := &index{Package: old, keyed: removed}
	after := &index{Package: now, keyed: now.Subjects}
	c := Comparer{files: newFileSet()}
	var deltas []*Delta
	for _, name := range append(names, api.ManifestID.Name) {
		deltas = append(deltas, sortedByPath(c.start(before, after).name(name))...)
	}
	return Comparison{values(deltas), c.files.names}
}

// A Comparer compares one name at a time, and remembers work that no version's answers went into.
// The zero Comparer is ready, for one goroutine.
type Comparer struct {
	equal     map[pairKey]bool // pairs of objects known to be the same throughout
	docs      map[[2]*api.Prop]*DocChange
	digests   map[*api.Object]uint64
	branches  map[*api.Object]map[*api.Object]bool // see [Comparer.branchesOf]
	spellings map[**api.Signature][]spelling       // by the start of the list
	spelt     map[*api.Signature]string
	mentioned map[string][]string
	members   map[*api.Subject]string
	files     *fileSet // see [Comparer.inFull]

	// Comparing many versions makes millions of these, so each name's are used again for the next.
	spareDeltas recycler[Delta]
	spareStates recycler[State]
	spareNodes  recycler[node]
}

// inFull reports whether deltas get all that a proof or a check of a program needs, and not only what a reader sees.
func (c *Comparer) inFull() bool { return c.files != nil }

// Forget drops what the comparer remembers of the versions, and keeps the memory that it works in.
func (c *Comparer) Forget() {
	*c = Comparer{spareDeltas: c.spareDeltas, spareStates: c.spareStates, spareNodes: c.spareNodes}
}

func (c *Comparer) mentions(message string) []string {
	return remember(&c.mentioned, message, mentions)
}
func (c *Comparer) membersText(s *api.Subject) string { return remember(&c.members, s, membersText) }

// A comparison is the work on one name.
type comparison struct {
	*Comparer
	old, now Version
	lookups  int // how often a type was looked up by name
	fitter
	inSuccessor bool // it shows how a successor differs
	wantsParts  bool
	parts       []Part
}

func (c *Comparer) start(old, now Version) *comparison {
	c.spareNodes.used = 0
	return &comparison{Comparer: c, old: old, now: now}
}

func (c *comparison) name(name string) []*Delta {
	old, now := c.old.Subject(name), c.now.Subject(name)
	switch {
	case old == now:
		return nil
	case name == api.ManifestID.Name:
		return compareManifests(old, now)
	case now == nil:
		return c.gone(old)
	case old == nil:
		return c.come(now)
	}
	return c.kept(old, now)
}

// sortedByPath sorts by path and side, and keeps equal deltas in their order.
func sortedByPath(deltas []*Delta) []*Delta {
	slices.SortStableFunc(deltas, func(a, b *Delta) int {
		if a.Path != b.Path {
			return strings.Compare(a.Path, b.Path)
		}
		return cmp.Compare(a.Side, b.Side)
	})
	return deltas
}

// values is for results. While they are gathered and sorted, deltas go by pointer, as they are large.
func values(deltas []*Delta) []Delta {
	list := slices.Grow([]Delta(nil), len(deltas))
	for _, d := range deltas {
		list = append(list, *d)
	}
	return list
}
