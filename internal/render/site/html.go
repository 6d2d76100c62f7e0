package site

import (
	"html/template"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"sdklog/internal/render/markup"
)

// Templates draw the pages, but not what a site has hundreds of thousands of: entries, properties
// and changed files. Those are built as trees of elements, which escape their text as templates
// do, in about a third of the time.

var (
	space   = g.Text(" ")
	newline = g.Text("\n")
)

// toHTML renders elements for a template.
func toHTML(node g.Node) template.HTML { return new(sheet).add(node) }

// anchor returns text as a link, or plainly if there is no address. Addresses come from paths.go.
func anchor(address, text string) g.Node {
	if address == "" {
		return g.Text(text)
	}
	return h.A(h.Href(address), g.Text(text))
}

func code(text string) g.Node  { return h.Code(g.Text(text)) }
func small(text string) g.Node { return h.Small(g.Text(text)) }

// disclosure returns content that opens under a summary.
func disclosure(summary string, content ...g.Node) g.Node {
	return h.Details(h.Summary(g.Text(summary)), g.Group(content))
}

// noticeOf returns a deprecation message, or nothing.
func noticeOf(text string) g.Node {
	if text == "" {
		return nil
	}
	return h.P(h.Class("notice"), g.Raw(markup.Message(text).HTML))
}

// docOf returns a doc comment, or nothing. Its HTML and a notice's are the only kinds that are not
// escaped here, as package markup made them safe.
func docOf(doc markup.Doc) g.Node {
	if doc.HTML == "" {
		return nil
	}
	return h.Div(h.Class("doc"), g.Raw(doc.HTML))
}
