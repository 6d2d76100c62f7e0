package markup

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark"
	emoji "github.com/yuin/goldmark-emoji"
	"github.com/yuin/goldmark/extension"
	renderer "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// github is Markdown as GitHub reads it. Its HTML is not safe until sanitize has seen it.
var github = goldmark.New(
	goldmark.WithExtensions(
		// Alignment goes in an attribute, as the site's security policy forbids inline styles.
		extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
		extension.NewLinkify(extension.WithLinkifyEmailRegexp(email)),
		extension.Strikethrough, extension.TaskList, extension.Footnote,
		emoji.New(emoji.WithRenderingMethod(emoji.Unicode)),
	),
	goldmark.WithRendererOptions(renderer.WithUnsafe()),
)

// email ends in letters, unlike the name@1.2.3 of which release notes are full.
var email = regexp.MustCompile(`^[\w.+-]{1,64}@(?:[A-Za-z0-9-]{1,63}\.)+[A-Za-z]{2,}\b`)

// A Page renders a whole text of Markdown as a part of one of the site's pages.
type Page struct {
	Local      Resolver
	TopHeading int      // higher headings are lowered to this level
	TakenIDs   []string // those of the page around it
	IDPrefix   string   // keeps a stranger's ids apart from all others
}

// HTML returns the text as HTML in which every element is closed.
func (p Page) HTML(source string) string {
	body, err := parseHTML(source, p.resolve)
	if err != nil { // it nests deeper than the parser allows
		return focusableCode("<pre>" + html.EscapeString(WithoutComments(source)) + "</pre>")
	}
	taken := map[string]int{}
	for _, id := range p.TakenIDs {
		taken[id] = 1
	}
	for _, n := range slices.Collect(body.Descendants()) {
		p.setAnchors(n, taken)
		if level := headingLevel(n); level > 0 {
			n.Data = fmt.Sprint("h", max(level, p.TopHeading))
		}
		switch n.DataAtom {
		case atom.Blockquote:
			markAlert(n)
		case atom.Pre, atom.Table: // they may scroll sideways, which the keyboard must reach
			n.Attr = withAttribute(n.Attr, "tabindex", "0")
		}
	}
	var out strings.Builder
	for n := range body.ChildNodes() {
		_ = html.Render(&out, n) // a builder takes every write
	}
	return out.String()
}

// setAnchors gives a heading an id, and keeps every id and name apart from those of the page around it.
func (p Page) setAnchors(n *html.Node, taken map[string]int) {
	id := attribute(n.Attr, "id")
	if id == "" && headingLevel(n) > 0 {
		id = headingID(textOf(n))
	}
	if id != "" {
		n.Attr = withAttribute(n.Attr, "id", unique(p.IDPrefix+id, taken))
	}
	if name := attribute(n.Attr, "name"); name != "" {
		n.Attr = withAttribute(n.Attr, "name", p.IDPrefix+name)
	}
}

func (p Page) resolve(address string) string {
	if id, ok := strings.CutPrefix(address, "#"); ok {
		return "#" + p.IDPrefix + id
	}
	return p.Local(address)
}

func parseHTML(source string, local Resolver) (*html.Node, error) {
	body := &html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div}
	nodes, err := html.ParseFragment(strings.NewReader(toHTML(source, local)), body)
	for _, n := range nodes {
		body.AppendChild(n)
	}
	return body, err
}

func toHTML(source string, local Resolver) string {
	src := []byte(source)
	return sanitize(render(github, parse(github, src), src), local)
}

// LocalAddresses returns those that a text links to or shows, in order.
func LocalAddresses(source string) (addresses []string) {
	toHTML(source, func(address string) string {
		addresses = append(addresses, address)
		return ""
	})
	return addresses
}

var headings = []atom.Atom{atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6}

// headingLevel is zero for what is no heading.
func headingLevel(n *html.Node) int { return slices.Index(headings, n.DataAtom) + 1 }

func textOf(n *html.Node) string {
	var text strings.Builder
	for child := range n.Descendants() {
		if child.Type == html.TextNode {
			text.WriteString(child.Data)
		}
	}
	return strings.TrimSpace(text.String())
}

// headingID gives a heading the id that it has on GitHub: "Über `max_age`!" has über-max_age.
func headingID(heading string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-', r == '_', unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark):
			return unicode.ToLower(r)
		}
		return -1
	}, heading)
}

// unique numbers an id that is taken, as in steps-1. The map counts how often each was asked for.
func unique(id string, taken map[string]int) string {
	free := id
	for taken[free] > 0 {
		free = fmt.Sprintf("%s-%d", id, taken[id])
		taken[id]++
	}
	taken[free]++
	return free
}

var alertMark = regexp.MustCompile(`(?i)^\[!(note|tip|important|warning|caution)\]\s*`)

// markAlert turns a quotation that opens with "[!WARNING]" or the like into an alert with a title.
func markAlert(quote *html.Node) {
	paragraph := quote.FirstChild
	for paragraph != nil && paragraph.Type != html.ElementNode {
		paragraph = paragraph.NextSibling
	}
	if paragraph == nil || paragraph.FirstChild == nil || paragraph.FirstChild.Type != html.TextNode {
		return
	}
	opening := paragraph.FirstChild
	mark := alertMark.FindStringSubmatch(opening.Data)
	if mark == nil {
		return
	}
	opening.Data = opening.Data[len(mark[0]):]
	kind := strings.ToLower(mark[1])
	title := &html.Node{Type: html.ElementNode, Data: "strong"}
	title.AppendChild(&html.Node{Type: html.TextNode, Data: strings.ToUpper(kind[:1]) + kind[1:]})
	quote.InsertBefore(title, paragraph)
	quote.Attr = withAttribute(quote.Attr, "class", "alert alert-"+kind)
}

// CutTitle splits a text that opens with a top heading into that heading's words and the rest.
func CutTitle(source string) (title, rest string) {
	lines := strings.SplitAfterN(strings.TrimLeft(source, "\n"), "\n", 3)
	// A heading takes one line as "# Title", and two when it is underlined.
	for count := 1; count <= min(len(lines), 2); count++ {
		opening := strings.Join(lines[:count], "")
		body, err := parseHTML(opening, nowhere)
		isTitle := err == nil && body.FirstChild != nil && body.FirstChild.Data == "h1"
		if isTitle && !strings.HasPrefix(opening, "<") { // an <h1> tag may go on over more lines
			return textOf(body), strings.Join(lines[count:], "")
		}
	}
	return "", source
}
