// Package release works out everything that is kept about a version or a pair of versions: the
// API's deltas tied to lines of the file diffs, the class of each changed file, and a snapshot of
// what exists. Its results hold no sentence and no severity, and refer to neither SDK.
package release

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/compare/chunk"
	"sdklog/internal/compare/filediff"
	"sdklog/internal/reader"
)

// Analyser is part of the key of every stored result. Raise it when any result for the same
// tarballs changes.
const Analyser = "6"

// A Diff is what changed between two versions.
type Diff struct {
	Deltas   []apidiff.Delta
	Files    []File        // by path
	Problems []api.Problem // of either version
	NoAPI    bool          // neither version has resources or functions
}

// A File is one changed file.
type File struct {
	Path           string
	Status         filediff.Status
	Added, Removed int
	Binary         bool
	Class          Class
	Subject        api.ID // the resource or function that it belongs to, if one
	Chunk          string // where Pack put its hunks
}

// Compare compares two versions. It also returns the line diff of each of the Files.
func Compare(old, now *reader.Version) (*Diff, []*filediff.Diff) {
	var lines []*filediff.Diff
	var wg sync.WaitGroup
	wg.Go(func() { lines = filediff.Compare(old.Tree, now.Tree) })
	comparison := apidiff.Compare(old.API, now.API)
	wg.Wait()

	d := &Diff{Deltas: comparison.Deltas, Files: classify(old, now, comparison, lines)}
	locate(d.Deltas, old, now, lines)
	// Declarations matter only where there is an API to read from them.
	isSDK := old.API.IsSDK() || now.API.IsSDK()
	d.NoAPI = !isSDK
	for _, p := range now.API.Problems {
		if isSDK || p.File == manifest {
			d.Problems = append(d.Problems, p)
		}
	}
	for _, p := range old.API.Problems {
		if (isSDK || p.File == manifest) && old.Tree.File(p.File) != nil && !sameText(old, now, p.File) {
			p.Message += " (in the earlier version)"
			d.Problems = append(d.Problems, p)
		}
	}
	return d, lines
}

func sameText(old, now *reader.Version, path string) bool {
	a, b := old.Tree.File(path), now.Tree.File(path)
	return a != nil && b != nil && a.Text == b.Text
}

// Pack compresses the hunks of all but source maps, and notes where each went. The files that
// matter come first, so that a reader seldom loads a second chunk.
func (d *Diff) Pack(lines []*filediff.Diff) []chunk.Chunk {
	var shown []*filediff.Diff
	for _, class := range Classes {
		for i, f := range d.Files {
			if f.Class == class && class != Map {
				shown = append(shown, lines[i])
			}
		}
	}
	chunks, where := chunk.Diffs(shown)
	for i := range d.Files {
		d.Files[i].Chunk = where[d.Files[i].Path]
	}
	return chunks
}

// Keep returns the line diffs of d's files, out of those of a larger diff.
func (d *Diff) Keep(lines []*filediff.Diff) (kept []*filediff.Diff) {
	for _, f := range d.Files {
		kept = append(kept, findDiff(lines, f.Path))
	}
	return kept
}

func findDiff(lines []*filediff.Diff, path string) *filediff.Diff {
	if i, ok := slices.BinarySearchFunc(lines, path, func(d *filediff.Diff, path string) int { return strings.Compare(d.Path, path) }); ok {
		return lines[i]
	}
	return nil
}

// locate points each delta at the line of a diff that shows it.
func locate(deltas []apidiff.Delta, old, now *reader.Version, lines []*filediff.Diff) {
	for i := range deltas {
		d := &deltas[i]
		locate(d.Inside, old, now, lines)
		if d.Kind == api.Manifest {
			_, key, nested := strings.Cut(d.Path, ".")
			if !nested {
				key = d.Path
			}
			d.At = search(findDiff(lines, manifest), `"`+key+`"`)
			d.Origins = nil
			continue
		}
		home, before, after := d.Origins.Home, linesOf(old, d.Origins.Before), linesOf(now, d.Origins.After)
		d.At = cmp.Or(declaration(lines, after, d, filediff.NewSide), declaration(lines, before, d, filediff.OldSide))
		for _, change := range d.Facts() {
			if change.OnlyInCode() && d.InCode.File == "" {
				d.InCode = search(findDiff(lines, scriptOf(cmp.Or(home, after.File))), needles(d, change)...)
				if d.InCode.Line == 0 && home != after.File {
					d.InCode = cmp.Or(search(findDiff(lines, scriptOf(after.File)), needles(d, change)...), d.InCode)
				}
			}
		}
		// A property may differ because its parent now refers to another type, which did not change.
		if d.At.File == "" {
			for _, path := range []string{home, after.File, before.File} {
				if findDiff(lines, path) != nil {
					d.At.File = path
					break
				}
			}
		}
		d.Origins = nil
	}
}

// declaration returns the changed line within a declaration, or the zero Location.
func declaration(lines []*filediff.Diff, at api.Lines, d *apidiff.Delta, side filediff.Side) apidiff.Location {
	diff := findDiff(lines, at.File)
	if diff == nil {
		return apidiff.Location{}
	}
	// A property's own line says more than the first line of its comment.
	line := 0
	if d.Path != "" {
		line = diff.FirstChange(side, at.Last, at.Last)
	}
	if line = cmp.Or(line, diff.FirstChange(side, at.First, at.Last)); line == 0 {
		return apidiff.Location{}
	}
	return apidiff.Location{File: at.File, Line: line, Old: side == filediff.OldSide}
}

// needles are the texts that mark the line of JavaScript behind a change.
func needles(d *apidiff.Delta, c apidiff.Fact) []string {
	switch {
	case c.Verb == apidiff.TokenChanged:
		return []string{c.Is}
	case d.Path == "":
		return []string{"aliases", "type:"}
	case c.Source == apidiff.FromSDK:
		return []string{"replaceOnChanges"}
	case d.Side == api.Output:
		return []string{"additionalSecretOutputs"}
	}
	return []string{`["` + d.Path + `"] =`, " " + api.Leaf(d.Path) + ": "}
}

// search returns the first changed line that holds a needle, or else just the file.
func search(diff *filediff.Diff, needles ...string) apidiff.Location {
	if diff == nil {
		return apidiff.Location{}
	}
	for _, needle := range needles {
		for _, side := range []filediff.Side{filediff.NewSide, filediff.OldSide} {
			if line := diff.FindChange(side, needle); line > 0 {
				return apidiff.Location{File: diff.Path, Line: line, Old: side == filediff.OldSide}
			}
		}
	}
	return apidiff.Location{File: diff.Path}
}

func linesOf(v *reader.Version, origin api.Origin) api.Lines {
	if origin == nil {
		return api.Lines{}
	}
	return v.API.Locator.Lines(origin)
}
