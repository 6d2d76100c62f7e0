// Package notes finds what a package's maintainers wrote about each release: in the changelog that
// the package ships, in any other changelog, or in the releases of its repository on GitHub.
// The text is a stranger's Markdown, which is cut into sections here but not made safe.
package notes

import (
	"strings"
)

// Revision is part of the keys under which sections are cached. Raise it when they are cut differently.
const Revision = "1"

// A Section is the notes of one version.
type Section struct {
	Version string // without a leading v or build data
	Text    string // Markdown; may be empty
	Tag     string // the release's tag in git, if the notes show it
}

// A Log is the notes of many versions. Of two sections for one version, the first counts.
type Log []Section

// Find returns the section of a version, or an empty one.
func (l Log) Find(version string) Section {
	version, _, _ = strings.Cut(version, "+")
	for _, section := range l {
		if section.Version == version && section.Text != "" {
			return section
		}
	}
	return Section{}
}

// Tag returns a version's tag in git. One that the log does not show is taken to be spelled like
// the first that it does, or else like v1.2.3.
func (l Log) Tag(version string) string {
	version, _, _ = strings.Cut(version, "+")
	for _, section := range l {
		if section.Version == version && section.Tag != "" {
			return section.Tag
		}
	}
	for _, section := range l {
		if prefix, ok := strings.CutSuffix(section.Tag, section.Version); ok && section.Tag != "" {
			return prefix + version
		}
	}
	return "v" + version
}

// Limits, past which text is cut off.
const (
	MaxFile    = 8 << 20
	maxSection = 64 << 10
)

// shorten cuts a text that is over a limit at the end of a line, and says so.
func shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	text = text[:limit]
	if end := strings.LastIndexByte(text, '\n'); end > 0 {
		text = text[:end]
	}
	return strings.ToValidUTF8(text, "") + "\n\n… (cut short)"
}
