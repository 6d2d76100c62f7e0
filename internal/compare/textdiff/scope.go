package textdiff

import "strings"

// maxHeading is the most bytes of a declaration that a hunk's header shows.
const maxHeading = 120

// A scopeFinder names the declaration around a place in a text, going by indentation alone.
type scopeFinder struct {
	text string
	// known holds the last search for each depth, so that hunks in order never search the same lines twice.
	known [maxIndent + 1]struct{ from, found int }
}

// enclosing returns the first line of the innermost declaration that would hold lines if they stood
// at the offset, or "".
func (s *scopeFinder) enclosing(at int, lines string) string {
	depth := 0
	for line := range strings.Lines(lines) {
		if n, rest := indentation(line); rest != "" {
			depth = n
			break
		}
	}
	for depth > 0 {
		at = s.shallower(at, depth)
		if at < 0 {
			break
		}
		var rest string
		depth, rest = indentation(lineAt(s.text[:min(at+maxIndent+maxHeading, len(s.text))], at))
		if declares(rest) {
			return strings.ToValidUTF8(strings.TrimSpace(rest[:min(len(rest), maxHeading)]), "")
		}
	}
	return ""
}

// shallower returns the start of the last line before the offset that is indented by less than
// depth and not blank, or -1.
func (s *scopeFinder) shallower(from, depth int) int {
	known := &s.known[depth]
	found := -1
	for at := from; at > 0; {
		if known.found < at && at <= known.from {
			found = known.found
			break
		}
		line := lineBefore(s.text, at)
		at -= len(line)
		if n, rest := indentation(line); n < depth && rest != "" {
			found = at
			break
		}
	}
	known.from, known.found = from, found
	return found
}

func declares(line string) bool {
	switch word, rest, _ := strings.Cut(line, " "); word {
	case "declare", "abstract", "async":
		return declares(rest)
	case "export", "interface", "class", "function", "function*", "namespace", "module", "enum", "type":
		return true
	default:
		return strings.HasPrefix(word, "exports.")
	}
}
