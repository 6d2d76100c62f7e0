package site

import (
	"html/template"
	"strings"

	g "maragu.dev/gomponents"
)

// No page is over 5 MiB, however much a release changes: hosts refuse large files, and browsers
// choke on them. What does not fit is counted, and is on another page or in the release's JSON.
const (
	maxSectionBytes  = 900 << 10 // of the entries of one severity on a release's page
	maxHistoryBytes  = 2 << 20
	maxMarkdownBytes = 4 << 20 // of a release's entries
	maxFilesBytes    = 4800 << 10
	maxNames         = 12_000 // in a list of what a package has
	maxNamed         = 2000   // subjects that a full section only names
)

// A sheet gathers HTML, and knows how much room is left on it.
type sheet struct {
	text  strings.Builder
	limit int
}

// add renders elements, and returns their HTML.
func (s *sheet) add(node g.Node) template.HTML {
	start := s.text.Len()
	_ = node.Render(&s.text) // a builder takes every write
	return template.HTML(s.text.String()[start:])
}

func (s *sheet) full() bool { return s.text.Len() > s.limit }

// room returns how many items one folded list may show, so as to take about half of what is left.
func (s *sheet) room() int {
	const itemBytes, least = 200, 10
	return max((s.limit-s.text.Len())/2/itemBytes, least)
}
