package changelog

import (
	"maps"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/compare/release"
)

// A Subject is a resource or function over time.
type Subject struct {
	api.ID
	Tokens  []string // every one that it had; the last is the newest
	Events  []Event  // oldest first
	First   *Release // where it first appears, which may be the baseline
	Removed *Release // nil unless it is gone
	Current *release.Subject
	Methods []*release.Subject

	Unread    []*Release // those in which its file changed and could not be read in full
	Successor *Subject
	// Earlier is the history of what it was renamed from.
	Earlier []Event
}

// An Event is what one release did to a subject and its methods.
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

// Link builds the timelines from the releases and the snapshot of the latest one.
func (p *Package) Link(current *release.Snapshot) {
	p.byID = map[api.ID]*Subject{}
	for _, r := range p.Releases {
		if !r.Timeline || r.Gap != "" {
			continue
		}
		p.Timeline = append(p.Timeline, r)
		for _, s := range r.Inventory {
			p.note(s.ID, s.Token, r)
		}
		for i := range r.Deltas {
			d := &r.Deltas[i]
			if d.Path == "" && d.Old != nil {
				p.note(d.ID, d.Old.Token, r)
			}
			p.note(d.ID, d.Token, r)
		}
		p.addEvents(r)
		p.noteUnread(r)
	}
	for i := range current.Subjects {
		now := &current.Subjects[i]
		if s := p.note(now.ID, now.Token, p.Latest()); now.Kind == api.Method {
			s.Methods = append(s.Methods, now)
		} else {
			s.Current, s.Removed, s.Successor = now, nil, nil
		}
	}
	p.Subjects = slices.SortedFunc(maps.Values(p.byID), func(a, b *Subject) int { return a.Compare(b.ID) })
}

// note records that a release knows a subject. Enums and package.json have no timeline.
func (p *Package) note(id api.ID, token string, r *Release) *Subject {
	if id.Kind == api.Enum || id.Kind == api.Manifest {
		return nil
	}
	s := p.Subject(id)
	if s == nil {
		s = &Subject{ID: id.Owner(), First: r}
		p.byID[s.ID] = s
	}
	if id == s.ID && token != "" && token != s.Token() {
		s.Tokens = append(slices.DeleteFunc(s.Tokens, func(t string) bool { return t == token }), token)
	}
	return s
}

func (p *Package) addEvents(r *Release) {
	for _, entries := range runs(r.Entries, func(a, b *Entry) bool { return a.Owner() == b.Owner() }) {
		s := p.Subject(entries[0].ID)
		if s == nil {
			continue
		}
		before := slices.Clip(s.Events)
		s.add(r, entries)
		e := &entries[0]
		if e.ID != s.ID || e.Path != "" || e.Verb != apidiff.Removed {
			continue
		}
		s.Removed, s.Successor = r, p.Subject(api.ID{Kind: e.Kind, Name: e.Successor})
		if heir := s.Successor; heir != nil && e.Became != nil {
			// The rename is the successor's first event, and its history goes on from the old name's.
			if heir.add(r, entries[:1]); heir.First == r && heir.Earlier == nil {
				heir.Earlier = slices.Concat(s.Earlier, before)
			}
		}
	}
}

func (p *Package) noteUnread(r *Release) {
	for _, problem := range r.Problems {
		if i, changed := slices.BinarySearchFunc(r.Files, problem.File, func(f release.File, path string) int { return strings.Compare(f.Path, path) }); changed {
			if s := p.Subject(r.Files[i].Subject); s != nil && !slices.Contains(s.Unread[max(len(s.Unread)-1, 0):], r) {
				s.Unread = append(s.Unread, r)
			}
		}
	}
}

func (s *Subject) add(r *Release, entries []Entry) {
	if n := len(s.Events); n > 0 && s.Events[n-1].Release == r {
		s.Events[n-1].Entries = slices.Concat(s.Events[n-1].Entries, entries)
	} else {
		s.Events = append(s.Events, Event{r, s.Name, entries})
	}
}

// Since returns, by path, the release in which each property was last seen being added.
func (s *Subject) Since(id api.ID) map[string]*Release {
	since := map[string]*Release{}
	note := func(e *Entry, r *Release) {
		switch {
		case e.Path == "":
		case e.Verb == apidiff.Added && (since[e.Path] == nil || e.Both):
			since[e.Path] = r
			for _, path := range e.AlsoAt {
				since[path] = r
			}
		case e.Verb == apidiff.Removed && e.Became != nil:
			since[e.Successor] = r
			fallthrough
		case e.Verb == apidiff.Removed:
			delete(since, e.Path)
		}
	}
	for _, event := range slices.Concat(s.Earlier, s.Events) {
		for i := range event.Entries {
			e := &event.Entries[i]
			if e.Kind != id.Kind || e.Kind == api.Method && api.Leaf(e.Name) != api.Leaf(id.Name) {
				continue
			}
			note(e, event.Release)
			for j := range e.Inside {
				note(&e.Inside[j], event.Release)
			}
		}
	}
	return since
}
