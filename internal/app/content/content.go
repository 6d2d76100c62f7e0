// Package content reads the Markdown that a site's owner writes, and says what each file is for.
package content

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sdklog/internal/plain"
)

// Limits on one file.
const (
	MaxPage  = 1 << 20
	MaxImage = 5 << 20
)

// A Page is one Markdown file.
type Page struct {
	File    string // below the content folder, with forward slashes
	Heading string // of a first line such as "# Title"
	Body    string // the rest
}

// Title is the heading, or else the file's name.
func (p *Page) Title() string {
	if p.Heading != "" {
		return p.Heading
	}
	return strings.TrimSuffix(path.Base(p.File), path.Ext(p.File))
}

// Content is all of a content folder. The zero value is an empty one.
type Content struct {
	pages  map[string]*Page  // by lower-case path without .md
	Images map[string]string // the bytes, by path
}

var imageTypes = []string{".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg"}

// titleLine also accepts a no-break space, which some keyboards type right after a #.
var titleLine = regexp.MustCompile(`^ {0,3}#[\s\p{Zs}](.*?)(\s#+)?\s*$`)

// Load reads dir. It leaves out hidden files, and the folders in skip, which may lie inside it.
func Load(dir string, skip ...string) (*Content, error) {
	c := &Content{pages: map[string]*Page{}, Images: map[string]string{}}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		file, hidden := filepath.Join(dir, name), strings.HasPrefix(entry.Name(), ".")
		if entry.IsDir() && (hidden || entry.Name() == "node_modules" || isOneOf(file, skip)) {
			return fs.SkipDir
		}
		ext := strings.ToLower(path.Ext(name))
		if entry.IsDir() || hidden || ext != ".md" && !slices.Contains(imageTypes, ext) {
			return nil
		}
		if err := c.add(file, name, ext == ".md"); err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		return nil
	})
	return c, err
}

func isOneOf(folder string, others []string) bool {
	info, err := os.Stat(folder)
	return err == nil && slices.ContainsFunc(others, func(other string) bool {
		otherInfo, err := os.Stat(other)
		return err == nil && os.SameFile(info, otherInfo)
	})
}

func (c *Content) add(file, name string, isPage bool) error {
	limit := int64(MaxImage)
	if isPage {
		limit = MaxPage
	}
	if info, err := os.Stat(file); err != nil {
		return err
	} else if info.Size() > limit {
		return fmt.Errorf("it is over the limit of %d MiB", limit>>20)
	}
	if !isPage {
		data, err := os.ReadFile(file)
		c.Images[name] = string(data)
		return err
	}

	data, err := plain.ReadFile(file)
	if err != nil {
		return err
	}
	page := &Page{File: name, Body: strings.TrimLeft(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), "\n")}
	first, rest, _ := strings.Cut(page.Body, "\n")
	if heading := titleLine.FindStringSubmatch(first); heading != nil {
		page.Heading, page.Body = strings.TrimSpace(heading[1]), rest
	}
	key := keyOf(name)
	if other := c.pages[key]; other != nil {
		return fmt.Errorf("it would be the same page as %s; rename one", other.File)
	}
	c.pages[key] = page
	return nil
}

func keyOf(file string) string { return strings.TrimSuffix(strings.ToLower(file), ".md") }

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

// All returns every page, by path.
func (c *Content) All() (pages []*Page) {
	for _, key := range slices.Sorted(maps.Keys(c.pages)) {
		pages = append(pages, c.pages[key])
	}
	return pages
}

// Extras returns the pages that stand alone.
func (c *Content) Extras() []*Page {
	return slices.DeleteFunc(c.All(), func(p *Page) bool { return p.aboutPackage() || p == c.Page("index.md") || p == c.Page("404.md") })
}

func (p *Page) aboutPackage() bool { return strings.HasPrefix(keyOf(p.File), "packages/") }

// Orphans returns the pages about a package or version that the site, whose versions are given by
// package, does not have.
func (c *Content) Orphans(versions map[string][]string) []*Page {
	used := map[*Page]bool{}
	for pkg, numbers := range versions {
		used[c.Intro(pkg)] = true
		for _, number := range numbers {
			used[c.Note(pkg, number)] = true
		}
	}
	return slices.DeleteFunc(c.All(), func(p *Page) bool { return !p.aboutPackage() || used[p] })
}
