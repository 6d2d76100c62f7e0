package content

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"sdklog/internal/plain"
	"sdklog/internal/render/markup"
)

// A Page is one Markdown file, without its front matter and its comments.
type Page struct {
	File    string // below the content folder, with forward slashes
	Heading string // of a first line such as "# Title", or else the title in the front matter
	Body    string // the rest
	Links   []Link // those that name no host, in order
}

// Title is the heading, or else the file's name.
func (p *Page) Title() string { return cmp.Or(p.Heading, p.stem()) }

// Version is the version that the page is about, if it is a release's notes.
func (p *Page) Version() string { return strings.TrimLeft(p.stem(), "vV") }

func (p *Page) stem() string { return strings.TrimSuffix(path.Base(p.File), path.Ext(p.File)) }

var (
	// Some keyboards type a no-break space right after a #.
	oddSpaceInTitle = regexp.MustCompile(`^(\s*#)\p{Zs}`)
	// Front matter opens with a key, which tells it from prose between two rules.
	frontMatter = regexp.MustCompile(`(?s)^\s*---[ \t]*\n(\s*(?:#[^\n]*\n\s*)*[^\s:#-][^\n:]*:\s.*?\n)??(?:---|\.\.\.)[ \t]*(?:\n|$)`)
)

// parsePage also returns the page when its front matter is at fault.
func parsePage(file, text string) (*Page, error) {
	title, text, err := cutFrontMatter(plain.LineFeeds(text))
	text = oddSpaceInTitle.ReplaceAllString(markup.WithoutComments(text), "$1 ")
	page := &Page{File: file, Body: strings.TrimLeft(text, "\n")}
	heading, rest := markup.CutTitle(page.Body)
	page.Heading = cmp.Or(heading, title)
	// A package's page and a release's have titles of their own, so a heading stays in the text
	// unless it only repeats the package's name.
	if !isAboutPackage(file) || strings.EqualFold("packages/"+heading, path.Dir(file)) {
		page.Body = rest
	}
	return page, err
}

func cutFrontMatter(text string) (title, rest string, err error) {
	match := frontMatter.FindStringSubmatch(text)
	if match == nil {
		return "", text, nil
	}
	rest = text[len(match[0]):]
	var fields struct{ Title string }
	source := "\n" + match[1] // in place of the opening rule, so that errors have the right line
	if err := yaml.Unmarshal([]byte(source), &fields); err != nil {
		return "", rest, fmt.Errorf("its front matter is ignored: %w", err)
	}
	return strings.TrimSpace(fields.Title), rest, nil
}
