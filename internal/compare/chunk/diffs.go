package chunk

import (
	"bytes"
	"fmt"
	"slices"
	"unicode/utf8"

	"sdklog/internal/compare/filediff"
)

// maxLine is the most bytes shown of a line in a diff. It leaves whole the longest paragraphs of
// documentation, and cuts minified code.
const maxLine = 4000

// Diffs packs the hunks of each diff under its path, in the order given. A file without hunks has no
// entry in where. A very long line is cut, and followed by the note `\ N more bytes not shown`.
func Diffs(diffs []*filediff.Diff) (chunks []Chunk, where map[string]string) {
	p := newPacker()
	for _, d := range diffs {
		if p.text = d.AppendHunks(p.text[:0]); len(p.text) > 0 {
			p.add(d.Path, cutLongLines(p.text))
		}
	}
	return p.finish()
}

// cutLongLines returns hunks itself if no line is too long.
func cutLongLines(hunks []byte) []byte {
	var cut []byte
	copied := 0
	for at := 0; len(hunks)-at > maxLine; {
		// Any newline in reach clears all the lines before it at once.
		if i := bytes.LastIndexByte(hunks[at:at+maxLine+1], '\n'); i >= 0 {
			at += i + 1
			continue
		}
		keep := at + maxLine
		for keep > at+maxLine-utf8.UTFMax && !utf8.RuneStart(hunks[keep]) {
			keep--
		}
		cut = slices.Grow(cut, len(hunks)-copied)
		rest := bytes.IndexByte(hunks[keep:], '\n')
		cut = fmt.Appendf(append(cut, hunks[copied:keep]...), "\n\\ %d more bytes not shown", rest)
		at, copied = keep+rest+1, keep+rest
	}
	if cut == nil {
		return hunks
	}
	return append(cut, hunks[copied:]...)
}
