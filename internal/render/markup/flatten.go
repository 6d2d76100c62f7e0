package markup

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// flatten writes parsed Markdown out again as paragraphs of text, code and links, each on one line.
func flatten(root ast.Node, src []byte) string {
	var paragraphs []string
	for _, block := range collect(root, ast.KindParagraph, ast.KindHeading, ast.KindTextBlock, ast.KindFencedCodeBlock, ast.KindCodeBlock) {
		var line string
		if block.IsRaw() {
			line = Code(string(block.Lines().Value(src)))
		} else {
			line = inline(block, src)
		}
		if block.Parent().Kind() == ast.KindListItem && block.PreviousSibling() == nil {
			line = "• " + line
		}
		paragraphs = append(paragraphs, strings.TrimSpace(line))
	}
	return strings.Join(paragraphs, "\n\n")
}

func inline(parent ast.Node, src []byte) string {
	w := lineWriter{src: src}
	w.children(parent)
	w.flush()
	return string(w.out)
}

// A lineWriter writes the inside of a paragraph.
type lineWriter struct {
	src     []byte
	out     []byte
	pending []byte // text is escaped a run at a time, as escapes depend on neighbours
}

func (w *lineWriter) children(parent ast.Node) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.Text:
			w.pending = append(w.pending, n.Value(w.src)...)
			if n.SoftLineBreak() || n.HardLineBreak() {
				w.pending = append(w.pending, ' ')
			}
		case *ast.String:
			w.pending = append(w.pending, n.Value...)
		case *ast.CodeSpan:
			var code []byte
			for _, part := range collect(n, ast.KindText) {
				code = append(code, part.(*ast.Text).Value(w.src)...)
			}
			w.markdown(Code(string(code)))
		case *ast.Link:
			w.markdown(Link(inline(n, w.src), unescape(n.Destination)))
		default:
			w.children(n)
		}
	}
}

func (w *lineWriter) flush() {
	w.append(Text(unescape(w.pending)))
	w.pending = w.pending[:0]
}

var bareAddress = regexp.MustCompile(`(?i)://|www\.`)

// markdown writes a code span or a link.
func (w *lineWriter) markdown(piece string) {
	w.flush()
	// GitHub takes all up to the next space as part of a bare address, even a code span's opening fence.
	lastWord := w.out[bytes.LastIndexByte(w.out, ' ')+1:]
	if bareAddress.Match(lastWord) {
		w.out = append(w.out, ' ')
	}
	w.append(piece)
}

func (w *lineWriter) append(piece string) {
	if strings.HasPrefix(piece, "`") && bytes.HasSuffix(w.out, []byte("`")) {
		w.out = append(w.out, ' ') // two fences in a row would read as one
	}
	w.out = append(w.out, piece...)
}
