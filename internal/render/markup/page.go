package markup

import (
	"bytes"
	"maps"
	"slices"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

var (
	// Alignment goes in an attribute, as the site's security policy forbids inline styles.
	pages = goldmark.New(withoutHTML(parser.WithAutoHeadingID()), goldmark.WithExtensions(
		extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)), extension.Strikethrough, extension.Linkify))
	// foreign reads Markdown the way that other programs will.
	foreign = goldmark.New(goldmark.WithExtensions(extension.GFM))
)

// A Resolver gives the address to use for a link or image within the site, or nothing to make it text.
type Resolver func(address string) string

// RenderPage renders the owner's Markdown as HTML, for a page that has its own title and already
// uses the given ids.
func RenderPage(source string, local Resolver, takenIDs ...string) string {
	src, context := []byte(source), parser.NewContext()
	for _, id := range takenIDs {
		context.IDs().Put([]byte(id))
	}
	root := pages.Parser().Parse(text.NewReader(src), parser.WithContext(context))
	tame(root, src, local)
	for _, heading := range collect(root, ast.KindHeading) {
		heading := heading.(*ast.Heading)
		heading.Level = max(heading.Level, 2)
	}
	return render(pages, root, src)
}

// Inert returns the owner's Markdown for a Markdown page: as written, but with HTML escaped and local
// addresses resolved. If it would still load or run something, it is reduced to text, code and links.
func Inert(source string, local Resolver) string {
	src := []byte(source)
	root := pages.Parser().Parse(text.NewReader(src))
	if edited := edit(root, src, local); isInert(edited) {
		return string(bytes.Trim(edited, "\n"))
	}
	root = comments.Parser().Parse(text.NewReader(src))
	tame(root, src, local)
	return flatten(root, src)
}

func edit(root ast.Node, src []byte, local Resolver) (edited []byte) {
	type replacement struct {
		length int
		text   string
	}
	edits := map[int]replacement{} // by offset, as several links may share one definition
	for _, n := range collect(root, ast.KindText, ast.KindLink, ast.KindImage) {
		if words, ok := n.(*ast.Text); ok {
			for at := words.Segment.Start; at < words.Segment.Stop && n.Parent().Kind() != ast.KindCodeSpan; at++ {
				if src[at] == '<' && (at == 0 || src[at-1] != '\\') {
					edits[at] = replacement{1, "&lt;"}
				}
			}
		} else if written := destinationOf(n); len(written) > 0 && isLocal(unescape(written)) {
			// A node has no offset for its destination, but that is a slice of the source.
			if at := cap(src) - cap(written); at >= 0 && at < len(src) && &src[at] == &written[0] {
				edits[at] = replacement{len(written), destination.Replace(local(unescape(written)))}
			}
		}
	}
	copied := 0
	for _, at := range slices.Sorted(maps.Keys(edits)) {
		edited = append(append(edited, src[copied:at]...), edits[at].text...)
		copied = at + edits[at].length
	}
	return append(edited, src[copied:]...)
}

func destinationOf(n ast.Node) []byte {
	if image, ok := n.(*ast.Image); ok {
		return image.Destination
	}
	return n.(*ast.Link).Destination
}

func isInert(src []byte) bool {
	root := foreign.Parser().Parse(text.NewReader(src))
	return !slices.ContainsFunc(collect(root, ast.KindHTMLBlock, ast.KindRawHTML, ast.KindLink, ast.KindImage, ast.KindAutoLink), func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Link:
			return !isWeb(unescape(n.Destination)) && !isLocal(unescape(n.Destination))
		case *ast.Image:
			return !isLocal(unescape(n.Destination))
		case *ast.AutoLink:
			return n.AutoLinkType != ast.AutoLinkEmail && !isWeb(string(n.URL(src)))
		}
		return true
	})
}
