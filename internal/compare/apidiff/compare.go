package apidiff

import (
	"cmp"
	"slices"
	"strings"

	"sdklog/internal/api"
)

// A Version is all that a comparison may ask of one version. What [Comparer.Name] returns depends on
// these answers alone, and so holds for any other two versions that give the same.
type Version interface {
	// Subject returns the subject with a name, or nil.
	Subject(name string) *api.Subject
	// Has reports whether there is such a subject. Ask this where it is enough, as its answer seldom changes.
	Has(name string) bool
	// WithKey returns, sorted, the names of the subjects that have the key among their [Keys].
	WithKey(key string) []string
	// MayHide reports whether another version's subject may be missing only because something could not be read.
	MayHide(s *api.Subject) bool
}

// A Comparer compares versions, and remembers work that no version's answers went into. The zero
// Comparer is ready, for one goroutine.
type Comparer struct {
	equal    map[pairKey]bool // pairs of objects known to be the same throughout
	docs     map[[2]*api.Prop]*DocChange
	digests  map[*api.Object]uint64
	branches map[*api.Object]map[*api.Object]bool // see [Comparer.branchesOf]
	spelt    map[*api.Signature]string
	files    *fileSet // nil unless they are wanted
}

// A comparison is the work on one name.
type comparison struct {
	*Comparer
	old, now Version
	lookups  int // how often a type was looked up by name
	fitter

	wantsParts bool
	parts      []Part
}

// Name compares what a name stands for in two versions. The deltas are in order of path and side.
func (c *Comparer) Name(name string, old, now Version) []Delta {
	return sortedByPath(c.start(old, now).name(name))
}

func (c *Comparer) start(old, now Version) *comparison {
	if c.equal == nil {
		c.equal = map[pairKey]bool{}
		c.docs = map[[2]*api.Prop]*DocChange{}
		c.spelt = map[*api.Signature]string{}
		c.digests = map[*api.Object]uint64{}
		c.branches = map[*api.Object]map[*api.Object]bool{}
	}
	return &comparison{Comparer: c, old: old, now: now}
}

// sortedByPath keeps equal deltas in their order. It sorts their numbers, as deltas are slow to move.
func sortedByPath(deltas []Delta) []Delta {
	if len(deltas) < 2 {
		return deltas
	}
	order := make([]int, len(deltas))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int {
		if byPath := strings.Compare(deltas[i].Path, deltas[j].Path); byPath != 0 {
			return byPath
		}
		return cmp.Or(cmp.Compare(deltas[i].Side, deltas[j].Side), i-j)
	})
	sorted := make([]Delta, len(deltas))
	for at, i := range order {
		sorted[at] = deltas[i]
	}
	return sorted
}

func (c *comparison) name(name string) []Delta {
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
	var deltas []Delta
	for _, name := range append(names, api.ManifestID.Name) {
		deltas = append(deltas, c.Name(name, before, after)...)
	}
	return Comparison{deltas, c.files.names}
}

// An index is a package as a [Version].
type index struct {
	*api.Package
	keyed []*api.Subject
	byKey map[string][]string // made on first use, which most releases never come to
}

func (x *index) Has(name string) bool { return x.Subject(name) != nil }

func (x *index) WithKey(key string) []string {
	if x.byKey == nil {
		x.byKey = map[string][]string{}
		for _, s := range x.keyed {
			for _, key := range Keys(s) {
				x.byKey[key] = append(x.byKey[key], s.Name)
			}
		}
	}
	return x.byKey[key]
}

func (x *index) MayHide(s *api.Subject) bool {
	return slices.ContainsFunc(x.Problems, func(p api.Problem) bool { return p.MayHide(s) })
}

// merge walks two sorted lists together, and passes nil for the side that lacks an item.
func merge[T any](a, b []T, compare func(a, b *T) int, visit func(a, b *T)) {
	for len(a) > 0 || len(b) > 0 {
		order := len(b) - len(a)
		if len(a) > 0 && len(b) > 0 {
			order = compare(&a[0], &b[0])
		}
		switch {
		case order < 0:
			visit(&a[0], nil)
			a = a[1:]
		case order > 0:
			visit(nil, &b[0])
			b = b[1:]
		default:
			visit(&a[0], &b[0])
			a, b = a[1:], b[1:]
		}
	}
}

func byName(a, b *api.Prop) int { return strings.Compare(a.Name, b.Name) }
