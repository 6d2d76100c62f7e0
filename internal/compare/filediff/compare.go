// Package filediff compares the files of two versions of a package. [Compare] lists those that
// differ, with their line counts; text is only made on demand, as hunks or as a patch for git apply.
// Renames are not detected.
package filediff

import (
	"slices"
	"strings"

	"sdklog/internal/compare/textdiff"
	"sdklog/internal/parallel"
	"sdklog/internal/source/tarball"
)

// A Status says what happened to a file.
type Status string

// The statuses, as they are written in JSON.
const (
	Added   Status = "added"
	Changed Status = "changed"
	Deleted Status = "deleted"
)

// A Diff is one file that differs in its content or in being executable.
type Diff struct {
	Path           string
	Status         Status
	Added, Removed int           // lines; zero for a binary file
	Binary         bool          // on either side
	Old, New       *tarball.File // nil when absent

	edits []textdiff.Edit
}

// Compare returns the files that differ, sorted by path. A nil tree has no files.
func Compare(before, after *tarball.Tree) []*Diff {
	var diffs []*Diff
	for _, old := range filesOf(before) {
		if after.File(old.Path) == nil {
			diffs = append(diffs, &Diff{Path: old.Path, Status: Deleted, Old: old})
		}
	}
	for _, now := range filesOf(after) {
		old := before.File(now.Path)
		switch {
		case old == nil:
			diffs = append(diffs, &Diff{Path: now.Path, Status: Added, New: now})
		case old != now && *old != *now:
			diffs = append(diffs, &Diff{Path: now.Path, Status: Changed, Old: old, New: now})
		}
	}
	slices.SortFunc(diffs, func(a, b *Diff) int { return strings.Compare(a.Path, b.Path) })

	parallel.Each(diffs, (*Diff).findEdits)
	return diffs
}

func (d *Diff) findEdits() {
	before, after := textOf(d.Old), textOf(d.New)
	d.Binary = tarball.IsBinary(before) || tarball.IsBinary(after)
	if d.Binary {
		return
	}
	d.edits = textdiff.Lines(before, after)
	for _, e := range d.edits {
		d.Added += e.New.Count
		d.Removed += e.Old.Count
	}
}

// AppendHunks appends the unified hunks, with three lines of context. There are none for a binary
// or empty file, or for a change of mode alone.
func (d *Diff) AppendHunks(buf []byte) []byte {
	return textdiff.AppendHunks(buf, textOf(d.Old), textOf(d.New), d.edits)
}

// AppendReadableHunks is AppendHunks with very long lines cut.
func (d *Diff) AppendReadableHunks(buf []byte) []byte {
	return textdiff.AppendReadableHunks(buf, textOf(d.Old), textOf(d.New), d.edits)
}

func filesOf(t *tarball.Tree) []*tarball.File {
	if t == nil {
		return nil
	}
	return t.Files
}

func textOf(f *tarball.File) string {
	if f == nil {
		return ""
	}
	return f.Text
}
