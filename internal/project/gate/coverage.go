package gate

import (
	"path"
	"slices"

	"sdklog/internal/api"
	"sdklog/internal/reader"
	"sdklog/internal/reader/manifest"
	"sdklog/internal/source/tarball"
)

// Coverage is what a comparison could not see. It is small, so that it can be cached beside the diff.
type Coverage struct {
	// Blind are the problems behind which a break may hide. They include Lost.
	Blind []api.Problem
	// Lost are those that show only with both versions at hand, so that no reader has reported them.
	Lost []api.Problem
	// Hollow is set if the new version has no resources or functions, although the old one has.
	Hollow bool
}

// everything is the Module of a problem that concerns every subject.
const everything = "."

// CoverageOf finds what the comparison of two versions cannot see.
func CoverageOf(old, now *reader.Version) Coverage {
	c := Coverage{Lost: lost(old, now), Hollow: old.API.IsSDK() && !now.API.IsSDK()}
	c.Blind = slices.Clone(c.Lost)

	// A dangling name hides nothing that a program relied on if it dangled in the old version too, or if it
	// is an export that the old version did not have.
	type identity struct{ file, message string }
	known := map[identity]bool{}
	for _, p := range old.API.Problems {
		known[identity{p.File, p.Message}] = true
	}
	listed := map[string]bool{}
	for _, p := range now.API.Problems {
		isNewExport := p.Module != "" && !slices.ContainsFunc(old.API.Subjects, p.MayHide)
		isHarmless := p.Dangling && (known[identity{p.File, p.Message}] || isNewExport)
		if !isHarmless {
			c.Blind = append(c.Blind, p)
			listed[p.File] = true
		}
	}
	for _, p := range old.API.Problems {
		if !p.Dangling && !listed[p.File] {
			p.Message += " (in the earlier version)"
			c.Blind = append(c.Blind, p)
		}
	}
	return c
}

// lost returns the problems that show only with both versions at hand.
func lost(old, now *reader.Version) []api.Problem {
	whole := func(message string) []api.Problem {
		return []api.Problem{{File: api.ManifestID.Name, Line: 1, Message: message, Module: everything}}
	}
	switch {
	case len(old.API.Subjects) == 0 && len(now.API.Subjects) == 0:
		return whole("neither version has .d.ts files with an API in them")
	case len(old.API.Subjects) == 0:
		return whole("the earlier version has no .d.ts files with an API in them")
	case hasScripts(old.Tree) && !hasScripts(now.Tree):
		return whole("the new version has no .js files at all")
	case hasMainScript(old.Tree) && !hasMainScript(now.Tree):
		return whole("the new version lacks the .js file of its main entry")
	}
	// The script holds a resource's token, defaults and secrets, so the loss of one is the loss of all.
	var problems []api.Problem
	for _, s := range now.API.Subjects {
		was := old.API.Subject(s.Name)
		if s.Kind == api.Resource && s.Token == "" && was != nil && was.Token != "" {
			problems = append(problems, api.Problem{File: s.File, Line: 1, Message: "the .js file of " + s.Name + " is missing, or no longer shows its token"})
		}
	}
	return problems
}

func hasScripts(tree *tarball.Tree) bool {
	return slices.ContainsFunc(tree.Files, isScript)
}

func isScript(f *tarball.File) bool {
	return f != nil && slices.Contains([]string{".js", ".cjs", ".mjs"}, path.Ext(f.Path))
}

// hasMainScript reports whether importing the package would find a file to run.
func hasMainScript(tree *tarball.Tree) bool {
	m, _ := manifest.Parse(tree.File(manifest.Path)) // the reader has reported any problem
	for _, target := range m.Entries()[0].Targets {
		for _, suffix := range []string{"", ".js", "/index.js"} {
			if isScript(tree.File(path.Clean(target + suffix))) {
				return true
			}
		}
	}
	return false
}
