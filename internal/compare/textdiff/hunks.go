package textdiff

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	contextLines = 3

	// MaxLine is the most bytes of a line that readable hunks show whole. It leaves room for the
	// longest paragraphs of documentation. What is longer is minified code or data, of which they
	// show an excerpt that starts a little before the first change.
	MaxLine       = 4000
	excerptSize   = 240
	excerptBefore = 80
)

// AppendHunks appends the edits that [Lines] found as unified hunks with three lines of context.
// Each header names the declaration that encloses the hunk's first edit, if there is one.
func AppendHunks(buf []byte, before, after string, edits []Edit) []byte {
	return appendHunks(buf, before, after, edits, math.MaxInt)
}

// AppendReadableHunks is [AppendHunks] with each line over [MaxLine] cut to an excerpt, and followed
// by the note `\ N more bytes not shown`.
func AppendReadableHunks(buf []byte, before, after string, edits []Edit) []byte {
	return appendHunks(buf, before, after, edits, MaxLine)
}

func appendHunks(buf []byte, before, after string, edits []Edit, maxLine int) []byte {
	scopes := scopeFinder{text: before}
	for len(edits) > 0 {
		n := 1
		for n < len(edits) && linesBetween(edits[n-1], edits[n]) <= 2*contextLines {
			n++
		}
		first := edits[0]
		hunk := withContext(before, join(first, edits[n-1]))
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
			buf = appendLines(buf, ' ', before[at:e.Old.Start], "", maxLine)
			buf = appendLines(buf, '-', e.Old.of(before), e.New.of(after), maxLine)
			buf = appendLines(buf, '+', e.New.of(after), e.Old.of(before), maxLine)
			at = e.Old.End
		}
		buf = appendLines(buf, ' ', before[at:hunk.Old.End], "", maxLine)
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

// appendLines appends each line of text after the sign. The other side of the edit shows where a
// line that is too long has changed.
func appendLines(buf []byte, sign byte, text, other string, maxLine int) []byte {
	for line := range strings.Lines(text) {
		counterpart := lineAt(other, 0)
		other = other[len(counterpart):]
		buf = append(buf, sign)
		if len(line) > maxLine {
			buf = appendExcerpt(buf, line, commonPrefix(line, counterpart))
		} else {
			buf = append(buf, line...)
		}
	}
	if !startsLine(text, len(text)) {
		buf = append(buf, "\n\\ No newline at end of file\n"...)
	}
	return buf
}

func appendExcerpt(buf []byte, line string, change int) []byte {
	text := strings.TrimSuffix(line, "\n")
	start := runeStart(text, max(min(change, len(text))-excerptBefore, 0))
	end := runeStart(text, min(start+excerptSize, len(text)))
	if start > 0 {
		buf = append(buf, "…"...)
	}
	buf = append(buf, text[start:end]...)
	buf = fmt.Appendf(buf, "\n\\ %d more bytes not shown", len(text)-(end-start))
	return append(buf, line[len(text):]...)
}

// runeStart moves an offset back to the start of the character that it falls in.
func runeStart(text string, at int) int {
	for lowest := max(at-utf8.UTFMax+1, 0); at > lowest && at < len(text) && !utf8.RuneStart(text[at]); {
		at--
	}
	return at
}
