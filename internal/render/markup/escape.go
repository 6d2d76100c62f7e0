// Package markup makes text from packages and users safe to show. It escapes plain text for
// Markdown, and renders Markdown so that raw HTML stays text and nothing loads from another host.
package markup

import (
	"strings"

	"sdklog/internal/plain"
)

// Text escapes text for one line of Markdown.
func Text(s string) string {
	s = plain.Line(s)
	var out strings.Builder
	out.Grow(len(s))
	if strings.HasPrefix(s, " ") { // what follows it may still be at the start of a line
		out.WriteByte(' ')
		s = s[1:]
	}
	digits := true // all so far, which with a dot or bracket would start a list
	for i := range len(s) {
		switch c := s[i]; {
		case c == '<':
			out.WriteString("&lt;")
		case c == '>':
			out.WriteString("&gt;")
		case c == '&':
			out.WriteString("&amp;")
		case c == '\\', c == '`', c == '*', c == '[', c == ']', c == '|', c == '~',
			c == '_' && (i == 0 || i == len(s)-1 || !isAlphanumeric(s[i-1]) || !isAlphanumeric(s[i+1])),
			c == '!' && i == len(s)-1, // a link may follow
			c == '#' && (i == 0 || i == len(s)-1),
			i == 0 && (c == '-' || c == '+' || c == '='),
			i > 0 && digits && (c == '.' || c == ')') && (i == len(s)-1 || s[i+1] == ' '):
			out.WriteByte('\\')
			fallthrough
		default:
			out.WriteByte(c)
		}
		digits = digits && s[i]-'0' < 10
	}
	return out.String()
}

func isAlphanumeric(c byte) bool { return c-'0' < 10 || (c|0x20)-'a' < 26 }

// Code returns text as a Markdown code span.
func Code(s string) string {
	s = plain.Line(s)
	if s != "" && !strings.Contains(s, "`") {
		return "`" + s + "`"
	}
	longest, run := 0, 0
	for _, c := range s {
		if run++; c != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	fence := strings.Repeat("`", longest+1)
	return fence + " " + s + " " + fence
}

var destination = strings.NewReplacer(" ", "%20", "(", "%28", ")", "%29", "<", "%3C", ">", "%3E", `\`, "%5C", "\n", "", "`", "%60")

// Link returns a Markdown link, or without an address just the label, which is Markdown already.
func Link(label, address string) string {
	if address == "" {
		return label
	}
	return "[" + label + "](" + destination.Replace(address) + ")"
}
