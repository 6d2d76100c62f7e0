package sitetest

import (
	"bytes"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	renderer "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"
)

// A Document is a parsed page.
type Document struct{ *html.Node }

// HTML parses a page as a browser would.
func HTML(text string) Document {
	root, _ := html.Parse(strings.NewReader(text)) // any text is some HTML
	return Document{root}
}

var trusting = goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithParserOptions(parser.WithAutoHeadingID()), goldmark.WithRendererOptions(renderer.WithUnsafe()))

// Markdown parses a page as a renderer that filters nothing would.
func Markdown(text string) Document {
	var out bytes.Buffer
	_ = trusting.Convert([]byte(text), &out) // a buffer takes every write
	return HTML(out.String())
}

// Elements returns the elements with a tag.
func (d Document) Elements(tag string) (found []Document) {
	for n := range d.Descendants() {
		if n.Type == html.ElementNode && n.Data == tag {
			found = append(found, Document{n})
		}
	}
	return found
}

// Values returns those of the named attributes, on any element.
func (d Document) Values(names ...string) (values []string) {
	for n := range d.Descendants() {
		for _, a := range n.Attr {
			if slices.Contains(names, a.Key) {
				values = append(values, a.Val)
			}
		}
	}
	return values
}

// Text returns what a reader sees.
func (d Document) Text() string {
	var text strings.Builder
	for n := range d.Descendants() {
		if n.Type == html.TextNode {
			text.WriteString(n.Data)
		}
	}
	return text.String()
}

// Controls matches what drives a terminal or reverses text.
var Controls = regexp.MustCompile(`[\x00-\x08\x0b-\x1f\x7f-\x{9f}\x{202a}-\x{202e}]`)

// Active returns what would run or load something, other than the site's own files.
func (d Document) Active() (found []string) {
	for n := range d.Descendants() {
		// The fixtures hold <iframe>, Input<string> and <img src=x>, none of which may become an element.
		isInlineScript := n.Data == "script" && n.FirstChild != nil
		if n.Type == html.ElementNode && (n.Data == "iframe" || n.Data == "string" || isInlineScript) {
			found = append(found, "<"+n.Data+">")
		}
		for _, a := range n.Attr {
			u, err := url.Parse(a.Val)
			scripted := a.Key == "href" && strings.HasPrefix(strings.ToLower(a.Val), "javascript:")
			foreign := a.Key == "src" && (err != nil || u.Host != "" || a.Val == "x")
			if scripted || foreign || strings.HasPrefix(a.Key, "on") {
				found = append(found, a.Key+"="+a.Val)
			}
		}
	}
	return found
}
