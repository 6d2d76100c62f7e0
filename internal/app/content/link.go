package content

import (
	"net/url"
	"path"
	"strings"
)

// A Link is where a page's link or image leads. It may name a file of the content folder, or one
// that only the built site has, such as "change-rules.html".
type Link struct {
	Written  string // as on the page
	Path     string // from the content folder, spelled as the file is; empty for the page itself
	Suffix   string // the query and the fragment, as written
	InFolder bool   // the content folder has the file
}

// Resolve works out an address on a page as GitHub would, but ignores letter case.
func (c *Content) Resolve(page *Page, address string) Link {
	link := Link{Written: address}
	if at := strings.IndexAny(address, "?#"); at >= 0 {
		link.Suffix = address[at:]
		address = address[:at]
	}
	if address == "" {
		return link
	}
	if decoded, err := url.PathUnescape(address); err == nil {
		address = decoded
	}
	from := path.Dir(page.File)
	if strings.HasPrefix(address, "/") {
		from = "."
	}
	// Joined below a root, so that ".." cannot lead out of the folder.
	link.Path = strings.TrimPrefix(path.Join("/", from, address), "/")

	for _, inside := range []string{"", "index.md", "README.md"} {
		if file := c.folder.find(path.Join(link.Path, inside)); file != "" {
			link.Path = file
			link.InFolder = true
			return link
		}
	}
	if link.Path == "" || strings.HasSuffix(address, "/") {
		link.Path = path.Join(link.Path, "index.html")
	}
	return link
}
