package markup

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// This file edits Markdown where it stands, so that the rest stays as its author laid it out.

// edits are replacements in a source, by the offset at which they start.
type edits map[int]replacement

type replacement struct {
	stop int
	text string
}

func (e edits) apply(src []byte) []byte {
	var edited []byte
	copied := 0
	for _, start := range slices.Sorted(maps.Keys(e)) {
		if start < copied {
			continue
		}
		edited = append(edited, src[copied:start]...)
		edited = append(edited, e[start].text...)
		copied = e[start].stop
	}
	return append(edited, src[copied:]...)
}

// rewrite replaces some lines with what change makes of their text.
func (e edits) rewrite(lines []text.Segment, src []byte, change func(string) string) {
	if len(lines) == 0 {
		return
	}
	written := textOfLines(lines, src)
	changed := change(written)
	if changed == written {
		return
	}
	last := lines[len(lines)-1]
	stop := last.Start + len(bytes.TrimRight(src[last.Start:last.Stop], "\n"))
	// In a list or a quotation, each line repeats an indent or a ">".
	lineStart := bytes.LastIndexByte(src[:last.Start], '\n') + 1
	margin := string(src[lineStart:last.Start])
	e[lines[0].Start] = replacement{stop, strings.ReplaceAll(changed, "\n", "\n"+margin)}
}

func textOfLines(lines []text.Segment, src []byte) string {
	var written []byte
	for _, line := range lines {
		written = append(written, line.Value(src)...)
	}
	return strings.TrimRight(string(written), "\n")
}

// rawHTML returns the lines of each tag, comment and block of HTML.
func rawHTML(root ast.Node) (pieces [][]text.Segment) {
	for _, n := range collect(root, ast.KindRawHTML, ast.KindHTMLBlock) {
		switch n := n.(type) {
		case *ast.RawHTML:
			pieces = append(pieces, n.Segments.Sliced(0, n.Segments.Len()))
		case *ast.HTMLBlock:
			lines := slices.Clone(n.Lines().Sliced(0, n.Lines().Len()))
			if n.HasClosure() {
				lines = append(lines, n.ClosureLine)
			}
			pieces = append(pieces, lines)
		}
	}
	return pieces
}
