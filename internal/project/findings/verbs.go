package findings

import (
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/rules"
)

// These say which kinds of change touch which kinds of use.

// touchesReader reports whether a change to a property touches a program that reads or calls it.
func touchesReader(c *rules.Change) bool {
	switch c.Verb {
	case apidiff.Removed, apidiff.Deprecated, apidiff.KindChanged, apidiff.ValueChanged:
		return true
	case apidiff.TypeChanged, apidiff.WrapperChanged, apidiff.NowOptional, apidiff.NowSecret, apidiff.NoLongerSecret:
		return c.Side != api.Input
	}
	return false
}

// touchesSetter reports whether a change to a property may touch a program that sets it. For a
// change of type, that still depends on the value.
func touchesSetter(c *rules.Change) bool {
	switch c.Verb {
	case apidiff.Removed, apidiff.Deprecated:
		return true
	case apidiff.TypeChanged, apidiff.WrapperChanged, apidiff.NowSecret, apidiff.NoLongerSecret, apidiff.NowReplaces:
		return c.Side == api.Input
	}
	return false
}

// touchesOmitter reports whether a change to a property touches a program that leaves it out.
func touchesOmitter(c *rules.Change) bool {
	isAboutAbsence := c.Verb == apidiff.Added || c.Verb == apidiff.NowRequired || c.Verb == apidiff.DefaultChanged
	return isAboutAbsence && c.Side == api.Input && !isTypeParameter(api.Leaf(c.Path))
}

// isTypeParameter reports whether a segment of a path is one such as <T>.
func isTypeParameter(segment string) bool { return strings.HasPrefix(segment, "<") }

// isOfSubject reports whether a change is to a subject itself, and to nothing inside it.
func isOfSubject(c *rules.Change) bool { return c.Path == "" && c.Side == "" }

func isOfToken(c *rules.Change) bool {
	return c.Verb == apidiff.TokenChanged || c.Verb == apidiff.AliasRemoved
}

func isRemoval(c *rules.Change) bool { return c.Verb == apidiff.Removed }

// keep returns the changes for which a test holds, or nil.
func keep(changes []*rules.Change, test func(*rules.Change) bool) (kept []*rules.Change) {
	for _, c := range changes {
		if test(c) {
			kept = append(kept, c)
		}
	}
	return kept
}
