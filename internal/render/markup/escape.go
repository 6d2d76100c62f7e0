package markup

import (
	"regexp"
	"strings"

	"sdklog/internal/plain"
)

// Text escapes text for one line of Markdown. Whatever GitHub would take for a mention or an issue,
// such as @name or #123, is set as code, so that a pull request notifies nobody.
func Text(s string) string {
	s = plain.Line(s)
	var out strings.Builder
	out.Grow(len(s))
	copied := 0
	for _, found := range references(s) {
		escape(&out, s[copied:found.start])
		out.WriteString(Code(s[found.start:found.end]))
		copied = found.end
	}
	escape(&out, s[copied:])
	return out.String()
}

// reference matches a bare address, which is left whole, or else @name, @org/team, #12, org/repo#12
// or GH-12 as its one group.
var reference = regexp.MustCompile(`(?i)(?:https?://|www\.)\S*|(?:^|[^a-z0-9])(@[a-z0-9](?:[\w./-]*[a-z0-9])?|(?:[\w.-]+/[\w.-]+)?#\d+\b|gh-\d+\b)`)

type span struct{ start, end int }

// references finds what GitHub would link in a line. At its very start, @acme/sdk is taken for a
// package's name, with which titles open, and not for a team.
func references(s string) (found []span) {
	if !mayRefer(s) {
		return nil
	}
	for _, match := range reference.FindAllStringSubmatchIndex(s, -1) {
		start, end := match[2], match[3]
		isAddress := start < 0
		isPackage := start == 0 && s[0] == '@' && strings.Contains(s[:end], "/")
		if isAddress || isPackage {
			continue
		}
		last := len(found) - 1
		if last >= 0 && found[last].end == start { // two code spans in a row would read as one
			found[last].end = end
		} else {
			found = append(found, span{start, end})
		}
	}
	return found
}

// mayRefer is a quick test that spares nearly all text the regular expression.
func mayRefer(s string) bool {
	return strings.Contains(s, "@") || strings.Contains(s, "#") || strings.Contains(s, "GH-") || strings.Contains(s, "gh-")
}

func escape(out *strings.Builder, s string) {
	if strings.HasPrefix(s, " ") { // what follows it may still be at the start of a line
		out.WriteByte(' ')
		s = s[1:]
	}
	copied := 0
	for i := range len(s) {
		if isAlphanumeric(s[i]) || s[i] == ' ' {
			continue
		}
		if escaped := escapeAt(s, i); escaped != "" {
			out.WriteString(s[copied:i])
			out.WriteString(escaped)
			copied = i + 1
		}
	}
	out.WriteString(s[copied:])
}

// escapeAt returns what to write for the character at i, or nothing if it may stay.
func escapeAt(s string, i int) string {
	switch {
	case s[i] == '<':
		return "&lt;"
	case s[i] == '>':
		return "&gt;"
	case s[i] == '&':
		return "&amp;"
	case isSyntax(s, i):
		return `\` + s[i:i+1]
	}
	return ""
}

// isSyntax reports whether Markdown could give a meaning to the character at i.
func isSyntax(s string, i int) bool {
	first := i == 0
	last := i == len(s)-1
	switch s[i] {
	case '\\', '`', '*', '[', ']', '|', '~':
		return true
	case '_': // plain inside a word
		return first || last || !isAlphanumeric(s[i-1]) || !isAlphanumeric(s[i+1])
	case '!': // would turn a link that follows into an image
		return last
	case '#':
		return first || last
	case '-', '+', '=':
		return first
	case '.', ')': // "1. " and "1) " start a list
		return !first && (last || s[i+1] == ' ') && strings.TrimRight(s[:i], "0123456789") == ""
	}
	return false
}

func isAlphanumeric(c byte) bool {
	return '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}

// Code returns text as a Markdown code span.
func Code(s string) string {
	s = plain.Line(s)
	if s != "" && !strings.Contains(s, "`") {
		return "`" + s + "`"
	}
	// The fence must be longer than any run of backticks inside.
	longest := 0
	for run := range strings.FieldsFuncSeq(s, func(r rune) bool { return r != '`' }) {
		longest = max(longest, len(run))
	}
	fence := strings.Repeat("`", longest+1)
	return fence + " " + s + " " + fence
}

// destination escapes an address for the brackets of a Markdown link.
var destination = strings.NewReplacer(" ", "%20", "(", "%28", ")", "%29", "<", "%3C", ">", "%3E", `\`, "%5C", "\n", "", "`", "%60")

// Link returns a Markdown link, or without an address just the label, which is Markdown already.
func Link(label, address string) string {
	if address == "" {
		return label
	}
	return "[" + label + "](" + destination.Replace(address) + ")"
}
