// Package verdict is what a check concludes, in the words that every format shows.
package verdict

import (
	"fmt"
	"slices"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/project/findings"
	"sdklog/internal/project/program"
	"sdklog/internal/project/stack"
	"sdklog/internal/rules"
)

// A Report is the outcome of one check.
type Report struct {
	Packages []*Package
	// Unchecked has what the check could not see. With any, the absence of findings proves nothing.
	Unchecked []Unchecked
	// Remarks are sentences that do not bear on the verdict.
	Remarks  []string
	ToAccept []string // the lines that would accept what fails the gate
}

// Unchecked is something that could not be read or found. Its place, if it has one, is in the project.
type Unchecked struct {
	program.Place
	Message string
}

func (u Unchecked) String() string {
	switch {
	case u.File == "":
		return u.Message
	case u.Line == 0:
		return u.File + " could not be read: " + u.Message
	}
	return fmt.Sprintf("%s:%d could not be read: %s", u.File, u.Line, u.Message)
}

// A Package is one upgrade. Its release has the versions, the notes and the entries that touch the project.
type Package struct {
	*changelog.Release
	Items     []*Item          // one for each entry
	Elsewhere changelog.Counts // the breaking changes and warnings that do not touch the project
	Used      bool             // a program or a stack uses the package
}

// An Item is one entry that touches the project. It stands for one finding, or for the same change
// to an input and its output.
type Item struct {
	*changelog.Entry
	Findings []*findings.Finding
	Uses     []findings.Use
	Since    string // the release that brought it, if that is known
}

// An entryKey is what the changes behind one entry have in common.
type entryKey struct {
	id   api.ID
	path string
	verb apidiff.Verb
}

func keyOf(c rules.Change) entryKey { return entryKey{c.ID, c.Path, c.Verb} }

// NewPackage gives a release the entries for what a join found, and counts the rest.
func NewPackage(r *changelog.Release, result *findings.Result) *Package {
	p := &Package{Release: r, Used: result.InPrograms || result.InStacks}
	var touching []rules.Change
	byKey := map[entryKey][]*findings.Finding{}
	for _, f := range result.Findings {
		touching = append(touching, f.Change)
		byKey[keyOf(f.Change)] = append(byKey[keyOf(f.Change)], f)
	}
	r.SetEntries(changelog.Merge(touching))
	for i := range r.Entries {
		p.Items = append(p.Items, newItem(&r.Entries[i], byKey[keyOf(r.Entries[i].Change)]))
	}
	for _, e := range changelog.Merge(result.Changes) {
		if !slices.ContainsFunc(byKey[keyOf(e.Change)], func(f *findings.Finding) bool { return standsFor(&e, f) }) {
			p.Elsewhere[e.Severity]++
		}
	}
	return p
}

// standsFor reports whether an entry shows a finding, or the same change on the other side.
func standsFor(e *changelog.Entry, f *findings.Finding) bool {
	return e.Delta == f.Delta || e.Both && e.Side != f.Side
}

func newItem(e *changelog.Entry, candidates []*findings.Finding) *Item {
	item := &Item{Entry: e}
	for _, f := range candidates {
		if standsFor(e, f) {
			item.Findings = append(item.Findings, f)
			item.Uses = append(item.Uses, f.Uses...)
		}
	}
	slices.SortFunc(item.Uses, findings.CompareUses)
	item.Uses = slices.CompactFunc(item.Uses, findings.SameUse)
	return item
}

// isCertain reports whether the project is sure to be touched.
func (i *Item) isCertain() bool {
	return slices.ContainsFunc(i.Uses, func(use findings.Use) bool { return use.Certainty == stack.Certain })
}

// TouchedFirst returns the packages with those that break the project first, so that a report opens with them.
func (r *Report) TouchedFirst() []*Package {
	byBreaks := func(a, b *Package) int { return b.Counts[rules.Breaking] - a.Counts[rules.Breaking] }
	return slices.SortedStableFunc(slices.Values(r.Packages), byBreaks)
}

// total counts the upgrade's changes of one severity.
func (p *Package) total(severity rules.Severity) int {
	return p.Counts[severity] + p.Elsewhere[severity]
}
