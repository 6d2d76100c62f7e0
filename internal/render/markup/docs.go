package markup

import (
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/util"
)

// withoutHTML is CommonMark less its parsers of raw HTML, so that Input<string> is just text.
var withoutHTML = goldmark.New(goldmark.WithParser(parser.NewParser(
	parser.WithBlockParsers(except(parser.DefaultBlockParsers(), parser.NewHTMLBlockParser())...),
	parser.WithInlineParsers(inlineWithoutHTML...),
	parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
)))

var inlineWithoutHTML = except(parser.DefaultInlineParsers(), parser.NewRawHTMLParser())

func except(parsers []util.PrioritizedValue, unwanted any) []util.PrioritizedValue {
	return slices.DeleteFunc(parsers, func(p util.PrioritizedValue) bool { return p.Value == unwanted })
}

// maxDoc is how many bytes of a doc comment are rendered. It bounds the parser's worst cases.
const maxDoc = 8 << 10

// startOf returns at most maxDoc bytes, and no part of a character.
func startOf(source string) string {
	if len(source) <= maxDoc {
		return source
	}
	return strings.ToValidUTF8(source[:maxDoc], "")
}

// A Doc is a doc comment in both formats.
type Doc struct {
	HTML     string // without <p> if it is one paragraph
	Markdown string // paragraphs only, each on one line
}

// Line returns the Markdown on one line.
func (d Doc) Line() string { return strings.ReplaceAll(d.Markdown, "\n\n", " ") }

// Docs renders doc comments, each text once. The zero value is ready, and safe for concurrent use.
type Docs struct{ rendered sync.Map }

// Render renders the Markdown of a doc comment. Links to anything but the web become text, since
// they were written for another site, and so do headings, which would break the page's outline.
func (d *Docs) Render(source string) Doc {
	if source == "" {
		return Doc{}
	}
	doc, ok := d.rendered.Load(source)
	if !ok {
		doc = renderDoc(withoutHTML, source)
		d.rendered.Store(source, doc)
	}
	return doc.(Doc)
}

func renderDoc(md goldmark.Markdown, source string) Doc {
	if len(source) > maxDoc {
		source = startOf(source) + " …"
	}
	src := []byte(source)
	root := parse(md, src)
	resolveLinks(root, src, nowhere)
	for _, heading := range collect(root, ast.KindHeading) {
		strong := ast.NewEmphasis(2)
		moveChildren(strong, heading)
		paragraph := ast.NewParagraph()
		paragraph.AppendChild(paragraph, strong)
		heading.Parent().ReplaceChild(heading.Parent(), heading, paragraph)
	}
	html := focusableCode(render(md, root, src))
	if root.ChildCount() == 1 && root.FirstChild().Kind() == ast.KindParagraph {
		html = strings.TrimSuffix(strings.TrimPrefix(html, "<p>"), "</p>")
	}
	return Doc{HTML: html, Markdown: flatten(root, src)}
}

// focusableCode lets the keyboard reach blocks of code, which may scroll sideways.
func focusableCode(html string) string {
	return strings.ReplaceAll(html, "<pre>", `<pre tabindex="0">`)
}
