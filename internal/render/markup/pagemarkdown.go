package markup

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
)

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

// edit sanitises the HTML in a source, resolves its local addresses, and turns images on other hosts into links.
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
			changes[n.Pos()] = replacement{n.Pos() + len("!"), ""}
		}
	}
	return changes.apply(src)
}

// offsetIn finds where part, a slice of src, starts in it. The parser gives a link's address as such a
// slice, but not its position. Both end at one capacity, so the difference of those is the offset.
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
