// Package match finds the subjects that a person or a stack names, however the name is spelt.
// assets/lib/match.ts holds the same rules for the browser, and testdata/cases.json tests both.
package match

import (
	"slices"
	"strings"

	"github.com/ryanuber/go-glob"

	"sdklog/internal/api"
)

// A Subject is what the matcher needs to know of a resource, a function or any other subject.
type Subject struct {
	api.ID
	Token   string   `json:"token"`
	Aliases []string `json:"aliases"` // former tokens
}

// An Index finds the subjects of one package.
type Index struct {
	pkg        string
	bySpelling map[string][]api.ID
	byToken    map[string][]api.ID
	byAlias    map[string][]api.ID
	apiGroups  map[string]bool // of Kubernetes, which the package has classes for
}

// NewIndex indexes the subjects of the npm package pkg. A subject may be listed once per version.
func NewIndex(pkg string, subjects []Subject) *Index {
	ix := &Index{
		pkg:        pkg,
		bySpelling: map[string][]api.ID{},
		byToken:    map[string][]api.ID{},
		byAlias:    map[string][]api.ID{},
		apiGroups:  map[string]bool{},
	}
	for _, s := range subjects {
		for _, spelling := range Spellings(s) {
			ix.bySpelling[spelling] = append(ix.bySpelling[spelling], s.ID)
		}
		if s.Token != "" {
			ix.byToken[s.Token] = append(ix.byToken[s.Token], s.ID)
		}
		for _, alias := range s.Aliases {
			ix.byAlias[alias] = append(ix.byAlias[alias], s.ID)
		}
		if group := apiGroup(s.Token); group != "" {
			ix.apiGroups[group] = true
		}
	}
	return ix
}

// Select returns the subjects that a selector names, in order. A selector is a name or a token as
// any language spells it, in which * stands for anything.
func (ix *Index) Select(selector string) []api.ID {
	var found []api.ID
	for _, reading := range Readings(ix.pkg, selector) {
		if !strings.Contains(reading, "*") {
			found = append(found, ix.bySpelling[reading]...)
			continue
		}
		for spelling, ids := range ix.bySpelling {
			if glob.Glob(reading, spelling) {
				found = append(found, ids...)
			}
		}
	}
	if len(found) == 0 {
		return ix.ByType(strings.TrimSpace(selector))
	}
	return sorted(found)
}

// ByType returns the subjects behind the type of a resource in a stack, in order.
func (ix *Index) ByType(token string) []api.ID {
	if ids := ix.byToken[token]; ids != nil {
		return sorted(ids)
	}
	// A stack keeps a resource under its former token until the next update.
	if ids := ix.byAlias[token]; ids != nil {
		return sorted(ids)
	}
	// Kubernetes registers a custom resource under its own API group, which always has a dot:
	// kubernetes:cert-manager.io/v1:Certificate. The SDK never spells that token.
	group := apiGroup(token)
	if !strings.Contains(group, ".") || ix.apiGroups[group] {
		return nil
	}
	class := "apiextensions.CustomResource"
	if strings.HasSuffix(token, "Patch") {
		// A patch is registered as its kind plus Patch, but a kind itself may end so too.
		return sorted(slices.Concat(ix.bySpelling[Fold(class)], ix.bySpelling[Fold(class+"Patch")]))
	}
	return sorted(ix.bySpelling[Fold(class)])
}

// apiGroup returns "apps" for kubernetes:apps/v1:Deployment, and "" for another provider's token.
func apiGroup(token string) string {
	rest, ok := strings.CutPrefix(token, "kubernetes:")
	if !ok {
		return ""
	}
	group, _, _ := strings.Cut(rest, "/")
	return group
}

func sorted(ids []api.ID) []api.ID {
	return slices.Compact(slices.SortedFunc(slices.Values(ids), api.ID.Compare))
}
