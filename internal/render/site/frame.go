package site

import (
	"fmt"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/render/theme"
)

type link struct{ Label, URL string }

func (l link) isFeed() bool { return strings.HasSuffix(l.URL, ".xml") }

// everyPage is the part of a frame that is the same on all pages.
type everyPage struct {
	SiteTitle string
	Nav       []link
	baseURL   string
	assets    map[string]theme.Asset
}

// A frame is what the layout shows around a page.
type frame struct {
	*everyPage
	Path        string      // from the site's root
	Root        string      // the way back to it
	Package     string      // the name of the one that the page belongs to, if any
	Dialect     api.Dialect // of that package
	Title       string
	Description string
	Crumbs      []link // with paths from the root, as have the fields below
	Formats     []link // the same page as Markdown, JSON or a feed
	Script      string // an asset besides site.ts
	Base        string // for a page that is served under any path
	Wide        bool
}

func (s *Site) frame(path, title, description string) frame {
	return frame{everyPage: s.everyPage, Path: path, Root: rootOf(path), Title: title, Description: description}
}

// Feeds returns the Formats that are feeds.
func (f frame) Feeds() []link {
	return slices.DeleteFunc(slices.Clone(f.Formats), func(l link) bool { return !l.isFeed() })
}

// Asset returns the address of a built asset, by the name of its source.
func (f frame) Asset(source string) (string, error) {
	asset, ok := f.assets[source]
	if !ok {
		return "", fmt.Errorf("there is no asset %q", source)
	}
	return f.Root + assetPath(asset.Name), nil
}

// Canonical returns the page's full address, if the site's is known.
func (f frame) Canonical() string {
	if f.baseURL == "" || f.Path == notFoundPath {
		return ""
	}
	return f.baseURL + f.Path
}

// formats returns links to the given files, less the feeds of a site that has none.
func (s *Site) formats(links ...link) []link {
	return slices.DeleteFunc(links, func(l link) bool { return s.BaseURL == "" && l.isFeed() })
}
