// Package content reads the Markdown that a site's owner writes, with the files that it links to,
// and says what each page is for.
package content

import (
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Content is what a content folder gives to the site. The zero value is an empty one.
type Content struct {
	Warnings []string // about files that are left out

	folder *folder
	pages  map[string]*Page  // by the key of their file
	files  map[string]string // the bytes of linked files, by path
}

// keyOf ignores letter case, and whether an accent is a character of its own, as it is on macOS.
func keyOf(file string) string { return strings.ToLower(norm.NFC.String(file)) }

// Page returns the page in a file such as "index.md", whatever its letter case, or nil.
func (c *Content) Page(file string) *Page { return c.pages[keyOf(file)] }

// Intro returns the page that opens a package's page, or nil.
func (c *Content) Intro(pkg string) *Page { return c.Page("packages/" + pkg + "/index.md") }

// Note returns the upgrade notes of a release, or nil.
func (c *Content) Note(pkg, version string) *Page {
	if note := c.Page("packages/" + pkg + "/" + version + ".md"); note != nil {
		return note
	}
	return c.Page("packages/" + pkg + "/v" + version + ".md")
}

// Notes returns the upgrade notes of all releases of a package.
func (c *Content) Notes(pkg string) (notes []*Page) {
	for _, page := range c.All() {
		if page == c.Note(pkg, page.Version()) && page != c.Intro(pkg) {
			notes = append(notes, page)
		}
	}
	return notes
}

// All returns every page, by path.
func (c *Content) All() (pages []*Page) {
	for _, key := range slices.Sorted(maps.Keys(c.pages)) {
		pages = append(pages, c.pages[key])
	}
	return pages
}

// Extras returns the pages that stand alone.
func (c *Content) Extras() []*Page {
	return slices.DeleteFunc(c.All(), func(p *Page) bool { return hasFixedPlace(p.File) })
}

// hasFixedPlace reports whether a page's name says where on the site it is shown.
func hasFixedPlace(file string) bool {
	return isAboutPackage(file) || keyOf(file) == "index.md" || keyOf(file) == "404.md"
}

func isAboutPackage(file string) bool { return strings.HasPrefix(keyOf(file), "packages/") }

func isMarkdown(file string) bool { return strings.EqualFold(path.Ext(file), ".md") }

// Files returns the bytes of the images and other files that the pages link to, by path.
func (c *Content) Files() map[string]string {
	files := map[string]string{}
	for _, page := range c.pages {
		for _, link := range page.Links {
			if data, linked := c.files[link.Path]; linked {
				files[link.Path] = data
			}
		}
	}
	return files
}

// KeepTo drops the pages about a package or version that the site does not have, so that the files
// they link to are not published either. The site's versions are given by package.
func (c *Content) KeepTo(versions map[string][]string) {
	used := map[*Page]bool{}
	for pkg, numbers := range versions {
		used[c.Intro(pkg)] = true
		for _, number := range numbers {
			used[c.Note(pkg, number)] = true
		}
	}
	for _, page := range c.All() {
		if isAboutPackage(page.File) && !used[page] {
			c.warn(c.Path(page) + " is not shown: the site has no such package or version")
			delete(c.pages, keyOf(page.File))
		}
	}
}
