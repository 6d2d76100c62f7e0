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
const Analyser = "20"

// A Diff is what changed between two versions.
type Diff struct {
	Deltas   []apidiff.Delta
	Files    []File        // by path
	Problems []api.Problem // of either version
	NoAPI    bool          // neither version has declarations that export anything
	Dialect  api.Dialect
}

// A File is one changed file.
type File struct {
	Path           string
	Status         filediff.Status
	Added, Removed int
	Binary         bool
	Class          Class
	Subject        api.ID // the one subject that it declares or implements, if there is such a one
	Chunk          string // where Pack put its hunks
}

// Compare compares two versions. It also returns the line diff of each of the Files.
func Compare(old, now *reader.Version) (*Diff, []*filediff.Diff) {
	var lines []*filediff.Diff
	var wg sync.WaitGroup
	wg.Go(func() { lines = filediff.Compare(old.Tree, now.Tree) })
	comparison := apidiff.Compare(old.API, now.API)
	wg.Wait()

	d := &Diff{Deltas: comparison.Deltas, Files: classify(old, now, comparison, lines), Dialect: cmp.Or(now.API.Dialect, old.API.Dialect)}
	newLocator(old, now, lines).locateAll(d.Deltas)
	d.NoAPI = len(old.API.Subjects)+len(now.API.Subjects) == 0
	d.Problems = slices.Clone(now.API.Problems)
	for _, p := range old.API.Problems {
		if old.Tree.File(p.File) != nil && !sameText(old, now, p.File) {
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

// Pack compresses the hunks of all but source maps and bundled dependencies, and notes where each went. The files that
// matter come first, so that a reader seldom loads a second chunk.
func (d *Diff) Pack(lines []*filediff.Diff) []chunk.Chunk {
	var shown []*filediff.Diff
	for _, class := range Classes {
		for i, f := range d.Files {
			if f.Class == class && class != Map && !isBundled(f.Path) {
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
