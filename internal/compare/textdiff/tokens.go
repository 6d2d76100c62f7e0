package textdiff

import (
	"hash/maphash"
	"math/bits"
	"slices"
)

// tokens is a stretch of text cut into pieces. Equal pieces have equal ids.
type tokens struct {
	ids    []int32
	starts []position // of each piece, and then of the end
}

type position struct{ offset, line int }

// span returns the lines of the pieces from i up to j.
func (t *tokens) span(i, j int) Range {
	from, to := t.starts[i], t.starts[j]
	return Range{from.offset, to.offset, from.line, to.line - from.line}
}

func (t *tokens) cutLines(text string, r Range, ids *interner) {
	t.cut(text, r, ids, func(rest string) (int, int) { return lineEnd(rest, 0), 1 })
}

func (t *tokens) cutBlocks(text string, r Range, ids *interner) {
	t.cut(text, r, ids, firstBlock)
}

// cut fills t with the pieces of r, whose size in bytes and lines first gives.
func (t *tokens) cut(text string, r Range, ids *interner, first func(rest string) (size, lines int)) {
	at := position{r.Start, r.Line}
	t.ids = t.ids[:0]
	t.starts = append(t.starts[:0], at)
	for at.offset < r.End {
		size, lines := first(text[at.offset:r.End])
		t.ids = append(t.ids, ids.id(text[at.offset:at.offset+size]))
		at = position{at.offset + size, at.line + lines}
		t.starts = append(t.starts, at)
	}
}

// firstBlock ends a block where the lengths of the last four lines hash to a chosen value, about
// once in 32 tries. Both texts are therefore cut at the same places again soon after a difference.
func firstBlock(text string) (size, lines int) {
	const minLines, maxLines = 16, 256 // a shorter block is too often equal by chance
	var lengths uint32
	for size < len(text) && lines < maxLines {
		end := lineEnd(text, size)
		lengths = lengths<<8 | uint32(uint8(end-size))
		size = end
		lines++
		if lines >= minLines && lengths*0x9e3779b1>>27 == 0 {
			break
		}
	}
	return size, lines
}

// An interner numbers strings in the order first seen. Unlike a map, it can be emptied and reused
// at a cost that follows the next input rather than the largest so far.
type interner struct {
	slots  []slot // open addressing; the length is a power of two
	values []string
}

type slot struct {
	hash uint32
	next int32 // the id plus one, so that zero means free
}

// The seed is random so that no input can be made to collide. Ids do not depend on it.
var seed = maphash.MakeSeed()

func (in *interner) reset(expected int) {
	clear(in.values)
	in.slots = zeroed(in.slots, 2<<bits.Len(uint(expected)))
	in.values = in.values[:0]
}

func (in *interner) count() int { return len(in.values) }

func (in *interner) id(s string) int32 {
	if 2*len(in.values) >= len(in.slots) {
		values := slices.Clone(in.values)
		in.reset(2 * len(values))
		for _, v := range values {
			in.id(v)
		}
	}
	hash := uint32(maphash.String(seed, s))
	mask := uint32(len(in.slots) - 1)
	for i := hash; ; i++ {
		switch at := &in.slots[i&mask]; {
		case at.next == 0:
			in.values = append(in.values, s)
			*at = slot{hash, int32(len(in.values))}
			return at.next - 1
		case at.hash == hash && in.values[at.next-1] == s:
			return at.next - 1
		}
	}
}

// zeroed returns n zeros, in the memory of s if they fit.
func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}
