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
	// Gaps are what the check could not see. With any, the absence of findings proves nothing.
	Gaps []Gap
	// Remarks are sentences that do not bear on the verdict.
	Remarks  []string
	ToAccept []string // the lines that would accept what fails the gate
}

// A Gap is something that could not be read or found. Its place, if it has one, is in the project.
type Gap struct {
	program.Place
	Message string
}

func (g Gap) String() string {
	switch {
	case g.File == "":
		return g.Message
	case g.Line == 0:
		return g.File + " could not be read: " + g.Message
	}
	return fmt.Sprintf("%s:%d could not be read: %s", g.File, g.Line, g.Message)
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

// IsCertain reports whether the project is sure to be touched.
func (i *Item) IsCertain() bool {
	return slices.ContainsFunc(i.Uses, func(use findings.Use) bool { return use.Certainty == stack.Certain })
}

// TouchedFirst returns the packages with those that break the project first, so that a report opens with them.
func (r *Report) TouchedFirst() []*Package {
	byBreaks := func(a, b *Package) int { return b.Counts[rules.Breaking] - a.Counts[rules.Breaking] }
	return slices.SortedStableFunc(slices.Values(r.Packages), byBreaks)
}

// Total counts the upgrade's changes of one severity.
func (p *Package) Total(severity rules.Severity) int {
	return p.Counts[severity] + p.Elsewhere[severity]
}

// Answer says whether the upgrade breaks the project. It follows the package's title and a colon.
func (r *Report) Answer(p *Package) string {
	touching := p.Counts[rules.Breaking]
	total := changelog.Plural(p.Total(rules.Breaking), "breaking change")
	switch {
	case touching > 0:
		return changelog.Number(touching) + " of " + total + " " + agree(touching, "touches", "touch") + " this project" + p.qualifier()
	case !p.Used:
		return "no use of this package was found; it has " + total
	case len(r.Gaps) > 0:
		return "no verdict, as not all could be read; the rest is touched by 0 of " + total
	case p.Total(rules.Breaking) == 0:
		return "no breaking changes in the SDK"
	}
	return "0 of " + total + " touch this project"
}

// qualifier says how many of the breaking entries are only possible, and how many are accepted.
func (p *Package) qualifier() string {
	possible := 0
	for _, item := range p.Items {
		if item.Severity == rules.Breaking && !item.IsCertain() {
			possible++
		}
	}
	words := ""
	if possible > 0 {
		words += ", " + changelog.Number(possible) + " of them possibly"
	}
	if accepted := p.Accepted()[rules.Breaking]; accepted > 0 {
		words += "; " + changelog.Number(accepted) + " accepted"
	}
	return words
}

// WarningsAnswer introduces the warnings that touch the project.
func (p *Package) WarningsAnswer() string {
	touching := p.Counts[rules.Warning]
	return changelog.Number(touching) + " of " + changelog.Plural(p.Total(rules.Warning), "warning") + " " + agree(touching, "touches", "touch") + " it"
}

// Rest is the one line for all that does not touch the project. It is empty if there is nothing.
func (p *Package) Rest() string {
	parts := p.Elsewhere.Parts()
	if parts == nil {
		return ""
	}
	return "Elsewhere: " + changelog.Enumerate(parts, len(parts), func(part string) string { return part }) + "."
}

// Command returns the command that lists all of the upgrade's changes.
func (p *Package) Command() string {
	return "gen diff " + p.Package + " " + p.Base.Version + " " + p.Version
}

func agree(count int, one, many string) string {
	if count == 1 {
		return one
	}
	return many
}
