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
	parser.WithInlineParsers(except(parser.DefaultInlineParsers(), parser.NewRawHTMLParser())...),
	parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
)))

func except(parsers []util.PrioritizedValue, unwanted any) []util.PrioritizedValue {
	return slices.DeleteFunc(parsers, func(p util.PrioritizedValue) bool { return p.Value == unwanted })
}

// maxDoc is how many bytes of a doc comment are rendered. It bounds the parser's worst cases.
const maxDoc = 8 << 10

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
		doc = renderDoc(source)
		d.rendered.Store(source, doc)
	}
	return doc.(Doc)
}

func renderDoc(source string) Doc {
	if len(source) > maxDoc {
		source = strings.ToValidUTF8(source[:maxDoc], "") + " …"
	}
	src := []byte(source)
	root := parse(withoutHTML, src)
	resolveLinks(root, src, nowhere)
	for _, heading := range collect(root, ast.KindHeading) {
		strong := ast.NewEmphasis(2)
		moveChildren(strong, heading)
		paragraph := ast.NewParagraph()
		paragraph.AppendChild(paragraph, strong)
		heading.Parent().ReplaceChild(heading.Parent(), heading, paragraph)
	}
	html := focusableCode(render(withoutHTML, root, src))
	if root.ChildCount() == 1 && root.FirstChild().Kind() == ast.KindParagraph {
		html = strings.TrimSuffix(strings.TrimPrefix(html, "<p>"), "</p>")
	}
	return Doc{HTML: html, Markdown: flatten(root, src)}
}

// focusableCode lets the keyboard reach blocks of code, which may scroll sideways.
func focusableCode(html string) string {
	return strings.ReplaceAll(html, "<pre>", `<pre tabindex="0">`)
}

func moveChildren(to, from ast.Node) {
	for from.HasChildren() {
		to.AppendChild(to, from.FirstChild())
	}
}

// resolveLinks turns every link and image into a plain link, or into its text if it leads nowhere.
func resolveLinks(root ast.Node, src []byte, local Resolver) {
	for _, n := range collect(root, ast.KindLink, ast.KindImage, ast.KindAutoLink) {
		link := asLink(n, src)
		address := unescape(link.Destination)
		target := follow(address, local)
		if target != address {
			link.Destination = []byte(target)
		}
		parent := n.Parent()
		if target == "" || parent.Kind() == ast.KindLink { // links do not nest
			for link.HasChildren() {
				parent.InsertBefore(parent, n, link.FirstChild())
			}
			parent.RemoveChild(parent, n)
			continue
		}
		if !link.HasChildren() {
			link.AppendChild(link, ast.NewString(link.Destination))
		}
		parent.ReplaceChild(parent, n, link)
	}
}

// asLink returns a link that has taken over the address and the children of a link or image.
func asLink(n ast.Node, src []byte) *ast.Link {
	link := ast.NewLink()
	switch n := n.(type) {
	case *ast.Link:
		link.Destination = n.Destination
		link.Title = n.Title
	case *ast.Image:
		link.Destination = n.Destination
	case *ast.AutoLink:
		link.Destination = n.URL(src)
		if n.AutoLinkType == ast.AutoLinkEmail {
			link.Destination = append([]byte("mailto:"), link.Destination...)
		}
		link.AppendChild(link, ast.NewString(n.Label(src)))
	}
	moveChildren(link, n)
	return link
}
