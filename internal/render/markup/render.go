package markup

import (
	"bytes"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// withoutHTML returns CommonMark less its parsers of raw HTML, so that Input<string> is just text.
func withoutHTML(options ...parser.Option) goldmark.Option {
	blocks := slices.DeleteFunc(parser.DefaultBlockParsers(), func(p util.PrioritizedValue) bool { return p.Value == parser.NewHTMLBlockParser() })
	inlines := slices.DeleteFunc(parser.DefaultInlineParsers(), func(p util.PrioritizedValue) bool { return p.Value == parser.NewRawHTMLParser() })
	return goldmark.WithParser(parser.NewParser(append(options,
		parser.WithBlockParsers(blocks...), parser.WithInlineParsers(inlines...), parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...))...))
}

var comments = goldmark.New(withoutHTML())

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
	root := comments.Parser().Parse(text.NewReader(src))
	tame(root, src, func(string) string { return "" })
	for _, heading := range collect(root, ast.KindHeading) {
		strong, paragraph := ast.NewEmphasis(2), ast.NewParagraph()
		adopt(strong, heading)
		paragraph.AppendChild(paragraph, strong)
		heading.Parent().ReplaceChild(heading.Parent(), heading, paragraph)
	}
	doc := Doc{HTML: render(comments, root, src), Markdown: flatten(root, src)}
	if root.ChildCount() == 1 && root.FirstChild().Kind() == ast.KindParagraph {
		doc.HTML = strings.TrimSuffix(strings.TrimPrefix(doc.HTML, "<p>"), "</p>")
	}
	return doc
}

func isWeb(address string) bool {
	u, err := url.Parse(address)
	return err == nil && (u.Scheme == "http" || u.Scheme == "https" || u.Scheme == "mailto")
}

func isLocal(address string) bool {
	u, err := url.Parse(address)
	return err == nil && u.Scheme == "" && u.Host == ""
}

func render(md goldmark.Markdown, root ast.Node, src []byte) string {
	var out bytes.Buffer
	_ = md.Renderer().Render(&out, src, root) // a buffer takes every write
	// Code that scrolls sideways must be reachable by keyboard.
	return strings.ReplaceAll(strings.TrimSpace(out.String()), "<pre>", `<pre tabindex="0">`)
}

func collect(root ast.Node, kinds ...ast.NodeKind) (found []ast.Node) {
	_ = ast.Walk(root, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering && slices.Contains(kinds, n.Kind()) {
			found = append(found, n)
		}
		return ast.WalkContinue, nil
	})
	return found
}

func adopt(parent, from ast.Node) {
	for from.HasChildren() {
		parent.AppendChild(parent, from.FirstChild())
	}
}

// tame keeps links to the web, turns remote images into links, and leaves local addresses to local.
// What is left, such as a javascript: link, becomes its text.
func tame(root ast.Node, src []byte, local Resolver) {
	for _, n := range collect(root, ast.KindLink, ast.KindImage, ast.KindAutoLink) {
		link, parent := ast.NewLink(), n.Parent()
		image, isImage := n.(*ast.Image)
		switch n := n.(type) {
		case *ast.Link:
			link.Destination, link.Title = n.Destination, n.Title
		case *ast.Image:
			link.Destination = n.Destination
		case *ast.AutoLink:
			if link.Destination = n.URL(src); n.AutoLinkType == ast.AutoLinkEmail {
				link.Destination = append([]byte("mailto:"), link.Destination...)
			}
			link.AppendChild(link, ast.NewString(n.Label(src)))
		}
		address := unescape(link.Destination)
		switch {
		case isWeb(address):
		case isLocal(address):
			if link.Destination = []byte(local(address)); isImage && len(link.Destination) > 0 {
				image.Destination = link.Destination
				continue
			}
		default:
			link.Destination = nil
		}

		if adopt(link, n); len(link.Destination) == 0 || parent.Kind() == ast.KindLink {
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

func unescape(source []byte) string {
	return html.UnescapeString(string(util.UnescapePunctuations(source)))
}

// flatten writes a parsed comment as Markdown again, keeping its text, code and links.
func flatten(root ast.Node, src []byte) string {
	var paragraphs []string
	for _, block := range collect(root, ast.KindParagraph, ast.KindHeading, ast.KindTextBlock, ast.KindFencedCodeBlock, ast.KindCodeBlock) {
		line := inline(block, src)
		if block.IsRaw() {
			line = Code(string(block.Lines().Value(src)))
		}
		if block.Parent().Kind() == ast.KindListItem && block.PreviousSibling() == nil {
			line = "• " + line
		}
		paragraphs = append(paragraphs, strings.TrimSpace(line))
	}
	return strings.Join(paragraphs, "\n\n")
}

var bareAddress = regexp.MustCompile(`(?i)://|www\.`)

func inline(parent ast.Node, src []byte) string {
	var out, pending []byte // text is escaped a run at a time, as escapes depend on neighbours
	flush := func(markdown string) {
		out, pending = append(out, Text(unescape(pending))...), pending[:0]
		// GitHub takes all up to the next space as part of a bare address, even a code span's opening fence.
		if word := out[bytes.LastIndexByte(out, ' ')+1:]; markdown != "" && bareAddress.Match(word) {
			out = append(out, ' ')
		}
		out = append(out, markdown...)
	}
	var visit func(ast.Node)
	visit = func(parent ast.Node) {
		for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
			switch n := n.(type) {
			case *ast.Text:
				if pending = append(pending, n.Value(src)...); n.SoftLineBreak() || n.HardLineBreak() {
					pending = append(pending, ' ')
				}
			case *ast.String:
				pending = append(pending, n.Value...)
			case *ast.CodeSpan:
				var code []byte
				for _, part := range collect(n, ast.KindText) {
					code = append(code, part.(*ast.Text).Value(src)...)
				}
				if len(pending) == 0 && bytes.HasSuffix(out, []byte("`")) {
					pending = append(pending, ' ') // two fences in a row would read as one
				}
				flush(Code(string(code)))
			case *ast.Link:
				flush(Link(inline(n, src), unescape(n.Destination)))
			default:
				visit(n)
			}
		}
	}
	visit(parent)
	flush("")
	return string(out)
}
