// Package site turns changelogs into the paths and bytes of a site. It never fetches or parses an
// SDK, and equal input gives equal bytes.
//
// Each file comes with a key, so that the output can skip rendering what has not changed. The key is
// derived from the values that the file is given: see [recipe].
package site

import (
	"maps"
	"slices"

	"sdklog/internal/app/content"
	"sdklog/internal/output"
	"sdklog/internal/render/fingerprint"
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

	theme     *theme.Theme
	everyPage *everyPage
	hasher    *fingerprint.Hasher
	folders   map[string]string
	own       ownPaths
	nav       []link

	// What Finish needs of the packages, so that their changelogs need not stay in memory.
	cards   []card
	entries []feedEntry
	indexes []searchIndex
	urls    []string

	upgradables []upgradable
}

// New prepares a site, and checks the owner's templates, assets and pages.
func New(o Options) (*Site, error) {
	look, err := theme.Load(o.ThemeDir, funcs)
	if err != nil {
		return nil, err
	}
	s := &Site{Options: o, theme: look, hasher: newHasher(), folders: packageFolders(o.Packages)}
	if err := s.placePages(); err != nil {
		return nil, err
	}
	s.everyPage = &everyPage{o.Title, s.nav, o.BaseURL, look.Assets}
	s.Key = s.hasher.Of(o.Program, look.Key, s.everyPage, o.Packages, o.Content.All(), o.Content.Files())
	return s, nil
}

// UnusedTemplates returns the owner's templates that have no built-in one's name.
func (s *Site) UnusedTemplates() []string { return s.theme.Unused }

// Finish returns the files that belong to no one package.
func (s *Site) Finish() []output.File {
	files := []output.File{s.homePage(), s.rulesPage(), s.notFoundPage(), s.llms(), s.searchList()}
	files = append(files, s.stackPage()...)
	files = append(files, s.ownPages()...)
	for _, source := range slices.Sorted(maps.Keys(s.theme.Assets)) {
		asset := s.theme.Assets[source]
		files = append(files, fixed(assetPath(asset.Name), asset.Text))
	}
	if s.BaseURL != "" {
		files = append(files, s.siteFeed())
		files = append(files, s.sitemaps()...)
	}
	return files
}
