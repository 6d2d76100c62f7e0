package changelog

import (
	"iter"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/rules"
)

// A Review is what one reader asked of a comparison, and what came of it. A site's releases have
// the zero value.
type Review struct {
	Scope    *Scope          // nil unless the entries, counts and files are only those of a selection
	Least    *rules.Severity // if set, entries down to this severity are listed in full, and the rest counted
	Warnings []string        // more cautions, as whole sentences
	ToAccept []string        // lines for the file of accepted changes, with which the gate would pass
}

// A Scope says what a release was narrowed to, and counts what that left out.
type Scope struct {
	Names          []string // of the selected subjects, sorted
	Noun           string   // for one of them, such as "resource"
	ByProperty     bool     // changes to inputs that a stack does not set count as elsewhere
	Elsewhere      Counts
	FilesElsewhere int
}

// Lists reports whether entries of a severity are wanted, and not only their number.
func (v Review) Lists(severity rules.Severity) bool { return v.Least == nil || severity <= *v.Least }

// ScopeSentence names the selection and counts the rest. It is empty if nothing was left out.
func (v Review) ScopeSentence() string {
	const named = 8
	s := v.Scope
	if s == nil {
		return ""
	}
	selected := Enumerate(s.Names, named, strings.Clone)
	if selected == "" {
		selected = "nothing"
	}
	if s.ByProperty {
		selected += ", less the inputs that the stack does not set"
	}
	elsewhere := s.Elsewhere.Parts()
	if elsewhere == nil {
		elsewhere = []string{"no changes"}
	}
	return "Selected: " + selected + ". Elsewhere: " + strings.Join(elsewhere, ", ") + "."
}

// Accepted counts the entries that were reviewed, and do not fail a gate.
func (r *Release) Accepted() (counts Counts) {
	for i := range r.Entries {
		if r.Entries[i].Accepted {
			counts[r.Entries[i].Severity]++
		}
	}
	return counts
}

// Changes yields the changes that the entries stand for, each with whether it is accepted. An entry
// may stand for two: those of an input and its output, or the halves of a rename.
func (r *Release) Changes() iter.Seq2[rules.Change, bool] {
	type key struct {
		name, path string
		side       api.Side
		verb       apidiff.Verb
	}
	accepted := map[key]bool{}
	for i := range r.Entries {
		e := &r.Entries[i]
		if r.Scope == nil && !e.Accepted {
			continue
		}
		sides := []api.Side{e.Side}
		if e.Both {
			sides = append(sides, e.Side.Opposite())
		}
		for _, side := range sides {
			accepted[key{e.Name, e.Path, side, e.Verb}] = e.Accepted
		}
	}
	return func(yield func(rules.Change, bool) bool) {
		for _, c := range rules.Changes(r.Deltas) {
			at := key{c.Name, c.Path, c.Side, c.Verb}
			switch { // the second half of a rename goes with the first
			case c.Predecessor != "" && c.Path == "":
				at = key{c.Predecessor, "", "", apidiff.Removed}
			case c.Predecessor != "":
				at = key{c.Name, c.Predecessor, c.Side, apidiff.Removed}
			}
			isAccepted, selected := accepted[at]
			if (selected || r.Scope == nil) && !yield(c, isAccepted) {
				return
			}
		}
	}
}
