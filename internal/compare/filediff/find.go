package filediff

import (
	"sort"
	"strings"

	"sdklog/internal/compare/textdiff"
)

// A Side is one of the two versions of a file.
type Side int

// The sides of a [Diff].
const (
	OldSide Side = iota
	NewSide
)

func (s Side) of(e textdiff.Edit) textdiff.Range {
	if s == OldSide {
		return e.Old
	}
	return e.New
}

// FirstChange returns the first line removed from the old side, or added to the new, among the lines
// from and to inclusive, or 0 if there is none. Lines count from 1.
func (d *Diff) FirstChange(side Side, from, to int) int {
	lines := func(i int) textdiff.Range { return side.of(d.edits[i]) }
	i := sort.Search(len(d.edits), func(i int) bool { return lines(i).Line+lines(i).Count >= from })
	// Only edits within the lines asked for, and that leave this side alone, are stepped over.
	for ; i < len(d.edits) && lines(i).Line < to && from <= to; i++ {
		if lines(i).Count > 0 {
			return max(lines(i).Line+1, from)
		}
	}
	return 0
}

// ChangeWith is [Diff.FirstChange] for a line that holds needle.
func (d *Diff) ChangeWith(side Side, from, to int, needle string) int {
	text := textOf(d.New)
	if side == OldSide {
		text = textOf(d.Old)
	}
	first := sort.Search(len(d.edits), func(i int) bool { return side.of(d.edits[i]).Line+side.of(d.edits[i]).Count >= from })
	for _, edit := range d.edits[first:] {
		changed := side.of(edit)
		number := changed.Line
		for line := range strings.Lines(text[changed.Start:changed.End]) {
			number++
			if number > to {
				return 0
			}
			if number >= from && strings.Contains(line, needle) {
				return number
			}
		}
	}
	return 0
}
