package changelog

import (
	"slices"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/rules"
)

// An Entry is one line of a changelog: a change, or the same change to an input and its output, of
// which it holds the more serious.
type Entry struct {
	rules.Change
	Both     bool
	Accepted bool    // it was reviewed, and does not fail a gate
	Inside   []Entry // of a rename: how the successor differs
}

// Entries turns deltas into lines. A rename is one line, under the old name.
func Entries(deltas []apidiff.Delta) []Entry { return Merge(rules.Changes(deltas)) }

// Merge is like [Entries], for some of the changes that [rules.Changes] gives.
func Merge(changes []rules.Change) []Entry {
	entries := make([]Entry, 0, len(changes))
	start := 0 // of the entries at the current path
	for _, c := range changes {
		if c.Predecessor != "" {
			continue
		}
		if n := len(entries); n > 0 && (entries[n-1].Path != c.Path || entries[n-1].ID != c.ID) {
			start = n
		}
		twin := slices.IndexFunc(entries[start:], func(e Entry) bool { return !e.Both && isTwin(&e.Change, &c) })
		if twin >= 0 {
			entries[start+twin].join(c)
			continue
		}
		e := Entry{Change: c}
		if len(c.Inside) > 0 {
			e.Inside = Entries(c.Inside)
		}
		entries = append(entries, e)
	}
	return entries
}

// join makes an input's entry stand for the same change to its output too.
func (e *Entry) join(output rules.Change) {
	if len(output.Inside) > 0 {
		both := slices.Concat(e.Delta.Inside, output.Inside)
		slices.SortStableFunc(both, func(a, b apidiff.Delta) int { return strings.Compare(a.Path, b.Path) })
		e.Inside = Entries(both)
	}
	e.Both = true
	if output.Severity < e.Severity {
		e.Change = output
	}
}

// isTwin reports whether an input and an output had the same change.
func isTwin(input, output *rules.Change) bool {
	if input.Side != api.Input || output.Side != api.Output || input.Verb != output.Verb || input.Successor != output.Successor {
		return false
	}
	switch input.Verb {
	case apidiff.TypeChanged:
		return input.Fact == output.Fact
	case apidiff.DocsChanged:
		return slices.Equal(input.Docs.Spans, output.Docs.Spans)
	}
	return true
}

// Anchor is the entry's id within its release. It stays the same from build to build.
func (e *Entry) Anchor() string {
	hash := xxh3.HashString(string(e.Kind) + " " + e.Name + " " + e.Path + " " + string(e.Side) + " " + e.Rule.ID + " " + e.Was + " " + e.Is)
	return "c" + strconv.FormatUint(hash>>18, 36)
}
