package changelog

import (
	"cmp"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/rules"
)

// A Section is a release's entries of one severity, arranged for reading.
type Section struct {
	Severity rules.Severity
	Count    int
	Lists    []List  // subjects that came, went or were renamed
	Shared   []Fold  // changes to many subjects, the widest first
	Groups   []Group // the rest, by subject
}

// Title is the section's heading.
func (s *Section) Title() string {
	return [...]string{"Breaking changes", "Warnings", "Compatible changes", "Docs changes"}[s.Severity]
}

// Folds returns all of the section's entries in the order shown.
func (s *Section) Folds() (folds []Fold) {
	for _, list := range s.Lists {
		folds = append(folds, list.Folds...)
	}
	folds = append(folds, s.Shared...)
	for _, g := range s.Groups {
		folds = append(folds, g.Folds...)
	}
	return folds
}

// A List is the subjects of one kind that came or went.
type List struct {
	Title string
	Count int
	Folds []Fold // of one entry each, or in a long list of one top-level module each
}

// A Group is the changes to one subject.
type Group struct {
	api.ID
	Folds []Fold
}

// Sections arranges a release's entries, breaking first.
func Sections(entries []Entry) (sections []Section) {
	for severity, list := range bySeverity(entries) {
		if list == nil {
			continue
		}
		s := Section{Severity: rules.Severity(severity), Count: len(list)}
		list = s.takeShared(s.takeLists(list))
		for _, own := range Fold(list).BySubject() {
			s.Groups = append(s.Groups, Group{own[0].ID, foldPaths(own)})
		}
		// Enums are mostly the small print of the resources that use them.
		slices.SortStableFunc(s.Groups, func(a, b Group) int { return cmp.Compare(kindOrder(a.Kind), kindOrder(b.Kind)) })
		sections = append(sections, s)
	}
	return sections
}

func kindOrder(kind api.Kind) int {
	return slices.Index([]api.Kind{api.Resource, api.Method, api.Function, api.Enum, api.Manifest}, kind)
}

// ListTitle names the list that an entry belongs in, or is empty if it is no subject's coming or going.
func (e *Entry) ListTitle() string {
	switch {
	case e.Path != "" || e.Kind == api.Manifest:
	case e.Verb == apidiff.Added:
		return "New " + string(e.Kind) + "s"
	case e.Verb == apidiff.Removed && e.Became != nil:
		return "Renamed " + string(e.Kind) + "s"
	case e.Verb == apidiff.Removed:
		return "Removed " + string(e.Kind) + "s"
	}
	return ""
}

func (s *Section) takeLists(entries []*Entry) []*Entry {
	rest := slices.DeleteFunc(entries, func(e *Entry) bool {
		title := e.ListTitle()
		if title == "" {
			return false
		}
		i := slices.IndexFunc(s.Lists, func(l List) bool { return l.Title == title })
		if i < 0 {
			i, s.Lists = len(s.Lists), append(s.Lists, List{Title: title})
		}
		s.Lists[i].Folds = append(s.Lists[i].Folds, Fold{e})
		return true
	})
	for i := range s.Lists {
		s.Lists[i].foldModules()
	}
	slices.SortFunc(s.Lists, func(a, b List) int {
		return cmp.Or(cmp.Compare(kindOrder(a.Folds[0][0].Kind), kindOrder(b.Folds[0][0].Kind)), strings.Compare(a.Title, b.Title))
	})
	return rest
}

// foldModules shortens a long list. Some providers add and drop whole API versions at a time.
func (l *List) foldModules() {
	if l.Count = len(l.Folds); l.Count <= longList {
		return
	}
	modules := runs(l.Folds, func(a, b *Fold) bool { return (*a)[0].topModule() != "" && (*a)[0].topModule() == (*b)[0].topModule() })
	l.Folds = nil
	for _, folds := range modules {
		if len(folds) >= ManySubjects {
			folds = []Fold{slices.Concat(folds...)}
		}
		l.Folds = append(l.Folds, folds...)
	}
}

func (s *Section) takeShared(entries []*Entry) (rest []*Entry) {
	folds, index := fold(entries, (*Entry).SharedKey)
	shared := make([]bool, len(folds))
	for i, f := range folds {
		if shared[i] = len(f) >= ManySubjects && len(f.BySubject()) >= ManySubjects; shared[i] {
			s.Shared = append(s.Shared, f)
		}
	}
	slices.SortStableFunc(s.Shared, func(a, b Fold) int { return cmp.Compare(len(b), len(a)) })
	for i, e := range entries {
		if !shared[index[i]] {
			rest = append(rest, e)
		}
	}
	return rest
}
