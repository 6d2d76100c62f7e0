package report

import (
	"regexp"
	"strings"

	"sdklog/internal/changelog"
	"sdklog/internal/plain"
	"sdklog/internal/render/markup"
)

// A report lists notes briefly, after its changes, so that they do not drown the verdict.
const (
	notesTitle    = "Release notes"
	summaryBytes  = 160
	maxSummarised = 10 // of the maintainers' notes; the owner's all have a line
	maxNamed      = 30 // of the rest, by their versions
)

// Summary returns the opening words of a note as plain text.
func Summary(n changelog.Note) string { return markup.Summary(n.Text, summaryBytes) }

var (
	weightyWords = regexp.MustCompile(`(?i)breaking|security|\bCVE-|vulnerab|migrat`)
	majorVersion = regexp.MustCompile(`^(\d+\.0|0\.\d+)\.0$`)
)

// IsWeighty reports whether a note should be read before others: it is the owner's, is of a major
// release, or speaks of breaks or of security.
func IsWeighty(n changelog.Note) bool {
	return n.Author == changelog.Owner || majorVersion.MatchString(n.Version) || weightyWords.MatchString(n.Text)
}

// briefly picks the notes that get a line, in their order, and words the rest.
func briefly(notes []changelog.Note) (lines []changelog.Note, rest string) {
	picked := make([]bool, len(notes))
	room := maxSummarised
	// The weighty notes have the first claim on the room.
	for _, weighty := range []bool{true, false} {
		for i, n := range notes {
			switch {
			case n.Author == changelog.Owner:
				picked[i] = true
			case room > 0 && IsWeighty(n) == weighty:
				picked[i] = true
				room--
			}
		}
	}
	var others []string
	for i, n := range notes {
		if picked[i] {
			lines = append(lines, n)
		} else {
			others = append(others, n.Version)
		}
	}
	if len(others) > maxNamed {
		others = append(others[:maxNamed], "and "+changelog.Number(len(others)-maxNamed)+" more")
	}
	if others != nil {
		rest = "Also: " + strings.Join(others, ", ")
	}
	return lines, rest
}

// notesText lists notes for a terminal, after a blank line. Without notes it is empty.
func notesText(notes []changelog.Note) string {
	return listNotes(notes, notesTitle+"\n", "    ", plain.Line, func(n changelog.Note) string { return plain.Line(n.Label()) })
}

// notesMarkdown is [notesText] as Markdown, under a heading of the given level, such as "###".
func notesMarkdown(notes []changelog.Note, level string) string {
	link := func(n changelog.Note) string { return markup.Link(markup.Text(n.Label()), n.URL) }
	return listNotes(notes, level+" "+notesTitle+"\n\n", "- ", markup.Text, link)
}

func listNotes(notes []changelog.Note, heading, bullet string, escape func(string) string, label func(changelog.Note) string) string {
	if notes == nil {
		return ""
	}
	var out strings.Builder
	out.WriteString("\n" + heading)
	lines, rest := briefly(notes)
	for _, n := range lines {
		out.WriteString(bullet + label(n) + ": " + escape(Summary(n)) + "\n")
	}
	if rest != "" {
		out.WriteString(bullet + escape(rest) + "\n")
	}
	return out.String()
}

// A Note is one in JSON.
type Note struct {
	Version string           `json:"version"`
	Author  changelog.Author `json:"author"`
	Summary string           `json:"summary"`
	Text    string           `json:"text,omitempty"`
	URL     string           `json:"url,omitempty"`
}

// notesJSON describes notes in full.
func notesJSON(notes []changelog.Note) (described []Note) {
	for _, n := range notes {
		described = append(described, Note{Version: n.Version, Author: n.Author, Summary: Summary(n), Text: n.Text, URL: n.URL})
	}
	return described
}

// noteSummaries is [notesJSON] without the texts, for a list of many releases.
func noteSummaries(notes []changelog.Note) []Note {
	described := notesJSON(notes)
	for i := range described {
		described[i].Text = ""
	}
	return described
}
