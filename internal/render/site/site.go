// Package site turns changelogs into the paths and bytes of a site. It never fetches or parses an
// SDK, and equal input gives equal bytes.
//
// Each file comes with a key that covers all it is made from, so that the output can skip rendering
// what has not changed. Whoever shows something new on a page must add it to that page's key.
package site

import (
	"bytes"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"sdklog/internal/app/content"
	"sdklog/internal/history/cache"
	"sdklog/internal/output"
	"sdklog/internal/render/markup"
	"sdklog/internal/render/theme"
)

// Options describe a site.
type Options struct {
	Title    string
	BaseURL  string   // empty, or ending in a slash
	Packages []string // their names
	Content  *content.Content
	ThemeDir string // holds the owner's templates/ and assets/; may be empty
	Program  string // identifies this build of the program
}

// A Site makes the files of one site: [Site.Package] for each package in turn, then [Site.Finish].
type Site struct {
	Options
	Key string // identifies all input but the changelogs

	theme    *theme.Theme
	frameKey string // identifies what every page shows
	folders  map[string]string
	pages    map[*content.Page]string // where the owner's pages that stand alone go
	nav      []link

	// What Finish needs of the packages, so that their changelogs need not stay in memory.
	cards   []card
	entries []feedEntry
	indexes []searchIndex
	urls    []string
}

// New prepares a site, and checks the owner's templates, assets and pages.
func New(o Options) (*Site, error) {
	s := &Site{Options: o, folders: packageFolders(o.Packages)}
	var err error
	if s.theme, err = theme.Load(o.ThemeDir, funcs); err != nil {
		return nil, err
	}
	if err := s.placePages(); err != nil {
		return nil, err
	}
	s.frameKey = keyOf(o.Program, o.Title, o.BaseURL, s.theme.Key, fmt.Sprint(s.nav))
	parts := slices.Concat([]string{s.frameKey}, o.Packages)
	for _, page := range o.Content.All() {
		parts = append(parts, page.File, page.Heading, page.Body)
	}
	for _, name := range slices.Sorted(maps.Keys(o.Content.Images)) {
		parts = append(parts, name, o.Content.Images[name])
	}
	s.Key = keyOf(parts...)
	return s, nil
}

// UnusedTemplates returns the owner's templates that have no built-in one's name.
func (s *Site) UnusedTemplates() []string { return s.theme.Unused }

func keyOf(parts ...string) string { return string(cache.KeyOf(parts...)) }

type link struct{ Label, URL string }

func (l link) isFeed() bool { return strings.HasSuffix(l.URL, ".xml") }

// A frame is what the layout shows around a page.
type frame struct {
	site        *Site
	Path        string // from the site's root
	Root        string // the way back to it
	Title       string
	Description string
	Crumbs      []link // with paths from the root, as have the fields below
	Formats     []link // the same page as Markdown, JSON or a feed
	Script      string // an asset besides site.ts
	Base        string // for a page that is served under any path
	Wide        bool
}

func (s *Site) frame(path, title, description string) frame {
	return frame{site: s, Path: path, Root: rootOf(path), Title: title, Description: description}
}

func (f frame) SiteTitle() string { return f.site.Title }
func (f frame) Nav() []link       { return f.site.nav }

// Feeds returns the Formats that are feeds.
func (f frame) Feeds() []link {
	return slices.DeleteFunc(slices.Clone(f.Formats), func(l link) bool { return !l.isFeed() })
}

// Asset returns the address of a built asset, by the name of its source.
func (f frame) Asset(source string) (string, error) {
	asset, ok := f.site.theme.Assets[source]
	if !ok {
		return "", fmt.Errorf("there is no asset %q", source)
	}
	return f.Root + assetPath(asset.Name), nil
}

// Canonical returns the page's full address, if the site's is known.
func (f frame) Canonical() string {
	if f.site.BaseURL == "" || f.Path == notFoundPath {
		return ""
	}
	return f.site.BaseURL + f.Path
}

// formats returns links to the given files, less the feeds of a site that has none.
func (s *Site) formats(links ...link) []link {
	return slices.DeleteFunc(links, func(l link) bool { return s.BaseURL == "" && l.isFeed() })
}

// page returns a file that a template renders from what data returns.
func (s *Site) page(path, key, template string, data func() any) output.File {
	if strings.HasSuffix(path, ".html") && path != notFoundPath {
		s.urls = append(s.urls, path)
	}
	return output.File{Path: path, Key: key, Render: func(out *bytes.Buffer) error { return s.execute(out, template, data()) }}
}

func (s *Site) execute(out *bytes.Buffer, template string, data any) error {
	err := s.theme.Execute(out, template, data)
	if strings.HasSuffix(template, ".html") { // Markdown is escaped a string at a time
		markup.ShowControls(out)
	}
	return err
}

func fixed(path, text string) output.File {
	return output.File{Path: path, Render: func(out *bytes.Buffer) error {
		out.WriteString(text)
		return nil
	}}
}

// Finish returns the files that belong to no one package.
func (s *Site) Finish() []output.File {
	files := []output.File{s.homePage(), s.rulesPage(), s.notFoundPage(), s.llms(), s.searchList()}
	files = append(files, s.ownPages()...)
	for _, source := range slices.Sorted(maps.Keys(s.theme.Assets)) {
		asset := s.theme.Assets[source]
		files = append(files, fixed(assetPath(asset.Name), asset.Text))
	}
	if s.BaseURL != "" {
		files = append(append(files, s.siteFeed()), s.sitemaps()...)
	}
	return files
}

// notFoundPage is served for any missing path, so its relative links need the site's own path as
// their base.
func (s *Site) notFoundPage() output.File {
	return s.page(notFoundPath, "", "404.html", func() any {
		data := textPage{frame: s.frame(notFoundPath, "Page not found", "There is no page at this address.")}
		if base, err := url.Parse(s.BaseURL); err == nil {
			data.Base = base.EscapedPath()
		}
		data.Body = s.ownHTML(s.Content.Page("404.md"), notFoundPath)
		return data
	})
}
