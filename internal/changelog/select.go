package changelog

import (
	"regexp"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/compare/release"
)

// A Selection is the subjects that a reader uses.
type Selection struct {
	Globs  []string // names or tokens, in which * stands for anything and case does not matter
	Tokens map[string]bool
}

// Choose returns the selected subjects of either version.
func (s Selection) Choose(old, now *api.Package) map[api.ID]bool {
	var patterns []*regexp.Regexp
	for _, glob := range s.Globs {
		quoted := regexp.QuoteMeta(strings.ToValidUTF8(glob, ""))
		patterns = append(patterns, regexp.MustCompile("(?is)^"+strings.ReplaceAll(quoted, `\*`, ".*")+"$"))
	}
	matches := func(name string) bool {
		return name != "" && (s.Tokens[name] || slices.ContainsFunc(patterns, func(p *regexp.Regexp) bool { return p.MatchString(name) }))
	}
	chosen, current := map[api.ID]bool{}, map[string]bool{}
	for _, subject := range old.Subjects {
		current[subject.Token] = true
	}
	// A stack may still hold a resource under a former token.
	former := func(alias string) bool { return s.Tokens[alias] && !current[alias] }
	for _, subject := range slices.Concat(old.Subjects, now.Subjects, []*api.Subject{{ID: apidiff.ManifestID}}) {
		if matches(subject.Name) || matches(subject.Token) || slices.ContainsFunc(subject.Aliases, former) {
			chosen[subject.ID] = true
		}
	}
	return chosen
}

// Narrow returns the part of a diff that concerns the selection: its subjects under their old and
// new names, their methods, the enums that they use, and their files.
func (s Selection) Narrow(diff *release.Diff, old, now *api.Package) *release.Diff {
	chosen := s.Choose(old, now)
	isChosen := func(id api.ID) bool { return chosen[id] || chosen[id.Owner()] }
	narrowed := &release.Diff{Problems: diff.Problems, NoAPI: diff.NoAPI}
	proofs := map[string]bool{}
	for _, d := range diff.Deltas {
		partner := api.ID{Kind: d.Kind}
		if d.Path == "" {
			partner.Name = d.Successor + d.Predecessor
		}
		if isChosen(d.ID) || chosen[partner] && (d.Became != nil || d.Old == nil) || slices.ContainsFunc(d.UsedBy, isChosen) {
			narrowed.Deltas = append(narrowed.Deltas, d)
			for _, shown := range append([]apidiff.Delta{d}, d.Inside...) {
				proofs[shown.At.File], proofs[shown.InCode.File] = true, true
			}
		}
	}
	for _, f := range diff.Files {
		if chosen[f.Subject] || proofs[f.Path] {
			narrowed.Files = append(narrowed.Files, f)
		}
	}
	return narrowed
}
