package site

import (
	"bytes"
	"html/template"
	"io"
	"sync"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"sdklog/internal/changelog"
)

// No page is over 5 MiB, however much a release changes: hosts refuse large files, and browsers
// choke on them. What does not fit is counted, and is on another page or in the release's JSON.
const (
	maxSectionBytes  = 900 << 10 // of the entries of one severity on a release's page
	maxHistoryBytes  = 2 << 20
	maxMarkdownBytes = 4 << 20 // of a release's entries
	maxFilesBytes    = 4800 << 10
	maxNames         = 12_000 // in a list of what a package has
	maxNamed         = 1000   // subjects that a full section only names
)

// A sheet gathers HTML, and knows how much room is left on it.
type sheet struct {
	limit   int
	used    int           // by what was added before
	drawing *bytes.Buffer // what is being added
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// written returns what write puts in a buffer. The buffer is used again, as growing one costs more than filling it.
func written(write func(*bytes.Buffer)) string {
	buffer := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buffer)
	buffer.Reset()
	write(buffer)
	return buffer.String()
}

// add renders elements, and returns their HTML.
func (s *sheet) add(node g.Node) template.HTML {
	html := written(func(buffer *bytes.Buffer) {
		s.drawing = buffer
		_ = node.Render(buffer) // a buffer takes every write
		s.drawing = nil
	})
	s.used += len(html)
	return template.HTML(html)
}

func (s *sheet) size() int {
	if s.drawing == nil {
		return s.used
	}
	return s.used + s.drawing.Len()
}

func (s *sheet) full() bool { return s.size() > s.limit }

// listOn draws at most limit items, and counts the rest. Past the first few, it also stops when it
// has taken half the room that was left on the sheet.
func listOn[T any](s *sheet, items []T, limit int, draw func(T) g.Node) g.Node {
	const few = 10
	return g.NodeFunc(func(w io.Writer) error {
		halfway := s.size() + (s.limit-s.size())/2
		for i, item := range items {
			if i == limit || i >= few && s.size() > halfway {
				return h.Li(h.Class("more"), g.Text(andMore(len(items)-i))).Render(w)
			}
			if err := draw(item).Render(w); err != nil {
				return err
			}
		}
		return nil
	})
}

func andMore(count int) string { return "and " + changelog.Number(count) + " more" }
