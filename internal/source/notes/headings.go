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
		marked := hashes.FindStringSubmatch(lines[i])
		ruled := equals.FindStringSubmatch(lines[i])
		tagged := htmlTitle.FindStringSubmatch(lines[i])
		switch {
		case marked != nil && (marked[2] == "" || startsWithVersion(marked[2]+marked[3])): // "#12 is fixed" is no heading
			h.level = len(marked[1])
			h.text = marked[2] + marked[3]
		case ruled != nil:
			h.level = len(ruled[1])
			h.text = ruled[2]
		case tagged != nil:
			h.level = int(tagged[1][0] - '0')
			h.text = tagged[2]
		case i+1 < len(lines) && underline.MatchString(lines[i+1]) && !listItem.MatchString(lines[i]):
			h.level = strings.IndexByte("=-~^", strings.TrimSpace(lines[i+1])[0]) + 1
			h.text = lines[i]
			h.after++
			i++
		default:
			continue
		}
		headings = append(headings, h.read())
	}
	return headings
}

// findPlainHeadings is for a changelog without marked headings, in which a line that names a version
// and is not indented opens its notes: "v1.2.3:", "**1.2.3**" or "* 1.2.3 (2024-01-31)".
func findPlainHeadings(lines []string, prose []bool) (headings []heading) {
	for i, line := range lines {
		if prose[i] && line != "" && line[0] != ' ' && line[0] != '\t' {
			h := heading{first: i, after: i + 1, level: plainLevel, text: line}
			headings = append(headings, h.read())
		}
	}
	return headings
}

func (h heading) read() heading {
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
			closer = openingFence(line, i > 0 && prose[i-1] && strings.TrimSpace(lines[i-1]) != "")
			prose[i] = closer == ""
		}
	}
	return prose
}

var fence = regexp.MustCompile("^(```+)[^`]*$|^(~~~+)")

// openingFence returns the backticks or tildes with which a line opens a block of code.
func openingFence(line string, afterText bool) string {
	match := fence.FindStringSubmatch(line)
	if match == nil || afterText && underline.MatchString(line) {
		return ""
	}
	return match[1] + match[2]
}
