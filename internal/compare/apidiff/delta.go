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
	// Fit says how the type changed. Of an addition or removal it is Unsure if the other version may
	// have the property after all, from another package.
	Fit    Fit
	Aspect Aspect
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
	At      Location // the declaration
	InDocs  Location // the comment, if that changed
	OnTag   Location // the tag, if a deprecation came or went
	InCode  Location // the script, for the facts that only it shows
}

// Origins are the declarations that were compared. Each may be nil.
type Origins struct {
	Home          string // the subject's file
	Before, After api.Origin
	// Parent is the property that leads to them. It is the proof if it now names another type, which itself did not change.
	Parent *Origins
}

// An Aspect is the one thing about a property that a delta is limited to. Most deltas have none.
type Aspect string

// The aspects.
const (
	Overload Aspect = "overload"  // the states are those of the signatures that came, went or were deprecated
	TypeName Aspect = "type name" // their Value is the name of a nested type
	Options  Aspect = "options"   // their Position is that of a function's options
	Arrival  Aspect = "arrival"   // their Value spells a function's result with its wrapper
	Bases    Aspect = "bases"     // their Value lists what the object inherits from
)

// A State is what can change about a subject or property.
type State struct {
	// Of a subject:
	Kind    api.Kind
	Same    string // the usual name, if this is another for it
	Token   string
	Aliases []string // only those that the other state lacks, sorted

	// Of a property:
	Type          *api.Type // detached
	Overloads     []string  // spelt: those that a delta with that aspect is about
	Value         string    // the default in the code, or the value of a field of package.json
	StatedDefault string    // in the docs
	Replaces      api.Source
	Position      int32
	Wrappers      api.Wrappers
	Optional      bool
	Secret        bool
	Static        bool
	Readonly      bool
	Documented    bool

	// Of both:
	Summary      string // of the docs, for an addition
	Deprecation  string
	Deprecated   bool
	Experimental bool
	Internal     bool
	Abstract     bool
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
