package markup

import (
	"net/url"

	"github.com/yuin/goldmark/ast"
)

// A Resolver gives the address to use for a link or image that names no host, or nothing to make it text.
type Resolver func(address string) string

func nowhere(string) string { return "" }

func isWeb(address string) bool {
	u, err := url.Parse(address)
	return err == nil && (u.Scheme == "http" || u.Scheme == "https" || u.Scheme == "mailto")
}

func isLocal(address string) bool {
	u, err := url.Parse(address)
	return err == nil && u.Scheme == "" && u.Host == ""
}

// follow returns where a link may lead: to the web, or to what local makes of it. Any other, such as
// a javascript: link, leads nowhere.
func follow(address string, local Resolver) string {
	switch {
	case isWeb(address):
		return address
	case isLocal(address) && address != "":
		return local(address)
	}
	return ""
}

// resolveLinks turns every link and image into a plain link, or into its text if it leads nowhere.
func resolveLinks(root ast.Node, src []byte, local Resolver) {
	for _, n := range collect(root, ast.KindLink, ast.KindImage, ast.KindAutoLink) {
		link := asLink(n, src)
		address := unescape(link.Destination)
		target := follow(address, local)
		if target != address {
			link.Destination = []byte(target)
		}
		parent := n.Parent()
		if target == "" || parent.Kind() == ast.KindLink { // links do not nest
			for link.HasChildren() {
				parent.InsertBefore(parent, n, link.FirstChild())
			}
			parent.RemoveChild(parent, n)
			continue
		}
		if !link.HasChildren() {
			link.AppendChild(link, ast.NewString(link.Destination))
		}
		parent.ReplaceChild(parent, n, link)
	}
}

// asLink returns a link that has taken over the address and the children of a link or image.
func asLink(n ast.Node, src []byte) *ast.Link {
	link := ast.NewLink()
	switch n := n.(type) {
	case *ast.Link:
		link.Destination = n.Destination
		link.Title = n.Title
	case *ast.Image:
		link.Destination = n.Destination
	case *ast.AutoLink:
		link.Destination = n.URL(src)
		if n.AutoLinkType == ast.AutoLinkEmail {
			link.Destination = append([]byte("mailto:"), link.Destination...)
		}
		link.AppendChild(link, ast.NewString(n.Label(src)))
	}
	moveChildren(link, n)
	return link
}
