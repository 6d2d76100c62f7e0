// Package findings joins what a project uses with what an upgrade changes.
//
// Each use is followed through the old version's API, since that is what the program was written
// for. A change is tied to the property that it concerns, and not to its path, so it is found by
// whichever way the program reaches a shared type.
package findings

import (
	"cmp"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/project/gate"
	"sdklog/internal/project/program"
	"sdklog/internal/project/stack"
	"sdklog/internal/project/surface"
	"sdklog/internal/project/uses"
	"sdklog/internal/rules"
)

// An Upgrade is all that a check needs to know of two versions. It can be cached.
type Upgrade struct {
	Old, New *surface.Packed
	Deltas   []apidiff.Delta // without changes to docs
	Coverage gate.Coverage
}

// NewUpgrade compares two versions.
func NewUpgrade(old, now *api.Package, coverage gate.Coverage) *Upgrade {
	return &Upgrade{Old: surface.Pack(old), New: surface.Pack(now), Deltas: Deltas(old, now), Coverage: coverage}
}

// Deltas returns what differs between two versions, without docs and without ties to their files.
func Deltas(old, now *api.Package) []apidiff.Delta { return bare(apidiff.Compare(old, now).Deltas) }

func bare(deltas []apidiff.Delta) []apidiff.Delta {
	var kept []apidiff.Delta
	for _, d := range deltas {
		if d.OnlyDocs() {
			continue
		}
		d.Docs = nil
		d.Proof = apidiff.Proof{}
		d.Inside = bare(d.Inside)
		if d.New != nil {
			d.New.Summary = ""
		}
		kept = append(kept, d)
	}
	return kept
}

// A Project is the evidence of what is used.
type Project struct {
	*uses.Found
	Stacks []*stack.Stack
	// DataKeys lists the keys in the project's data files. It is called only if they matter.
	DataKeys func(visit func(key string, at program.Place))
	// HasUnscanned is set if some of the program is in a language that has no scanner.
	HasUnscanned bool
}

// A Finding is a breaking change or a warning that touches the project.
type Finding struct {
	rules.Change
	Certainty stack.Certainty // the greatest of its uses'
	Uses      []Use           // in order
	Unlisted  bool            // the diff has no entry for it: see nested.go
}

// A Use is where a change touches the project: a line, a resource in a stack, or both.
type Use struct {
	program.Place
	URN       string
	Certainty stack.Certainty
}

// A Result is what an upgrade means for a project.
type Result struct {
	Findings   []*Finding     // in the order of Changes
	Changes    []rules.Change // all that are breaking or warnings
	InPrograms bool           // a program that could be read uses the package
	InStacks   bool           // a stack has one of its resources

	// The rest is what keeps the join from being complete.
	Blind        []api.Problem // that may hide a change to what the project uses
	Unmatched    []Unmatched   // calls of what neither version has
	UnknownTypes []string      // of resources in stacks
}

// Unmatched is a name that neither version has.
type Unmatched struct {
	program.Place
	Name string
}

// A joiner holds the state of one join.
type joiner struct {
	Project
	pkg      string
	old, now *version
	changes  *changeIndex

	spots       map[*uses.Chain]*spot
	passed      map[passing]bool
	written     map[string][]program.Place     // by folded name: see keys
	strays      map[uses.Stray][]program.Place // by folded name
	used        map[string]bool                // subjects
	found       map[*rules.Change]*Finding
	enums       map[string]map[string][]string // by resource: see changedEnums
	goneModules []moduleUse
	isImported  bool
	result      *Result
}

// Join finds the changes of an upgrade of the npm package pkg that touch a project.
func Join(pkg string, upgrade *Upgrade, project Project) *Result {
	changes := slices.DeleteFunc(rules.Changes(upgrade.Deltas), func(c rules.Change) bool { return c.Severity > rules.Warning })
	j := &joiner{
		Project: project,
		pkg:     pkg,
		old:     newVersion(upgrade.Old),
		now:     newVersion(upgrade.New),
		spots:   map[*uses.Chain]*spot{},
		passed:  map[passing]bool{},
		enums:   map[string]map[string][]string{},
		used:    map[string]bool{},
		result:  &Result{Changes: changes},
		found:   map[*rules.Change]*Finding{},
	}
	j.changes = newChangeIndex(j.old, changes)

	j.result.InPrograms = j.joinPrograms()
	j.joinGoneModules()
	j.joinStrays()
	j.joinStacks(j.result.InPrograms && !j.HasUnscanned)
	j.result.Findings = j.findings()
	j.result.Blind = j.concerning(upgrade)
	return j.result
}

// concerning returns the problems of the two versions that may hide a change to what the project uses.
func (j *joiner) concerning(upgrade *Upgrade) []api.Problem {
	if len(upgrade.Coverage.Blind) == 0 || !j.isImported && !j.result.InStacks {
		return nil
	}
	selection := gate.NewSelection(gate.Outlines{upgrade.Old.Outline, upgrade.New.Outline})
	for name := range j.used {
		selection.AddNamed(name)
	}
	return selection.Concerning(upgrade.Coverage.Blind)
}

// joinPrograms joins every use, and reports whether a program, and not only a setting, uses the package.
func (j *joiner) joinPrograms() (inPrograms bool) {
	var typed []uses.Use
	for _, use := range j.Uses {
		if startsAtType(use.Chain) {
			typed = append(typed, use)
		} else {
			inPrograms = j.join(use) || inPrograms
		}
	}
	// A type that several resources share is told under one that the project uses, so those come first.
	for _, use := range typed {
		inPrograms = j.join(use) || inPrograms
	}
	return inPrograms
}

func startsAtType(chain *uses.Chain) bool {
	return chain != nil && (chain.Step == program.Instance || startsAtType(chain.Parent))
}

// touch notes that a change touches the project at a place.
func (j *joiner) touch(c *rules.Change, at program.Place, certainty stack.Certainty) {
	j.note(c, Use{Place: at, Certainty: certainty})
}

func (j *joiner) note(c *rules.Change, use Use) {
	if use.Certainty == stack.No {
		return
	}
	finding := j.found[c]
	if finding == nil {
		finding = &Finding{Change: *c}
		j.found[c] = finding
	}
	finding.Certainty = max(finding.Certainty, use.Certainty)
	finding.Uses = append(finding.Uses, use)
}

func (j *joiner) findings() []*Finding {
	var all []*Finding
	for _, c := range j.changes.inOrder() {
		finding := j.found[c]
		if finding == nil {
			continue
		}
		finding.Unlisted = slices.Contains(j.changes.extra, c)
		slices.SortFunc(finding.Uses, CompareUses)
		finding.Uses = slices.CompactFunc(finding.Uses, SameUse)
		all = append(all, finding)
	}
	return all
}

// CompareUses puts lines in order, and then the resources that have none. Of two at one place, the surer is first.
func CompareUses(a, b Use) int {
	if (a.File == "") != (b.File == "") {
		return strings.Compare(b.File, a.File)
	}
	return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, strings.Compare(a.URN, b.URN), int(b.Certainty-a.Certainty))
}

// SameUse reports whether two uses are at one place.
func SameUse(a, b Use) bool { return a.Place == b.Place && a.URN == b.URN }
