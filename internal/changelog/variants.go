package changelog

import (
	"regexp"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
)

// Some SDKs repeat a resource for each dated version of its API. compute.v20200601.Disk is then a
// variant of compute.Disk, and is told of on that page.

var datedModule = regexp.MustCompile(`\.v2\d{7}[a-z]*\.`)

// withoutDate puts something else, such as a dot, in the place of a name's dated module.
func withoutDate(name, replacement string) string {
	if !strings.Contains(name, ".v2") { // spares most names the regular expression
		return name
	}
	return datedModule.ReplaceAllLiteralString(name, replacement)
}

// pageName returns the name of the subject whose page tells of id.
func pageName(id api.ID) string { return withoutDate(id.Owner().Name, ".") }

func (e *Entry) isVariant() bool { return pageName(e.ID) != e.Owner().Name }

// variantsName returns a name such as compute.v*.Disk if the fold holds only variants of one subject.
func (f Fold) variantsName() string {
	name := withoutDate(f[0].Name, ".v*.")
	if name == f[0].Name || slices.ContainsFunc(f, func(e *Entry) bool { return withoutDate(e.Name, ".v*.") != name }) {
		return ""
	}
	return name
}

// foldVariants joins the same change at the same path in the variants of one subject.
func foldVariants(entries []*Entry) []Fold {
	folds, _ := group(entries, func(e *Entry) FoldKey {
		key := e.PathKey()
		if e.Verb != apidiff.TypeRenamed {
			key.tail = e.Path
		}
		return key
	})
	return folds
}
