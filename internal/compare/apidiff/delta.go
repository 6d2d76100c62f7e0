// Package apidiff finds what differs between two APIs. It knows no severity.
//
// [Compare] gives deltas: the state of a subject or property before and after, which is what the cache
// keeps. [Delta.Facts] names what happened in one.
package apidiff

import (
	"sdklog/internal/api"
	"sdklog/internal/compare/textdiff"
)

// A Delta is one subject or property that differs.
type Delta struct {
	Place
	Old, New *State // nil where it does not exist
	Docs     *DocChange
	// Reshaped is set if the objects inside the new type may not stand in for those in the old.
	Reshaped bool
	Rename
	Proof
}

// A Place says which subject or property is meant.
type Place struct {
	api.ID
	Token  string
	Side   api.Side // empty for a subject itself, an enum's member or a field of package.json
	Path   string
	AlsoAt []string
	// Route is zero if Path is the only way to the property, and otherwise identifies the set of ways.
	Route  uint64
	UsedBy []api.ID // of an enum: the subjects that refer to it
}

// A Rename joins a removal and what takes its place. Most deltas have none.
type Rename struct {
	Successor   string // of a removal: the new name or path
	Evidence    Evidence
	Became      *State  // the successor, unless it was already there
	Inside      []Delta // how the successor differs
	Predecessor string  // of an addition that is a successor
}

// A Proof is where the files show a delta. The comparer gives the origins. Whoever has the file diffs
// turns them into lines, and drops them.
type Proof struct {
	Origins *Origins
	At      Location
	InCode  Location // for the facts that only the JavaScript shows
}

// Origins are the declarations that were compared. Each may be nil.
type Origins struct {
	Home          string // the subject's file
	Before, After api.Origin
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
	Replaces    api.Source
	Position    int32
	Optional    bool
	Secret      bool
	Deprecated  bool
	Documented  bool
}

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

// A Location is a line of a file's diff.
type Location struct {
	File string `json:"file"`
	Line int    `json:"line,omitempty"`
	Old  bool   `json:"old,omitempty"` // the line is on the old side
}

// Source and its values are those of package api.
type Source = api.Source

// The sources.
const (
	FromSDK  = api.FromSDK
	FromDocs = api.FromDocs
)
