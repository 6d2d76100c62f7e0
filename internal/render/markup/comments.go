package markup

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
)

// comment takes in the start of its line, since a blank line would end the block of HTML around it.
var comment = regexp.MustCompile(`(?s)(?:\n[ \t]*)?<!--(?:-?>|.*?(?:-->|$))`)

var commonMark = goldmark.New()

// WithoutComments removes what GitHub does not show: <!-- comments --> and "[//]: # (remarks)".
// Those inside code stay.
func WithoutComments(source string) string {
	if !strings.Contains(source, "<!--") && !strings.Contains(source, "]:") {
		return source
	}
	src := []byte(source)
	root := parse(github, src)
	changes := edits{}
	// Only the parser that knows no footnotes sees into those that nothing refers to.
	for _, lines := range slices.Concat(rawHTML(parse(commonMark, src)), rawHTML(root)) {
		changes.rewrite(lines, src, func(html string) string { return comment.ReplaceAllString(html, "") })
	}
	for _, n := range collect(root, ast.KindLinkReferenceDefinition) {
		target := string(n.(*ast.LinkReferenceDefinition).Destination)
		if target == "" || target == "#" {
			changes.rewrite(n.Lines().Sliced(0, n.Lines().Len()), src, func(string) string { return "" })
		}
	}
	return string(changes.apply(src))
}
