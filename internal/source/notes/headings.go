package notes

import (
	"regexp"
	"strings"
)

// A heading is one in a changelog, in any of the usual spellings.
type heading struct {
	first, after int // its lines, of which an underlined heading has two
	level        int
	text         string // as written, without the marks that make it a heading

	mention
	versioned bool
}

// plainLevel is that of a line which only its place marks as a heading.
const plainLevel = 7

var (
	hashes    = regexp.MustCompile(`^ {0,3}(#{1,6})(?:[\s\p{Zs}]+|$|([\d\[v]))(.*)$`)
	equals    = regexp.MustCompile(`^(={1,6}) +([^=\s].*)$`) // as in RDoc and AsciiDoc
	htmlTitle = regexp.MustCompile(`(?i)^ {0,3}<h([1-6])\b[^>]*>(.*)</h[1-6]>`)
	underline = regexp.MustCompile(`^ {0,3}(={3,}|-{3,}|~{4,}|\^{3,})\s*$`)
	listItem  = regexp.MustCompile(`^\s*[-*+>]\s`)
	// decoration is what a reader of a heading does not see: tags, the targets of links, and :emoji:.
	decoration = regexp.MustCompile(`<[^>]*>|\]\([^)]*\)|:[a-z_]+:|\\`)
)

// findHeadings looks at the lines that are prose.
func findHeadings(lines []string, prose []bool) (headings []heading) {
	for i := 0; i < len(lines); i++ {
		if !prose[i] || strings.TrimSpace(lines[i]) == "" {
			continue
		}
		h := heading{first: i, after: i + 1}
		h.level, h.text = markedHeading(lines[i])
		if h.level == 0 && i+1 < len(lines) && underline.MatchString(lines[i+1]) && !listItem.MatchString(lines[i]) {
			mark := strings.TrimSpace(lines[i+1])[0]
			h.level = strings.IndexByte("=-~^", mark) + 1
			h.text = lines[i]
			h.after++
			i++
		}
		if h.level > 0 {
			headings = append(headings, h.withVersion())
		}
	}
	return headings
}

// markedHeading reads a heading of one line: "## Title", "== Title" or "<h2>Title</h2>". For any other
// line the level is zero.
func markedHeading(line string) (level int, text string) {
	if m := hashes.FindStringSubmatch(line); m != nil {
		text = m[2] + m[3]
		hasSpace := m[2] == ""
		if hasSpace || startsWithVersion(text) { // "##1.2.0" is a heading, and "#12 is fixed" is none
			return len(m[1]), text
		}
	}
	if m := equals.FindStringSubmatch(line); m != nil {
		return len(m[1]), m[2]
	}
	if m := htmlTitle.FindStringSubmatch(line); m != nil {
		return int(m[1][0] - '0'), m[2]
	}
	return 0, ""
}

// findPlainHeadings is for a changelog without marked headings, in which a line that names a version
// and is not indented opens its notes: "v1.2.3:", "**1.2.3**" or "* 1.2.3 (2024-01-31)".
func findPlainHeadings(lines []string, prose []bool) (headings []heading) {
	for i, line := range lines {
		if prose[i] && line != "" && line[0] != ' ' && line[0] != '\t' {
			h := heading{first: i, after: i + 1, level: plainLevel, text: line}
			headings = append(headings, h.withVersion())
		}
	}
	return headings
}

func (h heading) withVersion() heading {
	h.mention, h.versioned = findVersion(decoration.ReplaceAllString(h.text, ""))
	return h
}

func startsWithVersion(text string) bool {
	m, found := findVersion(text)
	return found && m.subject == ""
}

// findProse marks the lines that are outside fenced code and outside comments.
func findProse(lines []string) []bool {
	prose := make([]bool, len(lines))
	closer := "" // what ends the code or comment that is open
	for i, line := range lines {
		line = strings.TrimSpace(line)
		switch {
		case closer == "-->":
			if strings.Contains(line, closer) {
				closer = ""
			}
		case closer != "":
			if strings.HasPrefix(line, closer) && strings.Trim(line, closer) == "" {
				closer = ""
			}
		case strings.HasPrefix(line, "<!--") && !strings.Contains(line, "-->"):
			closer = "-->"
		default:
			afterText := i > 0 && prose[i-1] && strings.TrimSpace(lines[i-1]) != ""
			closer = openingFence(line, afterText)
			prose[i] = closer == ""
		}
	}
	return prose
}

var fence = regexp.MustCompile("^(```+)[^`]*$|^(~~~+)")

// openingFence returns the backticks or tildes with which a line opens a block of code. Right after
// text, a line of tildes underlines a heading instead.
func openingFence(line string, afterText bool) string {
	match := fence.FindStringSubmatch(line)
	if match == nil || afterText && underline.MatchString(line) {
		return ""
	}
	return match[1] + match[2]
}
