// Package textdiff compares two texts. [Lines] finds the edits that turn one into the other,
// [AppendHunks] prints them as unified hunks, and [Words] compares prose.
//
// One matcher serves all sizes: a long text is matched first in blocks of lines, and only the
// stretches between equal blocks are matched line by line. Its cost is linear in the input and
// limited by counting steps, so the result never depends on the machine. Texts need not be UTF-8.
package textdiff

import (
	"strings"
	"sync"
)

// A Range is a run of whole lines, possibly none.
type Range struct {
	Start, End  int // byte offsets
	Line, Count int // how many lines come before Start, and how many lie between Start and End
}

// An Edit replaces a range of the old text with a range of the new.
type Edit struct{ Old, New Range }

const (
	// blockwiseSize is the size in bytes from which matching blocks first saves time.
	blockwiseSize = 32 << 10
	// maxLines bounds memory: a stretch this long without one equal block is replaced whole.
	maxLines = 2 << 20
)

// A differ holds the buffers of one comparison, to be used again by the next.
type differ struct {
	before, after string
	edits         []Edit
	ids           interner
	matcher       matcher
	lines, blocks [2]tokens
}

var differs = sync.Pool{New: func() any { return new(differ) }}

func newDiffer() *differ {
	d := differs.Get().(*differ)
	d.edits = d.edits[:0]
	d.matcher.steps = 0
	return d
}

// Lines returns the edits that turn before into after, in order and with at least one equal line
// between any two. A line includes its ending, so a change of ending is a change of the line.
func Lines(before, after string) []Edit {
	d := newDiffer()
	defer differs.Put(d)
	d.before, d.after = before, after

	whole := d.trim(Edit{Old: Range{End: len(before)}, New: Range{End: len(after)}})
	gaps := []Edit{whole}
	if min(whole.Old.size(), whole.New.size()) >= blockwiseSize {
		gaps = d.betweenEqualBlocks(whole)
	}
	for _, gap := range gaps {
		d.matchLines(d.counted(d.trim(gap)))
	}
	edits := make([]Edit, 0, len(d.edits))
	for _, e := range slide(before, after, d.edits) {
		// Where the search was cut short, sliding may have brought equal lines together.
		if trimmed := d.trim(e); trimmed.Old.size() != e.Old.size() {
			e = d.counted(trimmed)
		}
		if e.Old.Count+e.New.Count > 0 {
			edits = append(edits, e)
		}
	}
	d.before, d.after = "", ""
	return edits
}

// trim narrows e by the whole lines that both sides start or end with. It leaves Count unset.
func (d *differ) trim(e Edit) Edit {
	a, b := e.Old.of(d.before), e.New.of(d.after)
	head := lineStart(a, commonPrefix(a, b))
	lines := strings.Count(a[:head], "\n")
	a, b = a[head:], b[head:]

	tail := commonSuffix(a, b)
	if !startsLine(a, len(a)-tail) || !startsLine(b, len(b)-tail) {
		tail = len(a) - lineEnd(a, len(a)-tail)
	}
	return Edit{
		Old: Range{Start: e.Old.Start + head, End: e.Old.End - tail, Line: e.Old.Line + lines},
		New: Range{Start: e.New.Start + head, End: e.New.End - tail, Line: e.New.Line + lines},
	}
}

func (d *differ) counted(e Edit) Edit {
	e.Old.Count, e.New.Count = CountLines(e.Old.of(d.before)), CountLines(e.New.of(d.after))
	return e
}

// matchLines appends the edits within gap.
func (d *differ) matchLines(gap Edit) {
	total := gap.Old.Count + gap.New.Count
	switch {
	case total == 0:
		return
	// After trimming, a single line on each side cannot be the same line.
	case gap.Old.Count == 0, gap.New.Count == 0, total == 2, total > maxLines:
		d.edits = append(d.edits, gap)
		return
	}
	d.ids.reset(total)
	a, b := &d.lines[0], &d.lines[1]
	a.cutLines(d.before, gap.Old, &d.ids)
	b.cutLines(d.after, gap.New, &d.ids)
	for _, c := range d.matcher.changes(a.ids, b.ids, d.ids.count()) {
		d.edits = append(d.edits, Edit{a.span(c.a0, c.a1), b.span(c.b0, c.b1)})
	}
}

// betweenEqualBlocks returns the parts of whole that are left to match line by line.
func (d *differ) betweenEqualBlocks(whole Edit) []Edit {
	d.ids.reset((whole.Old.size() + whole.New.size()) / 1024)
	a, b := &d.blocks[0], &d.blocks[1]
	a.cutBlocks(d.before, whole.Old, &d.ids)
	b.cutBlocks(d.after, whole.New, &d.ids)
	var gaps []Edit
	for _, c := range d.matcher.changes(a.ids, b.ids, d.ids.count()) {
		gap := Edit{a.span(c.a0, c.a1), b.span(c.b0, c.b1)}
		for len(gaps) > 0 && doubtful(gaps[len(gaps)-1], gap) {
			gap = join(gaps[len(gaps)-1], gap)
			gaps = gaps[:len(gaps)-1]
		}
		gaps = append(gaps, gap)
	}
	return gaps
}

// doubtful reports whether the equal lines between two gaps are fewer than the lines they might keep
// from matching. Such blocks may be a copy or a move, so the decision is left to the lines.
func doubtful(first, second Edit) bool {
	apart := min(first.Old.Count, first.New.Count) + min(second.Old.Count, second.New.Count)
	together := min(first.Old.Count+second.Old.Count, first.New.Count+second.New.Count)
	return together-apart > linesBetween(first, second)
}

func linesBetween(first, second Edit) int { return second.Old.Line - first.Old.Line - first.Old.Count }

// join returns the edit that covers both edits and the lines between them.
func join(first, second Edit) Edit {
	return Edit{first.Old.through(second.Old), first.New.through(second.New)}
}

func (r Range) through(last Range) Range {
	return Range{r.Start, last.End, r.Line, last.Line + last.Count - r.Line}
}

func (r Range) of(text string) string { return text[r.Start:r.End] }

func (r Range) size() int { return r.End - r.Start }
