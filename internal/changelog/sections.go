package changelog

import (
	"cmp"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/rules"
)

// Entries are laid out as one tree, which every format draws: a Section for each severity holds
// Blocks under headings, a Block holds Folds, and a Fold is worded as one Line.

// A Section is a release's entries of one severity.
type Section struct {
	Severity rules.Severity
	Count    int
	Blocks   []Block // the lists, then the changes to many subjects, then each subject's own
}

// A Block is folds under a heading: a list of subjects that came or went, the changes that many
// subjects share, or the changes to one subject.
type Block struct {
	Title   string
	Subject api.ID // zero unless the block is about one
	Listed  int    // how many subjects a list has
	Folds   []Fold
}

// Kinds are in the order in which they are shown. Enums come late, as they are mostly the small
// print of the resources that use them.
var Kinds = []api.Kind{api.Resource, api.Method, api.Class, api.Function, api.Interface, api.Alias, api.Constant, api.Enum, api.Manifest}

// CompareKinds orders kinds as they are shown.
func CompareKinds(a, b api.Kind) int {
	return cmp.Compare(slices.Index(Kinds, a), slices.Index(Kinds, b))
}

// Title is the section's heading.
func (s *Section) Title() string {
	return [...]string{"Breaking changes", "Warnings", "Compatible changes", "Docs changes"}[s.Severity]
}

// Folds returns all of the section's entries in the order shown.
func (s *Section) Folds() (folds []Fold) {
	for _, block := range s.Blocks {
		folds = append(folds, block.Folds...)
	}
	return folds
}

// IsSubject reports whether the block is about one subject, whose name is its title.
func (b *Block) IsSubject() bool { return b.Subject != api.ID{} }

// Remark says what the block's subject is, unless that goes without saying.
func (b *Block) Remark() string {
	if b.Subject.Kind == api.Resource || b.Subject.Kind == api.Manifest {
		return ""
	}
	return string(b.Subject.Kind)
}

// Sections arranges a release's entries, breaking first.
func Sections(entries []Entry) []Section { return SectionsDownTo(rules.Docs, entries) }

// SectionsDownTo is [Sections] without those that are less severe.
func SectionsDownTo(least rules.Severity, entries []Entry) (sections []Section) {
	for severity, all := range bySeverity(entries) {
		if all == nil || rules.Severity(severity) > least {
			continue
		}
		lists, rest := takeLists(all)
		shared, rest := takeShared(rest)
		blocks := slices.Concat(lists, shared, bySubject(rest))
		sections = append(sections, Section{rules.Severity(severity), len(all), blocks})
	}
	return sections
}

// ListTitle names the list that an entry belongs in, or is empty if it is no subject's coming or going.
func (e *Entry) ListTitle() string {
	switch {
	case e.Path != "" || e.Kind == api.Manifest:
	case e.Verb == apidiff.Added:
		return "New " + Nouns(e.Kind)
	case e.Verb == apidiff.Removed && e.Became != nil:
		return "Renamed " + Nouns(e.Kind)
	case e.Verb == apidiff.Removed:
		return "Removed " + Nouns(e.Kind)
	}
	return ""
}

// takeLists gathers the subjects that came, went or were renamed.
func takeLists(entries []*Entry) (lists []Block, rest []*Entry) {
	byTitle := map[string][]*Entry{}
	for _, e := range entries {
		title := e.ListTitle()
		if title == "" {
			rest = append(rest, e)
		} else {
			byTitle[title] = append(byTitle[title], e)
		}
	}
	for title, listed := range byTitle {
		lists = append(lists, Block{Title: title, Listed: len(listed), Folds: foldModules(listed)})
	}
	slices.SortFunc(lists, func(a, b Block) int {
		return cmp.Or(CompareKinds(a.Folds[0][0].Kind, b.Folds[0][0].Kind), strings.Compare(a.Title, b.Title))
	})
	return lists, rest
}

// foldModules shortens a long list to a fold for each top-level module. Some providers add and drop
// whole API versions at a time.
func foldModules(listed []*Entry) (folds []Fold) {
	if len(listed) <= LongList {
		return singly(listed)
	}
	sameModule := func(a, b **Entry) bool {
		return (*a).topModule() != "" && (*a).topModule() == (*b).topModule() && (*a).Accepted == (*b).Accepted
	}
	for _, module := range runs(listed, sameModule) {
		if len(module) >= ManySubjects {
			folds = append(folds, module)
		} else {
			folds = append(folds, singly(module)...)
		}
	}
	return folds
}

func singly(entries []*Entry) []Fold { return slices.Collect(slices.Chunk(Fold(entries), 1)) }

// takeShared gathers the changes that many subjects share into at most one block, the widest first.
func takeShared(entries []*Entry) (block []Block, rest []*Entry) {
	folds, foldOf := group(entries, (*Entry).SharedKey)
	var shared []Fold
	isShared := make([]bool, len(folds))
	for i, f := range folds {
		isShared[i] = len(f) >= ManySubjects && len(f.BySubject()) >= ManySubjects
		if isShared[i] {
			shared = append(shared, f)
		}
	}
	if shared == nil {
		return nil, entries
	}
	slices.SortStableFunc(shared, func(a, b Fold) int { return cmp.Compare(len(b), len(a)) })
	for i, e := range entries {
		if !isShared[foldOf[i]] {
			rest = append(rest, e)
		}
	}
	return []Block{{Title: "In many places", Folds: shared}}, rest
}

func bySubject(entries []*Entry) (blocks []Block) {
	for _, own := range Fold(entries).BySubject() {
		blocks = append(blocks, Block{Title: own[0].Name, Subject: own[0].ID, Folds: foldPaths(own)})
	}
	slices.SortStableFunc(blocks, func(a, b Block) int { return CompareKinds(a.Subject.Kind, b.Subject.Kind) })
	return blocks
}
