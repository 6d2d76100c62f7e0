package changelog

import (
	"cmp"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/compare/textdiff"
	"sdklog/internal/rules"
)

// How often a change must recur to be folded.
const (
	ManySubjects = 4
	ManyPaths    = 3
	ManySiblings = 25
	LongList     = 300
)

// A Fold is one entry, or the same change in many places.
type Fold []*Entry

// Size counts the entries in folds.
func Size(folds []Fold) (entries int) {
	for _, f := range folds {
		entries += len(f)
	}
	return entries
}

// Label is the path that the entries share: all of it, its end, or its start.
// For subjects that came or went it is their module.
func (f Fold) Label() string {
	switch {
	case len(f) == 1:
		return f[0].Path
	case f.IsModule():
		return cmp.Or(f.variantsName(), f[0].topModule()+".*")
	case f.isTypeNames():
		return ""
	case !slices.ContainsFunc(f, func(e *Entry) bool { return e.Path != f[0].Path }):
		return f[0].Path
	}
	segments := api.Segments(f[0].Path)
	for i := range segments {
		end := strings.Join(segments[i:], ".")
		dotted := "." + end
		if !slices.ContainsFunc(f, func(e *Entry) bool { return e.Path != end && !strings.HasSuffix(e.Path, dotted) }) {
			return "…" + end
		}
	}
	return api.Join(api.Parent(f[0].Path), "*") // siblings
}

// isTypeNames reports whether the fold is nested types that lost their names. A generator may rename
// thousands at once, so they are folded whatever their paths and names.
func (f Fold) isTypeNames() bool { return len(f) > 1 && f[0].Verb == apidiff.TypeRenamed }

// IsModule reports whether the fold is the subjects of one module that came or went.
func (f Fold) IsModule() bool { return len(f) > 1 && f[0].ListTitle() != "" }

func (e *Entry) topModule() string {
	if e.Module() == "" {
		return ""
	}
	return api.Segments(e.Name)[0]
}

// BySubject splits the fold by subject.
func (f Fold) BySubject() [][]*Entry {
	return runs(f, func(a, b **Entry) bool { return (*a).ID == (*b).ID })
}

// Extent says where a fold of several entries applies, such as "in 1,340 resources".
func (f Fold) Extent() string {
	subjects := len(f.BySubject())
	switch {
	case f.IsModule():
		return "(" + Plural(subjects, string(f[0].Kind)) + ")"
	case subjects > 1:
		return "in " + Plural(subjects, string(f[0].Kind))
	}
	return "at " + Plural(len(f), "path")
}

// Entry returns what the entries have in common, to be shown for all of them.
func (f Fold) Entry() *Entry {
	if len(f) == 1 {
		return f[0]
	}
	common := *f[0]
	common.Delta = new(*common.Delta)
	common.AlsoAt = nil
	if f.IsModule() && slices.ContainsFunc(f, func(e *Entry) bool { return e.Successor != common.Successor }) {
		common.Rename = apidiff.Rename{}
	}
	if f.isTypeNames() {
		common.Was, common.Is = "", ""
	}
	for _, e := range f {
		common.Both = common.Both || e.Both || e.Side != common.Side
		if e.Message != common.Message {
			common.Message = ""
		}
	}
	if common.Verb == apidiff.Added {
		common.New = f.commonAddition()
	}
	return &common
}

// commonAddition returns the first entry's new state, with its docs only if most have the same, and
// with its default only if all have.
func (f Fold) commonAddition() *apidiff.State {
	state := *f[0].New
	sameDocs := 0
	for _, e := range f {
		if e.Summary() == f[0].Summary() {
			sameDocs++
		}
		if e.AddedDefault() != f[0].AddedDefault() {
			state.Value = ""
			state.StatedDefault = ""
		}
	}
	if 2*sameDocs <= len(f) {
		state.Summary = ""
	}
	return &state
}

// A FoldKey is equal for entries that are the same change.
type FoldKey struct {
	kind                   api.Kind
	tail, was, is, more    string
	edit                   uint64 // of the docs
	rule                   *rules.Rule
	accepted, experimental bool
}

// SharedKey joins entries of different subjects: the same change to a property of the same name
// under a parent of the same name.
func (e *Entry) SharedKey() FoldKey {
	key := e.PathKey()
	if e.Verb == apidiff.TypeRenamed {
		return key
	}
	grandparent := api.Parent(api.Parent(e.Path))
	key.tail = strings.TrimPrefix(e.Path[len(grandparent):], ".")
	if e.Path == "" && e.Verb != apidiff.DocsChanged {
		key.more = e.Name // each subject that is deprecated or gains an alias is news of its own
	}
	return key
}

