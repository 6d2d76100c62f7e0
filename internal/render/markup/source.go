package markup

import (
	"bytes"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// This file edits Markdown where it stands, so that the rest stays as its author laid it out.

// edits are replacements in a source, by the offset at which they start.
type edits map[int]replacement

type replacement struct {
	stop int
	text string
}

func (e edits) apply(src []byte) []byte {
	var edited []byte
	copied := 0
	for _, start := range slices.Sorted(maps.Keys(e)) {
		if start < copied {
			continue
		}
		edited = append(edited, src[copied:start]...)
		edited = append(edited, e[start].text...)
		copied = e[start].stop
	}
	return append(edited, src[copied:]...)
}

// rewrite replaces some lines with what change makes of their text.
func (e edits) rewrite(lines []text.Segment, src []byte, change func(string) string) {
	if len(lines) == 0 {
		return
	}
	written := textOfLines(lines, src)
	changed := change(written)
	if changed == written {
		return
	}
	last := lines[len(lines)-1]
	stop := last.Start + len(bytes.TrimRight(src[last.Start:last.Stop], "\n"))
	// In a list or a quotation, each line repeats an indent or a ">".
	lineStart := bytes.LastIndexByte(src[:last.Start], '\n') + 1
	margin := string(src[lineStart:last.Start])
	e[lines[0].Start] = replacement{stop, strings.ReplaceAll(changed, "\n", "\n"+margin)}
}

func textOfLines(lines []text.Segment, src []byte) string {
	var written []byte
	for _, line := range lines {
		written = append(written, line.Value(src)...)
	}
	return strings.TrimRight(string(written), "\n")
}

// rawHTML returns the lines of each tag, comment and block of HTML.
func rawHTML(root ast.Node) (pieces [][]text.Segment) {
	for _, n := range collect(root, ast.KindRawHTML, ast.KindHTMLBlock) {
		switch n := n.(type) {
		case *ast.RawHTML:
			pieces = append(pieces, n.Segments.Sliced(0, n.Segments.Len()))
		case *ast.HTMLBlock:
			lines := slices.Clone(n.Lines().Sliced(0, n.Lines().Len()))
			if n.HasClosure() {
				lines = append(lines, n.ClosureLine)
			}
			pieces = append(pieces, lines)
		}
	}
	return pieces
}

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

// Markdown returns the text for a page of Markdown: as written, but with its HTML sanitised and its
// local addresses resolved. If it would still load or run something, it is reduced to text, code and links.
func (p Page) Markdown(source string) string {
	src := []byte(WithoutComments(source))
	out := bytes.NewBuffer(p.edit(src))
	ShowControls(out) // after the edit, which decodes entities
	if isInert(out.Bytes()) {
		return strings.Trim(out.String(), "\n")
	}
	root := parse(withoutHTML, src)
	resolveLinks(root, src, p.Local)
	out = bytes.NewBufferString(flatten(root, src))
	ShowControls(out)
	return out.String()
}

func (p Page) edit(src []byte) []byte {
	root := parse(github, src)
	changes := edits{}
	for _, lines := range rawHTML(root) {
		changes.rewrite(lines, src, func(html string) string { return sanitize(html, p.Local) })
	}
	for _, n := range collect(root, ast.KindLink, ast.KindImage) {
		written := destinationOf(n)
		address := unescape(written)
		target := follow(address, p.Local)
		if start, found := offsetIn(src, written); found && isLocal(address) {
			changes[start] = replacement{start + len(written), destination.Replace(target)}
		}
		if n.Kind() == ast.KindImage && isWeb(target) && n.Parent().Kind() != ast.KindLink {
			changes[n.Pos()] = replacement{n.Pos() + len("!"), ""} // which makes it a link
		}
	}
	return changes.apply(src)
}

// offsetIn finds a slice of src. The parser gives a link's address as one, but not where it lies.
func offsetIn(src, part []byte) (offset int, found bool) {
	offset = cap(src) - cap(part)
	return offset, len(part) > 0 && offset >= 0 && offset < len(src) && &src[offset] == &part[0]
}

func destinationOf(n ast.Node) []byte {
	if image, ok := n.(*ast.Image); ok {
		return image.Destination
	}
	return n.(*ast.Link).Destination
}

// isInert reports whether Markdown is safe even in a program that filters nothing, and whether each
// of its links leads somewhere.
func isInert(src []byte) bool {
	root := parse(github, src)
	for _, lines := range rawHTML(root) {
		html := textOfLines(lines, src)
		if sanitize(html, func(address string) string { return address }) != html {
			return false
		}
	}
	return !slices.ContainsFunc(collect(root, ast.KindLink, ast.KindImage, ast.KindAutoLink), func(n ast.Node) bool {
		if bare, ok := n.(*ast.AutoLink); ok {
			return bare.AutoLinkType != ast.AutoLinkEmail && !isWeb(string(bare.URL(src)))
		}
		address := unescape(destinationOf(n))
		allowed := isLocal(address) || n.Kind() == ast.KindLink && isWeb(address)
		return address == "" || !allowed
	})
}

// CutTitle splits a text that opens with a top heading into that heading's words and the rest.
func CutTitle(source string) (title, rest string) {
	lines := strings.SplitAfterN(strings.TrimLeft(source, "\n"), "\n", 3)
	// A heading takes one line as "# Title", and two when it is underlined.
	for count := 1; count <= min(len(lines), 2); count++ {
		opening := strings.Join(lines[:count], "")
		body, err := parseHTML(opening, nowhere)
		if err == nil && body.FirstChild != nil && body.FirstChild.Data == "h1" && !strings.HasPrefix(opening, "<") {
			return textOf(body), strings.Join(lines[count:], "")
		}
	}
	return "", source
}
