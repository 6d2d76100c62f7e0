// Package rules says how much a fact matters, and in which words it is told. One table, [Table], holds both.
package rules

import (
	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
)

// Severity is how much a change matters; the most serious comes first.
type Severity uint8

// The severities.
const (
	Breaking Severity = iota
	Warning
	Compatible
	Docs
	Severities = 4
)

func (s Severity) String() string { return [...]string{"breaking", "warning", "compatible", "docs"}[s] }

// A Scope is the set of things that a rule speaks of.
type Scope uint8

// The scopes.
const (
	Inputs Scope = 1 << iota
	Outputs
	Subjects // what a public name stands for, itself
	Members  // of an enum
	Fields   // of package.json

	properties = Inputs | Outputs
	documented = properties | Subjects | Members
)

func scopeOf(d *apidiff.Delta) Scope {
	switch {
	case d.Kind == api.Manifest:
		return Fields
	case d.Path == "" && d.Side == "":
		return Subjects
	case d.Side == api.Input:
		return Inputs
	case d.Side == api.Output:
		return Outputs
	}
	return Members
}

// A Rule grades and words one kind of change.
type Rule struct {
	ID       string
	Scope    Scope
	Verb     apidiff.Verb // empty for any
	when     condition    // nil for always
	Severity Severity
	Label    string // follows the name in an entry
	Title    string
	Why      string
}

func ruleFor(d *apidiff.Delta, verb apidiff.Verb) *Rule {
	scope := scopeOf(d)
	for i := range Table {
		if r := &Table[i]; r.Scope&scope != 0 && (r.Verb == verb || r.Verb == "") && (r.when == nil || r.when(d)) {
			return r
		}
	}
	panic("rules: no rule for " + string(verb) + " at " + d.Name + " " + d.Path)
}
