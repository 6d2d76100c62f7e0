package markup

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"

	"sdklog/internal/plain"
)

// Summary returns the opening words of some Markdown as one line of plain text, of about limit bytes
// at most. Code blocks are left out, and a heading leads to what follows it: "Fixed: A crash; A leak".
func Summary(source string, limit int) string {
	body, _ := parseHTML(startOf(source), nowhere) // what nests too deeply has no words
	var w summaryWriter
	w.children(body)
	return abridge(strings.TrimSpace(plain.Line(string(w.out))), limit)
}

type summaryWriter struct {
	out       []byte
	separator string // due before the next words
}

func (w *summaryWriter) children(parent *html.Node) {
	for n := range parent.ChildNodes() {
		switch {
		case n.Type == html.TextNode:
			w.words(n.Data)
		case n.Data == "pre": // left out
		case headingLevel(n) > 0, n.Data == "strong" && parent.Data == "blockquote": // or the title of an alert
			w.block(n, ": ")
		case n.Data == "p", n.Data == "li", n.Data == "td", n.Data == "th", n.Data == "summary":
			w.block(n, "; ")
		case n.Data == "blockquote":
			markAlert(n)
			w.children(n)
		default:
			w.children(n)
		}
	}
}

func (w *summaryWriter) block(n *html.Node, after string) {
	w.separate("; ")
	w.children(n)
	w.separate(after)
}

func (w *summaryWriter) separate(with string) {
	if w.separator == "" && len(bytes.TrimSpace(w.out)) > 0 {
		w.separator = with
	}
}

func (w *summaryWriter) words(text string) {
	if w.separator != "" && strings.TrimSpace(text) == "" {
		return
	}
	if w.separator != "" {
		w.out = bytes.TrimRight(w.out, " \n")
		endsInPunctuation := bytes.LastIndexAny(w.out, ".:;!?") == len(w.out)-1
		if endsInPunctuation {
			w.separator = " "
		}
	}
	w.out = append(w.out, w.separator+text...)
	w.separator = ""
}

// abridge cuts a line between words, or between characters if it has no spaces.
func abridge(line string, limit int) string {
	if len(line) <= limit {
		return line
	}
	end := strings.LastIndexByte(line[:limit], ' ')
	if end < limit/2 {
		end = limit
		for !utf8.RuneStart(line[end]) {
			end--
		}
	}
	return strings.TrimRight(line[:end], ";:,") + " …"
}
