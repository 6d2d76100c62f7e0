// Package markup makes text from packages and users safe to show. Whatever it returns runs no script
// and loads nothing from another host. It takes three kinds of text:
//
//   - Plain text, which [Text] and [Code] escape for Markdown.
//   - Doc comments, which [Docs] and [Message] render. HTML in them is text, as in "an Input<string>".
//   - Whole pages and release notes, which [Page] renders as GitHub would, with harmless HTML kept.
package markup

import (
	"bytes"
	"html"
	"slices"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

func parse(md goldmark.Markdown, src []byte) ast.Node {
	return md.Parser().Parse(text.NewReader(src))
}

func render(md goldmark.Markdown, root ast.Node, src []byte) string {
	var out bytes.Buffer
	_ = md.Renderer().Render(&out, src, root) // a buffer takes every write
	return string(bytes.TrimSpace(out.Bytes()))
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

// unescape resolves the backslashes and entities in a piece of Markdown.
func unescape(source []byte) string {
	return html.UnescapeString(string(util.UnescapePunctuations(source)))
}

func moveChildren(to, from ast.Node) {
	for from.HasChildren() {
		to.AppendChild(to, from.FirstChild())
	}
}
