package rules

import (
	"regexp"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
)

// A condition narrows a rule to some of the deltas with its scope and verb.
type condition func(*apidiff.Delta) bool

func both(a, b condition) condition {
	return func(d *apidiff.Delta) bool { return a(d) && b(d) }
}

func fits(d *apidiff.Delta) bool       { return d.Fit == apidiff.Fits }
func byAny(d *apidiff.Delta) bool      { return d.Fit == apidiff.ByAny }
func isUnsure(d *apidiff.Delta) bool   { return d.Fit == apidiff.Unsure }
func misfits(d *apidiff.Delta) bool    { return d.Fit == apidiff.Misfits }
func isRequired(d *apidiff.Delta) bool { return !d.New.Optional }
func isAbstract(d *apidiff.Delta) bool { return d.New.Abstract && !d.New.Optional }
func isInternal(d *apidiff.Delta) bool { return d.Old.Internal }
func moves(d *apidiff.Delta) bool      { return d.Old.Position != d.New.Position }
func isCalled(d *apidiff.Delta) bool   { return d.Kind != api.Resource }

// ofClass leaves out an Output, which only its resource sets.
func ofClass(d *apidiff.Delta) bool {
	return d.Kind == api.Class || d.Kind == api.Resource && d.New.Wrappers&api.AsOutput == 0
}

// isAssignable is true of a class's own property that is neither read-only nor a function.
func isAssignable(d *apidiff.Delta) bool {
	return d.Kind == api.Class && api.Parent(d.Path) == "" && !d.Old.Readonly && d.Old.Type.Form != api.Func
}

// opens is true of a list of literals that now admits any other value too.
func opens(d *apidiff.Delta) bool {
	isOpen := func(t *api.Type) bool { return t.Open }
	isOther := func(t *api.Type) bool { return t.Form != api.Literal && !t.Open }
	old, now := d.Old.Type.Members(), d.New.Type.Members()
	return slices.ContainsFunc(now, isOpen) && !slices.ContainsFunc(slices.Concat(old, now), isOther)
}

func aliasesOldToken(d *apidiff.Delta) bool { return slices.Contains(d.New.Aliases, d.Old.Token) }

func under(fields ...string) condition {
	return func(d *apidiff.Delta) bool { return apidiff.Under(d.Path, fields...) }
}

// majorOfRange finds the first major version that a range names; below 1.0, the minor plays that part.
var majorOfRange = regexp.MustCompile(`0\.\d+|\d+`)

func changesMajor(d *apidiff.Delta) bool {
	return apidiff.IsDependency(d.Path) && majorOfRange.FindString(d.Old.Value) != majorOfRange.FindString(d.New.Value)
}

func changesImports(d *apidiff.Delta) bool {
	switch {
	case d.Path == api.OneValue:
		return true
	case d.Path == "exports":
		return d.Old == nil
	case apidiff.Under(d.Path, "exports"):
		// The value lists the module systems that can load the subpath.
		return d.Old != nil && d.New != nil && !strings.Contains(d.New.Value, d.Old.Value)
	}
	return d.Path == "type" && (d.Old != nil && d.Old.Value == "module") != (d.New != nil && d.New.Value == "module")
}

func admitsUndefined(d *apidiff.Delta) bool {
	return d.Path == api.OptionalInputs && strings.Contains(d.New.Value, "undefined")
}
