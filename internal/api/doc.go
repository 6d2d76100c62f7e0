package api

import "strings"

// Notes are what the docs say of a subject or property.
type Notes struct {
	Description  Doc
	Examples     Doc    // from the first example, import heading or tag such as @param on
	Deprecation  string // the message, on one line
	Deprecated   bool
	Experimental bool
	Internal     bool // it is exported, but marked as not for programs
}

// A Doc is Markdown, each line of which may have a star in its margin. Almost none differ between two
// versions, so they are compared as they stand in the source, and tidied only to be shown.
type Doc string

// Text returns the text as Markdown.
func (d Doc) Text() string {
	var out strings.Builder
	out.Grow(len(d))
	for line := range strings.Lines(string(d)) {
		line = strings.TrimLeft(line, " \t")
		if !strings.HasPrefix(line, "**") { // some generators give later lines no margin
			line = strings.TrimPrefix(line, "*")
		}
		line = strings.TrimPrefix(line, " ")
		out.WriteString(strings.TrimRight(line, " \t\r\n"))
		out.WriteByte('\n')
	}
	text := strings.TrimSpace(out.String())
	text = strings.ReplaceAll(strings.ReplaceAll(text, "*&#47;", "*/"), `*\/`, "*/")
	return strings.ToValidUTF8(text, "\uFFFD")
}

// Line returns the text on one line.
func (d Doc) Line() string {
	if d == "" {
		return ""
	}
	return strings.Join(strings.Fields(d.Text()), " ")
}

// SameWords reports whether two texts differ in no more than wrapping and the generator's markers.
func (d Doc) SameWords(other Doc) bool {
	for d != other {
		var x, y string
		x, d = d.FirstWord()
		y, other = other.FirstWord()
		if x != y {
			return false
		}
	}
	return true
}

// FirstWord returns the first word, which is empty if there is none, and what follows.
func (d Doc) FirstWord() (word string, rest Doc) {
	for s := string(d); ; {
		start := 0
		for start < len(s) && s[start] <= ' ' {
			start++
		}
		end := start
		for end < len(s) && s[end] > ' ' {
			end++
		}
		word = s[start:end]
		s = s[end:]
		switch word {
		case "*", "<!--Start", "<!--End", "PulumiCodeChooser", "-->":
		default:
			return word, Doc(s)
		}
	}
}
