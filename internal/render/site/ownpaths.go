package site

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gosimple/unidecode"
	"golang.org/x/text/unicode/norm"
)

// ownPaths says where the owner's pages that stand alone, and the files that pages link to, are published.
type ownPaths struct {
	byFile   map[string]string
	allPages string // the list of them, if they are too many for the navigation
}

// placePages gives each of the owner's files its path, and makes the navigation.
func (s *Site) placePages() error {
	files := slices.Sorted(maps.Keys(s.Content.Files()))
	for _, page := range s.Content.Extras() {
		files = append(files, page.File)
	}
	taken := map[string]string{homePath: "the home page", rulesPath: "the page of rules", notFoundPath: "the page for missing addresses"}
	s.own.byFile = map[string]string{}
	for _, file := range files {
		at := exactPath(file)
		if other := taken[at]; other != "" {
			return fmt.Errorf("%s would be written to %s, as is %s; rename it", file, at, other)
		}
		taken[at] = file
		s.own.byFile[file] = at
	}
	for _, file := range files {
		if at := readablePath(file); taken[at] == "" {
			taken[at] = file
			s.own.byFile[file] = at
		}
	}
	s.placeNavigation(taken)
	return nil
}

// exactPath is a path that only one name can have: "Überblick.md" has -berblick~<hash>.html.
func exactPath(file string) string {
	return pathOf(file, func(name string) string { return name })
}

// readablePath spells a name in ASCII, as in uberblick.html, at the risk of meeting another's path.
func readablePath(file string) string {
	return pathOf(file, func(name string) string {
		ascii := unidecode.Unidecode(norm.NFC.String(name))
		if ascii == name || strings.TrimSpace(ascii) == "" {
			return name
		}
		return strings.TrimSpace(ascii)
	})
}

func pathOf(file string, respell func(string) string) string {
	ext := strings.ToLower(path.Ext(file))
	if ext != "" && ext != "."+slug(ext[1:]) { // not a file type, so a part of the name
		ext = ""
	}
	segments := strings.Split(file[:len(file)-len(ext)], "/")
	for i, segment := range segments {
		segments[i] = slug(strings.ReplaceAll(respell(segment), " ", "-"))
	}
	if segments[0] == "assets" && len(segments) > 1 { // hosts cache that folder for good, as its names hold hashes
		segments[0] = "content-assets"
	}
	if ext == ".md" {
		ext = ".html"
	}
	return strings.Join(segments, "/") + ext
}

// maxNav bounds the navigation, which every page repeats.
const maxNav = 10

// placeNavigation lists the owner's pages, with a folder's index.md standing for the pages beside it.
// When they are too many, it lists those nearest the top of the content folder, and a page that lists all.
func (s *Site) placeNavigation(taken map[string]string) {
	for _, page := range s.Content.Extras() {
		index := s.Content.Page(path.Dir(page.File) + "/index.md")
		if index == nil || index == page {
			s.nav = append(s.nav, link{page.Title(), s.own.byFile[page.File]})
		}
	}
	if len(s.nav) > maxNav {
		s.own.allPages = "all-pages.html"
		if taken[s.own.allPages] != "" {
			s.own.allPages = withHash("all-pages", "") + ".html"
		}
		depth := func(l link) int { return strings.Count(strings.TrimSuffix(l.URL, "/index.html"), "/") }
		slices.SortStableFunc(s.nav, func(a, b link) int { return depth(a) - depth(b) })
		s.nav = append(s.nav[:maxNav/2], link{"All pages", s.own.allPages})
	}
	s.nav = append(s.nav, link{"Rules", rulesPath})
}
