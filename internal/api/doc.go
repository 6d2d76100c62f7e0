package api

import (
	"regexp"
	"strings"
)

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
	const tag = "@deprecated"
	for from := 0; !p.Deprecated; from += len(tag) {
		n := strings.Index(body[from:], tag)
		if n < 0 {
			break
		}
		// Only at the start of a line is it a tag rather than prose.
		from += n
		if before := strings.TrimRight(body[:from], "* \t"); before == "" || before[len(before)-1] == '\n' {
			message, _, _ := strings.Cut(body[from+len(tag):], "* @")
			body, p.Deprecation, p.Deprecated = before, Doc(message), true
		}
	}
	end := len(body)
	for _, opener := range [...]string{"## Example", "## Import", "{{% examples", "<!--Start PulumiCodeChooser", "```typescript"} {
		if n := strings.Index(body[:end], opener); n >= 0 {
			end = len(strings.TrimRight(body[:n], "#"))
		}
	}
	p.Description, p.Examples = Doc(body[:end]), Doc(body[end:])
	return p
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

var (
	// A sentence such as "Changing this creates a new cluster", up to its verb.
	changingReplaces = regexp.MustCompile(`^(?:chang(?:ing|es? to)|modif(?:ying|ication (?:of|to))|updating|if (?:you )?chang(?:ed?|ing))\b[^.;]{0,80}?\b` +
		`(?:creates? a new|forces? (?:a |an |the )?(?:new|re-?creat|replace|creation|\w+ to be re)|re-?creates?|(?:be|being) (?:replaced|re-?created)|replaces? the resource|requires? (?:a )?(?:replacement|re-?creat))`)
	negated = regexp.MustCompile(`\b(?:not|never|without|no longer|updates)\b|n't\b`)
)

// SaysReplaces reports whether the prose says that changing the property replaces the resource.
func (d Doc) SaysReplaces() bool {
	raw := string(d)
	if strings.Contains(raw, "Immutable.") {
		return true
	}
	// Nearly every comment lacks these, and so is spared the work below.
	if !strings.Contains(raw, "new") && !strings.Contains(raw, "creat") && !strings.Contains(raw, "replac") && !strings.Contains(raw, "New") {
		return false
	}
	text := strings.ToLower(d.Line())
	for _, opener := range [...]string{"forces new resource", "forces a new resource", "chang", "modif", "updating", "if "} {
		for from := 0; ; from += len(opener) {
			n := strings.Index(text[from:], opener)
			if n < 0 {
				break
			}
			from += n
			if opener[0] == 'f' {
				return true
			}
			if claim := changingReplaces.FindString(text[from:min(from+200, len(text))]); claim != "" && !negated.MatchString(claim) {
				return true
			}
		}
	}
	return false
}
