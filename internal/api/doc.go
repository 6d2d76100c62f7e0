package api

import "strings"

// A Doc is a doc comment as it stands in the source. Almost none differ between two versions, so
// they are compared as they are and taken apart only on demand.
type Doc string

// Parts are the pieces of a doc comment, each still with the stars that start its lines.
type Parts struct {
	Description Doc
	Examples    Doc // from the first example or import heading on
	Deprecation Doc
	Deprecated  bool
}

// Parts takes the comment apart.
func (d Doc) Parts() (p Parts) {
	body := strings.TrimSuffix(strings.TrimPrefix(string(d), "/*"), "*/")
	body, p.Deprecation, p.Deprecated = cutDeprecation(body)
	end := len(body)
	for _, opener := range [...]string{"## Example", "## Import", "{{% examples", "<!--Start PulumiCodeChooser", "```typescript"} {
		if n := strings.Index(body[:end], opener); n >= 0 && !strings.HasPrefix(body[n:], "## Important") {
			end = len(strings.TrimRight(body[:n], "#"))
		}
	}
	p.Description, p.Examples = Doc(body[:end]), Doc(body[end:])
	return p
}

// cutDeprecation splits a comment's body at its @deprecated tag.
func cutDeprecation(body string) (before string, message Doc, found bool) {
	const tag = "@deprecated"
	for from := 0; ; {
		n := strings.Index(body[from:], tag)
		if n < 0 {
			return body, "", false
		}
		before, from = strings.TrimRight(body[:from+n], "* \t"), from+n+len(tag)
		// Prose may mention the tag, so it must start a line, or else a comment, or follow a sentence.
		if before == "" || strings.HasSuffix(before, "\n") || strings.HasSuffix(body[:from], "/** "+tag) || strings.HasSuffix(body[:from], ". "+tag) {
			text, _, _ := strings.Cut(body[from:], "* @")
			// The tag may stand in a second comment, and even in both.
			before, _, _ = strings.Cut(before, "*/")
			text, _, _ = strings.Cut(text, "*/")
			return before, Doc(text), true
		}
	}
}

// Text returns a part of a comment as Markdown.
func (d Doc) Text() string {
	var out strings.Builder
	out.Grow(len(d))
	for line := range strings.Lines(string(d)) {
		line = strings.TrimPrefix(strings.TrimPrefix(strings.TrimLeft(line, " \t"), "*"), " ")
		out.WriteString(strings.TrimRight(line, " \t\r\n"))
		out.WriteByte('\n')
	}
	text := strings.TrimSpace(out.String())
	text = strings.ReplaceAll(strings.ReplaceAll(text, "*&#47;", "*/"), `*\/`, "*/")
	return strings.ToValidUTF8(text, "\uFFFD")
}

// Line returns a part of a comment on one line.
func (d Doc) Line() string {
	if d == "" {
		return ""
	}
	return strings.Join(strings.Fields(d.Text()), " ")
}

// SameWords reports whether two parts differ in no more than wrapping and the generator's markers.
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

// FirstWord returns the first word of a part, which is empty if it has none, and what follows.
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
		word, s = s[start:end], s[end:]
		switch word {
		case "*", "<!--Start", "<!--End", "PulumiCodeChooser", "-->":
		default:
			return word, Doc(s)
		}
	}
}
