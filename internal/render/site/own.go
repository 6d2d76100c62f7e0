package site

import (
	"fmt"
	"html/template"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"sdklog/internal/app/content"
	"sdklog/internal/output"
	"sdklog/internal/render/markup"
)

// A textPage is a page of the owner's prose.
type textPage struct {
	frame
	Body template.HTML
}

// placePages gives each of the owner's pages that stand alone its path. Those at the top of the
// content folder, and the index of each folder there, go in the navigation.
func (s *Site) placePages() error {
	s.pages = map[*content.Page]string{}
	taken := map[string]string{rulesPath: "the page of rules"}
	for _, page := range s.Content.Extras() {
		at := ownPath(page.File)
		if other := taken[at]; other != "" {
			return fmt.Errorf("%s would be written to %s, as is %s; rename it", page.File, at, other)
		}
		taken[at], s.pages[page] = page.File, at
		index := s.Content.Page(path.Dir(page.File) + "/index.md")
		if index == nil || index == page {
			s.nav = append(s.nav, link{page.Title(), at})
		}
	}
	s.nav = append(s.nav, link{"Rules", rulesPath})
	return nil
}

func (s *Site) ownPages() (files []output.File) {
	for _, page := range s.Content.Extras() {
		at := s.pages[page]
		data := textPage{s.frame(at, page.Title(), page.Title()+" – "+s.Title), s.ownHTML(page, at)}
		files = append(files, s.page(at, "page.html", data))
	}
	// Only images that a page shows are published.
	shown := map[string]bool{}
	for _, page := range s.Content.All() {
		markup.RenderPage(page.Body, func(address string) string {
			if file, _ := resolve(page, address); s.Content.Images[file] != "" {
				shown[file] = true
			}
			return ""
		})
	}
	for _, file := range slices.Sorted(maps.Keys(shown)) {
		files = append(files, fixed(ownPath(file), s.Content.Images[file]))
	}
	return files
}

// resolve returns the path, from the content folder, that a local link on a page names, and its fragment.
func resolve(page *content.Page, address string) (file, fragment string) {
	address, fragment, _ = strings.Cut(address, "#")
	if decoded, err := url.PathUnescape(address); err == nil {
		address = decoded
	}
	if fragment != "" {
		fragment = "#" + fragment
	}
	switch {
	case address == "":
		return "", fragment
	case strings.HasSuffix(address, "/"):
		address += "index.html"
	}
	if !strings.HasPrefix(address, "/") {
		address = path.Dir(page.File) + "/" + address
	}
	return path.Clean("/" + address)[1:], fragment
}

// pageIDs are those that the templates use around the owner's prose.
var pageIDs = strings.Fields("main search search-results releases resources notes baseline prereleases breaking warning compatible docs")

// ownHTML renders a page, which may be nil, for showing at a path.
func (s *Site) ownHTML(page *content.Page, at string) template.HTML {
	if page == nil {
		return ""
	}
	return template.HTML(markup.RenderPage(page.Body, s.ownLinks(page, at), pageIDs...))
}

// ownMarkdown is ownHTML for the Markdown twin of a page.
func (s *Site) ownMarkdown(page *content.Page, at string) string {
	if page == nil {
		return ""
	}
	return markup.Inert(page.Body, s.ownLinks(page, at))
}

// ownLinks turns a page's links, written as between files of the content folder, into ones from a path.
func (s *Site) ownLinks(page *content.Page, at string) markup.Resolver {
	return func(address string) string {
		file, fragment := resolve(page, address)
		switch target := s.Content.Page(file); {
		case file == "":
			return fragment
		case s.Content.Images[file] != "":
			file = ownPath(file)
		case target != nil && strings.EqualFold(path.Ext(file), ".md"):
			file = s.placeOf(target)
		}
		return rootOf(at) + file + fragment
	}
}

// placeOf returns the path of the site's page that shows one of the owner's.
func (s *Site) placeOf(page *content.Page) string {
	for name, folder := range s.folders {
		version := strings.TrimPrefix(strings.TrimSuffix(path.Base(page.File), path.Ext(page.File)), "v")
		switch page {
		case s.Content.Intro(name):
			return folder + indexStem + ".html"
		case s.Content.Note(name, version):
			return folder + "releases/" + slug(version) + ".html"
		}
	}
	return ownPath(page.File)
}
