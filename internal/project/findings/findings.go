// Package findings joins what a project uses with what an upgrade changes.
//
// Each use is followed through the old version's API, since that is what the program was written
// for. A change is tied to the property that it concerns, and not to its path, so it is found by
// whichever way the program reaches a shared type.
package findings

import (
	"cmp"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/project/program"
	"sdklog/internal/project/stack"
	"sdklog/internal/project/uses"
	"sdklog/internal/rules"
)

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
	Unlisted  bool            // the diff has no entry for it, as it is the loss of a name that few programs write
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

// CompareUses puts lines in order, and then the resources that have none. Of two at one place, the surer is first.
func CompareUses(a, b Use) int {
	if (a.File == "") != (b.File == "") {
		return strings.Compare(b.File, a.File)
	}
	return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, strings.Compare(a.URN, b.URN), int(b.Certainty-a.Certainty))
}

// SameUse reports whether two uses are at one place.
func SameUse(a, b Use) bool { return a.Place == b.Place && a.URN == b.URN }
