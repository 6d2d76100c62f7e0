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

type comparer struct {
	old, now *api.Package
	files    map[string]bool
	docs     map[[2]*api.Prop]*DocChange
	digests  map[*api.Object]uint64
	equal    map[pairKey]bool // pairs of objects known to be the same throughout
	breaks   map[pairKey]bool
	unbroken []pairKey // those that are false in breaks, in order
	depth    int       // of comparisons made only to fill breaks
}

// Compare compares two versions of an API. Subjects are matched by public name, and nested types
// by where they are used.
func Compare(old, now *api.Package) Comparison {
	c := &comparer{
		old: old, now: now, files: map[string]bool{},
		docs: map[[2]*api.Prop]*DocChange{}, digests: map[*api.Object]uint64{}, equal: map[pairKey]bool{}, breaks: map[pairKey]bool{},
	}
	oldUnread, nowUnread := unreadFiles(old), unreadFiles(now)
	var deltas []Delta
	var removed, added []*api.Subject
	merge(old.Subjects, now.Subjects, func(a, b **api.Subject) int { return (*a).Compare((*b).ID) }, func(a, b **api.Subject) {
		switch {
		case b == nil:
			if s := *a; !nowUnread[s.File] && (s.Kind != api.Method || now.Subject(s.Owner().Name) != nil) {
				removed = append(removed, s)
			}
		case a == nil:
			if s := *b; !oldUnread[s.File] && (s.Kind != api.Method || old.Subject(s.Owner().Name) != nil) {
				added = append(added, s)
			}
		case *a != *b:
			deltas = append(deltas, c.subject(*a, *b)...)
		}
	})
	deltas = append(deltas, c.comeAndGone(removed, added)...)
	slices.SortStableFunc(deltas, func(a, b Delta) int {
		return cmp.Or(a.Compare(b.ID), strings.Compare(a.Path, b.Path), cmp.Compare(a.Side, b.Side))
	})
	noteEnumUsers(old, deltas)
	return Comparison{append(deltas, compareManifests(old, now)...), c.files}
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

// unreadFiles are those with a declaration that did not parse. What seems missing from one may
// well be there.
func unreadFiles(p *api.Package) map[string]bool {
	files := map[string]bool{}
	for _, problem := range p.Problems {
		files[problem.File] = files[problem.File] || !problem.Dangling
	}
	return files
}

// noteFiles records the files that declare a change.
func (c *comparer) noteFiles(origins ...api.Origin) {
	for _, origin := range origins {
		if origin != nil {
			c.files[origin.File()] = true
		}
	}
}

// keep reports whether a delta holds any change, and notes the files of one that is more than docs.
func (c *comparer) keep(d *Delta) bool {
	if d.OnlyDocs() {
		d.Old, d.New = &State{}, &State{}
		return d.Docs != nil
	}
	if c.depth == 0 {
		c.noteFiles(d.Origins.Before, d.Origins.After)
	}
	return true
}

func subjectState(s *api.Subject, doc api.Notes) *State {
	return &State{Token: s.Token, Deprecated: doc.Deprecated, Deprecation: doc.Deprecation}
}

// subject compares two versions of a subject.
func (c *comparer) subject(old, now *api.Subject) (deltas []Delta) {
	if old.Notes != now.Notes || old.Token != now.Token || !slices.Equal(old.Aliases, now.Aliases) {
		was, is := old.Notes, now.Notes
		d := Delta{
			Place: Place{ID: now.ID, Token: now.Token}, Old: subjectState(old, was), New: subjectState(now, is), Docs: compareDocs(was, is),
			Proof: Proof{Origins: &Origins{now.File, old.Origin, now.Origin}},
		}
		d.Old.Aliases, d.New.Aliases = Without(old.Aliases, now.Aliases), Without(now.Aliases, old.Aliases)
		if c.keep(&d) {
			deltas = append(deltas, d)
		}
	}
	return append(deltas, c.sides(old, now)...)
}

func (c *comparer) sides(old, now *api.Subject) []Delta {
	if now.Kind == api.Enum {
		w := walk{comparer: c, old: old, now: now}
		return w.run(withNamesOf(old, now), withNamesOf(now, old))
	}
	input := walk{comparer: c, old: old, now: now, side: api.Input}
	output := walk{comparer: c, old: old, now: now, side: api.Output}
	return append(input.run(old.Input, now.Input), output.run(old.Output, now.Output)...)
}

// withNamesOf returns an enum's members. If it lists bare values, they take the other's names, so
// that a generator which starts to name them changes nothing.
func withNamesOf(enum, other *api.Subject) *api.Object {
	if !enum.Unnamed || other.Unnamed {
		return enum.Input
	}
	named := map[string][]api.Prop{}
	for _, p := range other.Input.Props {
		named[p.Type.Name] = append(named[p.Type.Name], p)
	}
	members := &api.Object{}
	for _, p := range enum.Input.Props {
		if named[p.Type.Name] == nil {
			named[p.Type.Name] = []api.Prop{p}
		}
		members.Props = append(members.Props, named[p.Type.Name]...)
	}
	slices.SortStableFunc(members.Props, func(a, b api.Prop) int { return strings.Compare(a.Name, b.Name) })
	return members
}

// noteEnumUsers fills in UsedBy, so that a reader who picks resources still sees their enums change.
func noteEnumUsers(p *api.Package, deltas []Delta) {
	changed := map[string][]*Delta{}
	for i := range deltas {
		if d := &deltas[i]; d.Kind == api.Enum && d.Old != nil && !d.OnlyDocs() {
			changed[d.Name] = append(changed[d.Name], d)
		}
	}
	if len(changed) == 0 {
		return
	}
	for _, s := range p.Subjects {
		used := map[string]bool{}
		for _, side := range []*api.Object{s.Input, s.Output} {
			side.Walk(func(_ string, prop *api.Prop) bool {
				prop.Type.Walk(func(t *api.Type) {
					if t.Form == api.Choice && changed[t.Name] != nil && !used[t.Name] {
						used[t.Name] = true
						for _, d := range changed[t.Name] {
							d.UsedBy = append(d.UsedBy, s.ID)
						}
					}
				})
				return true
			})
		}
	}
}
