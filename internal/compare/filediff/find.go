package filediff

import (
	"sort"
	"strings"
)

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
