package textdiff

import "strings"

// CountLines returns the number of lines in text. The last needs no newline.
func CountLines(text string) int {
	n := strings.Count(text, "\n")
	if !startsLine(text, len(text)) {
		n++
	}
	return n
}

func startsLine(text string, at int) bool { return at == 0 || text[at-1] == '\n' }

// lineStart returns the offset after the last newline before at.
func lineStart(text string, at int) int { return strings.LastIndexByte(text[:at], '\n') + 1 }

// lineEnd returns the offset after the first newline from at on, or the end of the text.
func lineEnd(text string, at int) int {
	if i := strings.IndexByte(text[at:], '\n'); i >= 0 {
		return at + i + 1
	}
	return len(text)
}

func lineAt(text string, at int) string { return text[at:lineEnd(text, at)] }

// lineBefore returns the line that ends at the offset, which is empty at the start of the text.
func lineBefore(text string, at int) string { return text[lineStart(text, max(at-1, 0)):at] }

// commonPrefix compares in strides, because == on strings uses the processor's widest loads.
func commonPrefix(a, b string) int {
	n := 0
	limit := min(len(a), len(b))
	for stride := 512; stride > 0; stride /= 8 {
		for n+stride <= limit && a[n:n+stride] == b[n:n+stride] {
			n += stride
		}
	}
	return n
}

func commonSuffix(a, b string) int {
	n := 0
	limit := min(len(a), len(b))
	for stride := 512; stride > 0; stride /= 8 {
		for n+stride <= limit && a[len(a)-n-stride:len(a)-n] == b[len(b)-n-stride:len(b)-n] {
			n += stride
		}
	}
	return n
}

// maxIndent bounds the work spent on measuring indentation. Deeper lines count as this deep.
const maxIndent = 40

// indentation returns how many blanks the line starts with, and what follows them.
// That is empty for a blank line.
func indentation(line string) (int, string) {
	n := 0
	for n < min(len(line), maxIndent) && (line[n] == ' ' || line[n] == '\t') {
		n++
	}
	return n, strings.TrimSuffix(strings.TrimSuffix(line[n:], "\n"), "\r")
}
