package textdiff

import (
	"strconv"
	"strings"
)

const contextLines = 3

// AppendHunks appends the edits that [Lines] found as unified hunks with three lines of context.
// Each header names the declaration that encloses the hunk's first edit, if there is one.
func AppendHunks(buf []byte, before, after string, edits []Edit) []byte {
	scopes := scopeFinder{text: before}
	for len(edits) > 0 {
		n := 1
		for n < len(edits) && linesBetween(edits[n-1], edits[n]) <= 2*contextLines {
			n++
		}
		first, hunk := edits[0], withContext(before, join(edits[0], edits[n-1]))
		buf = appendRange(append(buf, "@@ -"...), hunk.Old)
		buf = appendRange(append(buf, " +"...), hunk.New)
		buf = append(buf, " @@"...)
		changed := first.Old.of(before)
		if changed == "" {
			changed = first.New.of(after)
		}
		if name := scopes.enclosing(first.Old.Start, changed); name != "" {
			buf = append(append(buf, ' '), name...)
		}
		buf = append(buf, '\n')

		at := hunk.Old.Start
		for _, e := range edits[:n] {
			buf = appendLines(buf, ' ', before[at:e.Old.Start])
			buf = appendLines(buf, '-', e.Old.of(before))
			buf = appendLines(buf, '+', e.New.of(after))
			at = e.Old.End
		}
		buf = appendLines(buf, ' ', before[at:hunk.Old.End])
		edits = edits[n:]
	}
	return buf
}

// withContext widens e by the equal lines around it.
func withContext(before string, e Edit) Edit {
	first, last := e, e
	for range contextLines {
		if line := lineBefore(before, first.Old.Start); line != "" {
			first = first.moved(-len(line), -1)
		}
		if line := lineAt(before, last.Old.End); line != "" {
			last = last.moved(len(line), 1)
		}
	}
	return join(first, last)
}

// appendRange writes "7,3", "7" for one line, or "6,0" for none after line 6.
func appendRange(buf []byte, r Range) []byte {
	buf = strconv.AppendInt(buf, int64(r.Line+min(r.Count, 1)), 10)
	if r.Count == 1 {
		return buf
	}
	return strconv.AppendInt(append(buf, ','), int64(r.Count), 10)
}

func appendLines(buf []byte, sign byte, text string) []byte {
	for line := range strings.Lines(text) {
		buf = append(append(buf, sign), line...)
	}
	if !startsLine(text, len(text)) {
		buf = append(buf, "\n\\ No newline at end of file\n"...)
	}
	return buf
}
