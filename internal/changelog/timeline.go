package changelog

import (
	"maps"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/compare/release"
)

// A Subject is what one name stood for over time. It has a page, which also tells of its methods
// and of its variants.
type Subject struct {
	api.ID             // with the newest kind
	FiledAs api.Kind   // the kind that its address names, which stays when its own changes
	Tokens  []string   // every one that it had; the last is the newest
	Events  []Event    // oldest first
	First   *Release   // where it first appears, which may be the baseline
	Removed *Release   // nil unless it is gone
	Unread  []*Release // those in which its file changed and could not be read in full

	Current  *release.Subject
	Methods  []*release.Subject
	Variants []string // the names that it has now in modules of dated API versions

	Successor    *Subject
	Evidence     apidiff.Evidence // for the successor
	Predecessors []*Subject       // those whose successor it is, by name
	// Earlier is its history under former names. Only the last name of a series has it, or else a
	// series of n renames would make n² events.
	Earlier []Event

	renamedFrom *Subject
	removal     *Entry // the latest
}

// An Event is what one release did to a subject, its methods and its variants.
type Event struct {
	*Release
	Name    string  // of the subject at the time
	Entries []Entry `fingerprint:"-"` // those of the release that concern it
}

// Token returns the subject's newest token.
func (s *Subject) Token() string {
	if len(s.Tokens) == 0 {
		return ""
	}
	return s.Tokens[len(s.Tokens)-1]
}

// Subject returns the subject whose page tells of id, or nil.
func (p *Package) Subject(id api.ID) *Subject {
	if id.Kind == api.Manifest {
		return nil
	}
	return p.byName[pageName(id)]
}

// Link builds the timelines from the releases and the snapshot of the latest one.
func (p *Package) Link(current *release.Snapshot) {
	p.byName = map[string]*Subject{}
	for _, r := range p.Releases {
		if !r.Timeline || r.Gap != "" {
			continue
		}
		p.Timeline = append(p.Timeline, r)
		p.noteSubjects(r)
		p.addEvents(r)
		p.noteUnread(r)
	}
	for i := range current.Subjects {
		p.noteCurrent(&current.Subjects[i])
	}
	p.Subjects = slices.SortedFunc(maps.Values(p.byName), func(a, b *Subject) int { return a.Compare(b.ID) })
	p.linkSuccessors()
	p.carryHistories()
}

func (p *Package) noteSubjects(r *Release) {
	for _, s := range r.Inventory {
		p.note(s.ID, s.Token, r)
	}
	for i := range r.Deltas {
		d := &r.Deltas[i]
		if p.Subject(d.ID) == nil && !deservesPage(d) {
			continue
		}
		if d.Path == "" && d.Old != nil {
			p.note(d.ID, d.Old.Token, r)
		}
		p.note(d.ID, d.Token, r)
	}
}

// deservesPage reports whether a delta shows a subject that was not known so far to be one with a
// page. Another name for a subject has none, and what goes without ever being listed never had one.
func deservesPage(d *apidiff.Delta) bool {
	if d.Kind == api.Manifest {
		return false
	}
	return d.Path != "" || d.New != nil && d.New.Same == ""
}

// note records that a release knows a subject.
func (p *Package) note(id api.ID, token string, r *Release) *Subject {
	name := pageName(id)
	s := p.byName[name]
	if s == nil {
		s = &Subject{ID: api.ID{Kind: id.Owner().Kind, Name: name}, FiledAs: id.Owner().Kind, First: r}
		p.byName[name] = s
	}
	if id.Name != name {
		return s
	}
	s.Kind = id.Kind
	if id.Kind == api.Resource && s.FiledAs != api.Function {
		s.FiledAs = api.Resource // a class that becomes a resource is looked for among those
	}
	if token != "" && token != s.Token() {
		s.Tokens = append(slices.DeleteFunc(s.Tokens, func(t string) bool { return t == token }), token)
	}
	return s
}

func (p *Package) noteCurrent(now *release.Subject) {
	s := p.note(now.ID, now.Token, p.Latest())
	switch {
	case now.Owner().Name != s.Name:
		if now.Kind != api.Method {
			s.Variants = append(s.Variants, now.Name)
		}
	case now.Kind == api.Method:
		s.Methods = append(s.Methods, now)
	default:
		s.Current = now
	}
	s.Removed = nil
}

func (p *Package) addEvents(r *Release) {
	for _, entries := range runs(r.Entries, func(a, b *Entry) bool { return a.Owner().Name == b.Owner().Name }) {
		e := &entries[0]
		s := p.Subject(e.ID)
		if s == nil {
			continue
		}
		s.add(r, entries)
		if e.Kind == api.Method || e.Path != "" || e.Verb != apidiff.Removed {
			continue
		}
		s.Removed = r
		if e.Name != s.Name {
			continue
		}
		s.removal = e
		successor := p.byName[e.Successor]
		if successor == nil || e.Became == nil {
			continue
		}
		successor.add(r, entries[:1]) // the rename is an event under both names
		if successor.First == r && successor.renamedFrom == nil {
			successor.renamedFrom = s
		}
	}
}

func (s *Subject) add(r *Release, entries []Entry) {
	if len(s.Events) == 0 || s.Events[len(s.Events)-1].Release != r {
		s.Events = append(s.Events, Event{r, s.Name, slices.Clip(entries)})
		return
	}
	last := &s.Events[len(s.Events)-1]
	last.Entries = append(last.Entries, entries...)
}

func (p *Package) noteUnread(r *Release) {
	for _, problem := range r.Problems {
		i, changed := slices.BinarySearchFunc(r.Files, problem.File, func(f release.File, path string) int { return strings.Compare(f.Path, path) })
		if !changed {
			continue
		}
		s := p.Subject(r.Files[i].Subject)
		if s != nil && (s.Unread == nil || s.Unread[len(s.Unread)-1] != r) {
			s.Unread = append(s.Unread, r)
		}
	}
}

// carryHistories gives the last name of each series of renames the events of the former names.
func (p *Package) carryHistories() {
	position := map[*Release]int{}
	for i, r := range p.Timeline {
		position[r] = i
	}
	for _, s := range p.Subjects {
		if s.Removed != nil && s.Successor != nil && s.Successor.renamedFrom == s {
			continue
		}
		for later := s; later.renamedFrom != nil; later = later.renamedFrom {
			for _, e := range slices.Backward(later.renamedFrom.Events) {
				if position[e.Release] < position[later.First] {
					s.Earlier = append(s.Earlier, e)
				}
			}
		}
		slices.Reverse(s.Earlier)
	}
}
