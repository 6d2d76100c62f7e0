package site_test

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sdklog/internal/testkit/sitetest"
)

var (
	lineSuffix = regexp.MustCompile(`:[LR][1-9]\d*$`)
	// The addresses in feeds, the sitemap and JSON.
	dataLink = regexp.MustCompile(`(?:<link rel="\w+" href="|<loc>|"url":")([^"<]+)`)
)

func TestEveryLinkResolves(t *testing.T) {
	logs := sitetest.Load(t, sitetest.ShopVersions)
	for _, base := range []string{baseURL, ""} {
		o := options(t, sitetest.Content)
		o.BaseURL = base
		b := build(t, o, logs)
		documents := b.documents()
		followed := map[string]int{}
		for name, text := range b.files {
			var links []string
			if doc, isPage := documents[name]; isPage {
				links = doc.Values("href", "src")
			} else if path.Ext(name) != ".js" {
				for _, match := range dataLink.FindAllStringSubmatch(text, -1) {
					links = append(links, match[1])
				}
			}
			for _, link := range links {
				if problem := b.follow(documents, name, link); problem != "" {
					t.Errorf("%s links to %s: %s", name, link, problem)
				}
				followed[path.Ext(name)]++
			}
		}
		for _, ext := range []string{".html", ".md", ".txt", ".json", ".xml"} {
			if wanted := ext != ".xml" || base != ""; wanted != (followed[ext] > 0) {
				t.Errorf("with base URL %q, %s files have %d links", base, ext, followed[ext])
			}
		}
	}
}

// Netlify serves a folder's index at the folder's address without the slash, and from the root of a host.
func TestLinksSurviveAMissingSlash(t *testing.T) {
	for name, doc := range whole(t).documents() {
		if path.Base(name) != "index.html" {
			continue
		}
		with, without := url.URL{Path: "/" + name}, url.URL{Path: path.Dir("/" + name)}
		for _, link := range doc.Values("href", "src") {
			to, err := url.Parse(link)
			check(t, err)
			if to.Path != "" && with.ResolveReference(to).Path != without.ResolveReference(to).Path {
				t.Errorf("%s links to %s", name, link)
			}
		}
	}
}

// follow says what is wrong with a link, if anything.
func (b built) follow(documents map[string]sitetest.Document, from, link string) string {
	page, _ := url.Parse(baseURL + from)
	to, err := page.Parse(link)
	switch {
	case err != nil:
		return err.Error()
	case to.Host != page.Host, from == "404.html" && (link == "/changes/" || link == "/"):
		return ""
	case strings.HasPrefix(link, "/"):
		return "it is not relative"
	}
	name, inside := strings.CutPrefix(to.Path, "/changes/")
	if _, exists := b.files[name]; !exists || !inside {
		return "there is no such file"
	}
	var found bool
	switch {
	case to.Fragment == "" || slices.Contains(documents[name].Values("id"), to.Fragment):
		found = true
	case path.Base(path.Dir(name)) == "files":
		found = slices.Contains(diffsOn(documents[name]), lineSuffix.ReplaceAllString(to.Fragment, ""))
	case path.Base(name) == "source.html":
		found = strings.HasPrefix(to.Fragment, "latest/") && documents[name].Elements("option") != nil
	case path.Base(name) == "upgrade.html":
		state, _ := url.ParseQuery(to.EscapedFragment())
		versions := b.files[path.Dir(name)+"/index.json"]
		found = strings.Contains(versions, `"version":"`+state.Get("from")+`"`) && strings.Contains(versions, `"version":"`+state.Get("to")+`"`)
	}
	if !found {
		return "that page has no such place"
	}
	return ""
}

// diffsOn returns the paths on a page of changed files.
func diffsOn(doc sitetest.Document) (paths []string) {
	for _, name := range doc.Elements("code") {
		paths = append(paths, name.Text())
	}
	for _, encoded := range doc.Values("data-path") {
		decoded, _ := url.PathUnescape(encoded)
		paths = append(paths, decoded)
	}
	return paths
}

func TestPagesAreWellFormed(t *testing.T) {
	b := whole(t)
	for name, doc := range b.documents() {
		if titles := doc.Elements("h1"); len(titles) != 1 {
			t.Errorf("%s has %d titles", name, len(titles))
		}
		if path.Ext(name) != ".html" {
			continue
		}
		seen := map[string]bool{}
		for _, id := range doc.Values("id") {
			if seen[id] {
				t.Errorf("%s has the id %q twice", name, id)
			}
			seen[id] = true
		}
		for chunk := range strings.FieldsSeq(strings.Join(doc.Values("data-chunk", "data-index", "data-where"), " ")) {
			if file := path.Join(path.Dir(name), doc.Values("data-chunks")[0], chunk+".js"); b.files[file] == "" {
				t.Errorf("%s needs %s", name, file)
			}
		}
		listed := strings.Contains(b.files["sitemap.xml"], "<loc>"+baseURL+name+"</loc>")
		canonical := slices.Contains(doc.Values("href"), baseURL+name)
		if wanted := name != "404.html"; listed != wanted || canonical != wanted {
			t.Errorf("%s: in the sitemap: %t; has a canonical link: %t", name, listed, canonical)
		}
	}
}
