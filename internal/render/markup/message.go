package markup

import (
	"html"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/util"
)

// oneParagraph knows no blocks, so a message that opens with "1." or ">" stays a line of text.
var oneParagraph = goldmark.New(goldmark.WithParser(parser.NewParser(
	parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 0)),
	parser.WithInlineParsers(inlineWithoutHTML...),
)))

// Message renders one line of a doc comment, such as the reason for a deprecation, with its code, links
// and emphasis. Its HTML may stand inside a paragraph.
func Message(line string) Doc {
	if !strings.ContainsAny(line, "`[*") { // as in nearly all, whose __names__ then keep their underscores
		return Doc{HTML: html.EscapeString(line), Markdown: Text(line)}
	}
	return renderDoc(oneParagraph, strings.Join(strings.Fields(line), " "))
}
