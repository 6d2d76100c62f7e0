package site

import (
	"cmp"
	"fmt"
	"html/template"
	"maps"
	"net/url"
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"sdklog/internal/app/content"
	"sdklog/internal/output"
	"sdklog/internal/render/markup"
)

// A textPage is a page of the owner's prose.
type textPage struct {
	frame
	Body template.HTML
}

// ownPages returns the owner's pages that stand alone, and the files that any page links to. What is
// published under a readable path can also be found under its exact one.
func (s *Site) ownPages() (files []output.File) {
	for _, page := range s.Content.Extras() {
		at := s.own.byFile[page.File]
		files = append(files, s.textPage(at, page.Title(), s.ownHTML(page, at)))
		if exact := exactPath(page.File); exact != at {
			files = append(files, redirect(exact, at))
		}
	}
	if at := s.own.allPages; at != "" {
		files = append(files, s.textPage(at, "All pages", s.listOfPages()))
	}
	linked := s.Content.Files()
	for _, file := range slices.Sorted(maps.Keys(linked)) {
		for _, at := range slices.Compact([]string{s.own.byFile[file], exactPath(file)}) {
			files = append(files, fixed(at, linked[file]))
		}
	}
	return files
}

func (s *Site) textPage(at, title string, body template.HTML) output.File {
	return s.page(at, "page.html", textPage{s.frame(at, title, title+" – "+s.Title), body})
}

func (s *Site) listOfPages() template.HTML {
	return toHTML(h.Ul(g.Map(s.Content.Extras(), func(page *content.Page) g.Node {
		return h.Li(anchor(s.own.byFile[page.File], page.Title()))
	})))
}

func redirect(from, to string) output.File {
	to = rootOf(from) + to
	head := h.Head(h.Meta(h.Charset("utf-8")), h.Meta(g.Attr("http-equiv", "refresh"), h.Content("0; url="+to)), h.TitleEl(g.Text("Moved")))
	body := h.Body(h.H1(anchor(to, "This page has moved")))
	return fixed(from, string(toHTML(h.Doctype(h.HTML(h.Lang("en"), head, body)))))
}

// notFoundPage is served for any missing path, so its relative links need the site's own path as
// their base. A site that does not know its address is taken to be at the root of its host.
func (s *Site) notFoundPage() output.File {
	data := textPage{frame: s.frame(notFoundPath, "Page not found", "There is no page at this address.")}
	data.Base = "/"
	if base, err := url.Parse(s.BaseURL); err == nil && base.Path != "" {
		data.Base = base.EscapedPath()
	}
	if page := s.Content.Page("404.md"); page != nil {
		data.Title = cmp.Or(page.Heading, data.Title)
		data.Body = s.ownHTML(page, notFoundPath)
	}
	return s.page(notFoundPath, "404.html", data)
}

// pageIDs are those that the templates use around the owner's prose.
var pageIDs = strings.Fields("main search search-results releases resources notes release-notes baseline prereleases breaking warning compatible docs")

// ownHTML renders a page, which may be nil, for showing at a path.
func (s *Site) ownHTML(page *content.Page, at string) template.HTML {
	if page == nil {
		return ""
	}
	return template.HTML(s.ownMarkup(page, at).HTML(page.Body))
}

// ownMarkdown is ownHTML for the Markdown twin of a page.
func (s *Site) ownMarkdown(page *content.Page, at string) string {
	if page == nil {
		return ""
	}
	return s.ownMarkup(page, at).Markdown(page.Body)
}

// ownMarkup turns a page's links, written as between files of the content folder, into ones from a path.
func (s *Site) ownMarkup(page *content.Page, at string) markup.Page {
	local := func(address string) string {
		link := s.Content.Resolve(page, address)
		if link.Path == "" {
			return link.Suffix
		}
		target := url.URL{Path: rootOf(at) + s.targetOf(link)}
		return target.String() + link.Suffix
	}
	return markup.Page{Local: local, TopHeading: 2, TakenIDs: pageIDs}
}

// targetOf returns the path in the site to which a link leads.
func (s *Site) targetOf(link content.Link) string {
	if at := s.own.byFile[link.Path]; at != "" {
		return at
	}
	page := s.Content.Page(link.Path)
	if page == nil {
		return link.Path
	}
	for name, folder := range s.folders {
		switch page {
		case s.Content.Intro(name):
			return folder + indexStem + ".html"
		case s.Content.Note(name, page.Version()):
			return folder + "releases/" + slug(page.Version()) + ".html"
		}
	}
	return exactPath(page.File)
}

// DeadLinks describes the links on the owner's pages that lead to none of the built site's files,
// whose sizes are given by path.
func (s *Site) DeadLinks(files map[string]int64) (dead []string) {
	for _, page := range s.Content.All() {
		for _, link := range page.Links {
			target := s.targetOf(link)
			_, isFile := files[target]
			_, isFolder := files[target+"/index.html"]
			if link.Path != "" && !isFile && !isFolder {
				dead = append(dead, fmt.Sprintf("%s links to %s, which the site does not have", s.Content.Path(page), link.Written))
			}
		}
	}
	return slices.Compact(dead)
}
