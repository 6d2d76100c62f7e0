// Package apidiff finds what differs between two APIs, and says how much it matters.
//
// [Compare] gives deltas: the state of a subject or property before and after, with no judgement,
// which is what the cache keeps. [Delta.Changes] names the changes in a delta and grades each by
// the table of [Rules]. Two deltas of one property join into the delta of a longer range, and so
// are graded by the same code.
package apidiff

import (
	"sdklog/internal/api"
	"sdklog/internal/compare/textdiff"
)

// A Delta is one subject or property that differs.
type Delta struct {
	api.ID
	Token  string
	Side   api.Side // empty for a subject itself, an enum's member or a field of package.json
	Path   string
	AlsoAt []string
	// Route is zero if Path is the only way to the property, and otherwise identifies the set of ways.
	Route uint64

	Old, New *State // nil where it does not exist
	// Reshaped is set if the objects inside the new type may not stand in for those in the old.
	Reshaped bool
	Docs     *DocChange

	Successor   string // of a removal: the new name or path
	Evidence    Evidence
	Became      *State   // the successor, unless it was already there
	Inside      []Delta  // how the successor differs
	Predecessor string   // of an addition that is a successor
	UsedBy      []api.ID // of an enum: the subjects that refer to it

	// Home is the subject's file, and Before and After are the declaration on each side. Whoever has
	// the file diffs turns them into At, and InCode for the changes that only the JavaScript shows.
	Home          string
	Before, After Lines
	At, InCode    Location
}

// A State is what can change about a subject or property.
type State struct {
	Type        *api.Type // detached; nil for a subject
	Digest      uint64    // of the objects inside, where the comparison did not descend
	Value       string    // a default, or the value of a field of package.json
	Token       string
	Aliases     []string // only those that the other state lacks, sorted
	Deprecation string
	Summary     string // of the docs, for an addition
	Replaces    Source
	Position    int32
	Optional    bool
	Secret      bool
	Deprecated  bool
	Documented  bool
}

// A Source is where it is said that changing a property replaces the resource.
type Source string

// The sources; the empty one means that nothing says so.
const (
	FromSDK  Source = "sdk"
	FromDocs Source = "docs"
)

// Evidence is why a removal and an addition are taken for a rename.
type Evidence string

// The kinds of evidence.
const (
	ByAlias  Evidence = "alias"
	Inferred Evidence = "inferred"
)

// A DocChange is the words of a comment that changed, with a few around them.
type DocChange struct {
	Spans    []textdiff.Span
	Examples bool // the examples or import notes changed; those are left to the file diff
}

// Lines is a range of lines in a file.
type Lines struct {
	File        string
	First, Last int
}

// A Location is a line of a file's diff.
type Location struct {
	File string `json:"file"`
	Line int    `json:"line,omitempty"`
	Old  bool   `json:"old,omitempty"` // the line is on the old side
}
