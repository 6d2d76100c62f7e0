package rules

import (
	"cmp"
	"slices"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
)

// A Change is a fact, graded.
type Change struct {
	*apidiff.Delta
	apidiff.Fact
	Rule     *Rule
	Severity Severity
}

// Grade grades each fact of a delta.
func Grade(d *apidiff.Delta) []Change {
	facts := d.Facts()
	changes := make([]Change, len(facts))
	for i, fact := range facts {
		rule := ruleFor(d, fact.Verb)
		changes[i] = Change{d, fact, rule, rule.Severity}
	}
	return changes
}

// Changes grades deltas that are in order of subject and path. What several members of a union
// show at one path is one change.
func Changes(deltas []apidiff.Delta) []Change {
	changes := make([]Change, 0, len(deltas)+len(deltas)/8)
	start := 0 // of the changes at the current path and side
	for i := range deltas {
		d := &deltas[i]
		if i > 0 && (d.Path != deltas[i-1].Path || d.ID != deltas[i-1].ID || d.Side != deltas[i-1].Side) {
			start = len(changes)
		}
		for _, c := range Grade(d) {
			if !slices.ContainsFunc(changes[start:], func(other Change) bool { return other.Fact == c.Fact && other.Rule == c.Rule }) {
				changes = append(changes, c)
			}
		}
	}
	return changes
}

// Proof returns the line of a file diff that shows the change. Its file is empty if there is none.
func (c *Change) Proof() apidiff.Location {
	switch {
	case c.OnlyInCode():
		return cmp.Or(c.InCode, c.At)
	case c.Verb == apidiff.Deprecated || c.Verb == apidiff.Undeprecated || c.Verb == apidiff.OverloadDeprecated:
		return cmp.Or(c.OnTag, c.At)
	case c.Verb == apidiff.DocsChanged || c.Source == api.FromDocs:
		return cmp.Or(c.InDocs, c.At)
	}
	return c.At
}
