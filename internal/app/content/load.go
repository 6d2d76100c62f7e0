package content

import (
	"errors"
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"sdklog/internal/plain"
	"sdklog/internal/render/markup"
)

// Limits on one file.
const (
	maxPage  = 1 << 20
	maxImage = 5 << 20
	maxFile  = 25 << 20
)

var imageTypes = []string{".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg"}

func limitOf(file string) int64 {
	switch {
	case isMarkdown(file):
		return maxPage
	case slices.Contains(imageTypes, path.Ext(keyOf(file))):
		return maxImage
	}
	return maxFile
}

// wellKnown matches the keys of the pages that can only have been written for the site: index.md,
// 404.md, packages/NAME/index.md and packages/NAME/VERSION.md.
var wellKnown = regexp.MustCompile(`^(index|404|packages/(@[^/]+/)?[^/]+/(index|v?\d+\.\d+\.\d+[^/]*))\.md$`)

// Load reads the pages in dir and the files that they link to, but nothing in skip.
//
// In a folder of its own, each Markdown file is a page. At the root of a project most are not meant
// for the site, so there it starts from the well-known pages and follows their links.
func Load(dir string, skip ...string) (*Content, error) {
	c, markdown, err := open(dir, skip)
	if err != nil {
		return nil, err
	}
	queue := slices.Clone(markdown)
	if isProjectRoot(dir) {
		queue = slices.DeleteFunc(queue, func(file string) bool { return !wellKnown.MatchString(keyOf(file)) })
	}
	seen := map[string]bool{}
	for len(queue) > 0 {
		file := queue[0]
		queue = queue[1:]
		if seen[file] {
			continue
		}
		seen[file] = true
		linked, err := c.add(file)
		if errors.Is(err, errLeftOut) {
			c.warn(err.Error())
		} else if err != nil {
			return nil, err
		}
		queue = append(queue, linked...)
	}
	c.warnOfUnlinked(slices.DeleteFunc(markdown, func(file string) bool { return seen[file] }))
	return c, nil
}

// LoadNotes reads only the upgrade notes of one package.
func LoadNotes(dir, pkg string) ([]*Page, error) {
	c, markdown, err := open(dir, nil)
	if err != nil {
		return nil, err
	}
	for _, file := range markdown {
		if keyOf(path.Dir(file)) != keyOf("packages/"+pkg) || !wellKnown.MatchString(keyOf(file)) {
			continue
		}
		if _, err := c.add(file); err != nil {
			return nil, err
		}
	}
	return c.Notes(pkg), nil
}

// open returns a content of no pages yet, and the folder's Markdown files.
func open(dir string, skip []string) (c *Content, markdown []string, err error) {
	folder, err := listFolder(dir, skip)
	if err != nil {
		return nil, nil, err
	}
	markdown = slices.DeleteFunc(slices.Clone(folder.files), func(file string) bool { return !isMarkdown(file) })
	return &Content{folder: folder, pages: map[string]*Page{}, files: map[string]string{}}, markdown, nil
}

// add reads a file, and returns those that it links to.
func (c *Content) add(file string) (linked []string, err error) {
	if err := c.folder.check(file, limitOf(file)); err != nil {
		return nil, err
	}
	if isMarkdown(file) {
		return c.addPage(file)
	}
	data, err := os.ReadFile(c.folder.path(file))
	c.files[file] = string(data)
	return nil, err
}

func (c *Content) addPage(file string) (linked []string, err error) {
	if other := c.Page(file); other != nil {
		return nil, fmt.Errorf("%s: it would be the same page as %s; rename one", c.folder.path(file), other.File)
	}
	text, err := plain.ReadFile(c.folder.path(file))
	if err != nil {
		return nil, err
	}
	page, err := parsePage(file, string(text))
	if err != nil {
		c.warn(fmt.Sprintf("%s: %v", c.folder.path(file), err))
	}
	for _, address := range markup.LocalAddresses(page.Body) {
		link := c.Resolve(page, address)
		page.Links = append(page.Links, link)
		if link.InFolder {
			linked = append(linked, link.Path)
		}
	}
	c.pages[keyOf(file)] = page
	return linked, nil
}

func (c *Content) warn(warning string) { c.Warnings = append(c.Warnings, warning) }

func (c *Content) warnOfUnlinked(files []string) {
	const shown = 3
	if len(files) == 0 {
		return
	}
	names := strings.Join(files[:min(len(files), shown)], ", ")
	if len(files) > shown {
		names += fmt.Sprintf(" and %d more", len(files)-shown)
	}
	c.warn("the settings lie at a project's root, so Markdown is published only if a page links to it; left out: " + names)
}

// Path returns a page's file as the owner would name it in a command.
func (c *Content) Path(page *Page) string { return c.folder.path(page.File) }
