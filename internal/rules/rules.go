// Package rules says how much a fact matters, and in which words it is told. One table, [Table], holds both.
package rules

import (
	"slices"
	"strings"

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
	Subjects // a resource, function, method or enum itself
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
	Verb     apidiff.Verb              // empty for any
	when     func(*apidiff.Delta) bool // nil for always
	Severity Severity
	Label    string // follows the name in an entry
	Title    string
	Why      string
}

// Table is the table of rules. The first that fits a change applies.
var Table = []Rule{
	{"input-added-required", Inputs, apidiff.Added, isRequired, Breaking, "added as a required",
		"A required input is added", "Programs that do not set it no longer compile."},
	{"property-added", properties, apidiff.Added, nil, Compatible, "added",
		"An optional input or an output is added", "Existing programs do not mention it."},
	{"subject-added", Subjects, apidiff.Added, nil, Compatible, "added",
		"A resource, function, method or enum is added", "It is one change, whatever it holds."},
	{"member-added", Members, apidiff.Added, nil, Compatible, "added",
		"An enum gains a member", "Existing values stay valid."},

	{"property-removed", properties, apidiff.Removed, nil, Breaking, "removed",
		"An input or output is removed or renamed", "Programs that set or read it no longer compile."},
	{"subject-removed", Subjects, apidiff.Removed, nil, Breaking, "removed",
		"A resource, function, method or enum is removed or renamed", "Programs that use it no longer compile. An alias keeps the deployed resource, but the code must still change."},
	{"member-removed", Members, apidiff.Removed, nil, Breaking, "removed",
		"An enum loses a member", "Programs that use it no longer compile."},

	{"input-now-required", Inputs, apidiff.NowRequired, nil, Breaking, "is now required",
		"An input becomes required", "Programs that leave it out no longer compile."},
	{"output-now-required", Outputs, apidiff.NowRequired, nil, Compatible, "is now always set",
		"An output is always set", "Checks for undefined become needless, not wrong."},
	{"input-now-optional", Inputs, apidiff.NowOptional, nil, Compatible, "is now optional",
		"An input becomes optional", "Programs that set it keep working."},
	{"output-now-optional", Outputs, apidiff.NowOptional, nil, Breaking, "is now optional",
		"An output becomes optional", "Programs that read it must now allow for undefined."},

	{"argument-moved", Inputs, apidiff.TypeChanged, moves, Breaking, "moved",
		"A positional argument changes its place", "Calls now pass their values to other parameters."},
	{"came-back-different", properties | Subjects, apidiff.TypeChanged, (*apidiff.Delta).CameBack, Breaking, "went and came back with another shape",
		"Something is taken away and comes back with another shape", "Only the upgrade page shows this. It cannot tell what differs inside, so it assumes the worst; `gen diff` on the two versions can tell."},
	{"input-widened", Inputs, apidiff.TypeChanged, (*apidiff.Delta).Widens, Compatible, "changed type",
		"An input's type accepts all that it did", "Every value that was valid still is."},
	{"output-any", Outputs, apidiff.TypeChanged, (*apidiff.Delta).InvolvesAny, Warning, "changed type",
		"An output's type changes to or from `any`", "The compiler starts or stops checking its uses, which may reveal or hide mistakes."},
	{"output-narrowed", Outputs, apidiff.TypeChanged, (*apidiff.Delta).Narrows, Compatible, "changed type",
		"An output's type narrows", "Programs already handle every value that it can still have."},
	{"type-changed", properties, apidiff.TypeChanged, nil, Breaking, "changed type",
		"A type changes in any other way", "Values that programs pass or expect no longer fit. Nothing inside the type is reported."},
	{"member-value-changed", Members, apidiff.TypeChanged, nil, Breaking, "changed value",
		"An enum's member changes its value", "The same code now sends another value, and the old one no longer compiles."},

	{"deprecated", documented, apidiff.Deprecated, nil, Warning, "deprecated",
		"Something is deprecated", "It works today and is likely to go. Only a `@deprecated` tag counts, not prose."},
	{"undeprecated", documented, apidiff.Undeprecated, nil, Compatible, "is no longer deprecated",
		"A deprecation is withdrawn", "There is nothing to do."},
	{"now-secret", properties, apidiff.NowSecret, nil, Warning, "is now secret",
		"A property becomes secret", "It is encrypted in the state, and so is everything computed from it, stack outputs included."},
	{"no-longer-secret", properties, apidiff.NoLongerSecret, nil, Warning, "is no longer secret",
		"A property stops being secret", "It may now be shown and stored in plain text."},
	{"default-changed", Inputs, apidiff.DefaultChanged, nil, Warning, "changed default",
		"An input's default changes", "Programs that leave it out now send another value."},
	{"now-replaces", Inputs, apidiff.NowReplaces, nil, Warning, "now replaces the resource",
		"Changing an input now replaces the resource", "An edit that was made in place now deletes and creates. This comes from `replaceOnChanges`, or from the docs if both versions document the input."},
	{"no-longer-replaces", Inputs, apidiff.NoLongerReplaces, nil, Compatible, "no longer replaces the resource",
		"Changing an input no longer replaces the resource", "An edit is now made in place."},

	{"token-changed-with-alias", Subjects, apidiff.TokenChanged, aliasesOldToken, Warning, "changed token, with an alias",
		"A type token changes, with an alias for the old one", "Deployed resources carry over, but their URNs change."},
	{"token-changed", Subjects, apidiff.TokenChanged, nil, Breaking, "changed token",
		"A type token changes without an alias", "Pulumi takes it for another type, and replaces what is deployed."},
	{"alias-added", Subjects, apidiff.AliasAdded, nil, Compatible, "gained an alias",
		"An alias is added", "Resources deployed under that token can now carry over."},
	{"alias-removed", Subjects, apidiff.AliasRemoved, nil, Warning, "lost an alias",
		"An alias is removed", "Resources still deployed under that token no longer carry over."},
	{"docs-changed", documented, apidiff.DocsChanged, nil, Docs, "docs changed",
		"The docs change", "Only words count, not how the lines are wrapped."},

	{"dependency-major", Fields, apidiff.ValueChanged, (*apidiff.Delta).ChangesMajor, Warning, "needs another major version",
		"A dependency moves to another major version", "It may bring breaking changes of its own, or a second copy. Below 1.0 the minor version counts."},
	{"engines", Fields, "", under("engines"), Warning, "",
		"`engines` changes", "The package may no longer install on your version of Node."},
	{"license", Fields, "", under("license", "licenses"), Warning, "",
		"The licence changes", "The terms of use are different."},
	{"install-script", Fields, "", under("scripts.preinstall", "scripts.install", "scripts.postinstall"), Warning, "",
		"An install script changes", "It runs on your machine when the package is installed."},
	{"package-field", Fields, "", nil, Compatible, "",
		"Another field of package.json changes", "The package's own version is no change, wherever it is repeated."},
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

func isRequired(d *apidiff.Delta) bool { return !d.New.Optional }
func moves(d *apidiff.Delta) bool      { return d.Old.Position != d.New.Position }

func aliasesOldToken(d *apidiff.Delta) bool { return slices.Contains(d.New.Aliases, d.Old.Token) }

func under(fields ...string) func(*apidiff.Delta) bool {
	return func(d *apidiff.Delta) bool {
		return slices.ContainsFunc(fields, func(field string) bool { return d.Path == field || strings.HasPrefix(d.Path, field+".") })
	}
}