// PathKey joins entries of one subject: the same change to a property of the same name.
func (e *Entry) PathKey() FoldKey {
	if e.Verb == apidiff.TypeRenamed {
		return FoldKey{kind: e.Kind, rule: e.Rule, accepted: e.Accepted}
	}
	key := FoldKey{
		kind: e.Kind, tail: api.Leaf(e.Path), was: e.Was, is: e.Is, more: api.Leaf(e.Successor) + string(e.Source),
		rule: e.Rule, accepted: e.Accepted, experimental: e.Experimental(),
	}
	if e.Kind == api.Manifest {
		key.tail = e.Path
	}
	if e.Verb == apidiff.DocsChanged {
		key.edit = hashOf(e.Docs.Spans)
	}
	return key
}

func hashOf(edit []textdiff.Span) (sum uint64) {
	for _, span := range edit {
		sum = xxh3.HashStringSeed(span.Text, sum+uint64(span.Op)+1)
	}
	return sum
}

// group gathers entries by key, in the order of first appearance. entries[i] is in folds[foldOf[i]].
func group(entries []*Entry, keyOf func(*Entry) FoldKey) (folds []Fold, foldOf []int) {
	seen := map[FoldKey]int{}
	foldOf = make([]int, len(entries))
	for i, e := range entries {
		key := keyOf(e)
		at, known := seen[key]
		if !known {
			at = len(folds)
			seen[key] = at
			folds = append(folds, nil)
		}
		folds[at] = append(folds[at], e)
		foldOf[i] = at
	}
	return folds, foldOf
}

// foldPaths folds the entries of one subject.
func foldPaths(entries []*Entry) (result []Fold) {
	if len(entries) < ManyPaths {
		return singly(entries)
	}
	folds, foldOf := group(entries, (*Entry).PathKey)
	for i, e := range entries {
		f := folds[foldOf[i]]
		if len(f) < ManyPaths {
			result = append(result, entries[i:i+1:i+1])
		} else if f[0] == e {
			result = append(result, f)
		}
	}
	return foldSiblings(result)
}

// foldSiblings joins long runs of one change to the properties of one nested object, such as a
// provider's table of endpoints. Each has the same words, so only the names are folded away.
func foldSiblings(folds []Fold) (result []Fold) {
	if len(folds) < ManySiblings {
		return folds
	}
	for _, run := range runs(folds, areSiblings) {
		if len(run) >= ManySiblings {
			run = []Fold{slices.Concat(run...)}
		}
		result = append(result, run...)
	}
	return result
}

func areSiblings(f, g *Fold) bool {
	if len(*f) > 1 || len(*g) > 1 {
		return false
	}
	a, b := (*f)[0], (*g)[0]
	parent := api.Parent(a.Path)
	sameObject := parent != "" && parent == api.Parent(b.Path) && a.Side != "" && a.Side == b.Side && a.Both == b.Both
	sameChange := a.Rule == b.Rule && a.Fact == b.Fact && a.Summary() == b.Summary()
	sameRemarks := a.Accepted == b.Accepted && a.Experimental() == b.Experimental()
	hasOwnWords := a.Successor != "" || b.Successor != "" || a.Verb == apidiff.DocsChanged
	return sameObject && sameChange && sameRemarks && !hasOwnWords
}

// FoldAll folds the entries of one subject, its methods and its variants, breaking first.
func FoldAll(entries []Entry) (folds []Fold) {
	for _, list := range bySeverity(entries) {
		var variants []*Entry
		for _, own := range Fold(list).BySubject() {
			if own[0].isVariant() && own[0].Kind != api.Method && !isOneSubject(entries) {
				variants = append(variants, own...)
			} else {
				folds = append(folds, foldPaths(own)...)
			}
		}
		folds = append(folds, foldVariants(variants)...)
	}
	return folds
}

// isOneSubject reports whether there is nothing to fold across, as in the differences inside a rename.
func isOneSubject(entries []Entry) bool { return entries[0].Owner() == entries[len(entries)-1].Owner() }

// Folds folds the event's entries, with those of the docs apart.
func (e Event) Folds() (changes, docs []Fold) {
	folds := FoldAll(e.Entries)
	firstDocs := slices.IndexFunc(folds, func(f Fold) bool { return f[0].Severity == rules.Docs })
	if firstDocs < 0 {
		return folds, nil
	}
	return folds[:firstDocs], folds[firstDocs:]
}

func bySeverity(entries []Entry) (split [rules.Severities][]*Entry) {
	for i := range entries {
		split[entries[i].Severity] = append(split[entries[i].Severity], &entries[i])
	}
	return split
}
