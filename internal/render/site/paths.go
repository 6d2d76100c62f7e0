package site

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/output"
)

// Every path of the site is made in this file, or for the owner's files in ownpaths.go.
// Paths hold only characters that need no escaping in a URL, in HTML or in Markdown.

const (
	homePath     = "index.html"
	rulesPath    = "change-rules.html"
	notFoundPath = "404.html"
	feedPath     = "feed.xml"
	llmsPath     = "llms.txt"
	searchPath   = "search.js"
	dataFolder   = "data/"
)

func assetPath(name string) string { return "assets/" + name }

func sitemapPath(part int) string {
	if part == 0 {
		return "sitemap.xml"
	}
	return fmt.Sprintf("sitemap-%d.xml", part)
}

func rootOf(path string) string { return strings.Repeat("../", strings.Count(path, "/")) }

// slug returns a name as one segment of a path: lower case, short, and valid on Windows. If more
// than letter case is lost, a hash of the name keeps it apart from others.
func slug(name string) string {
	const maxLen = 90
	lower := strings.ToLower(name)
	safe := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' || strings.ContainsRune("._-+@", r) {
			return r
		}
		return '-'
	}, lower)
	safe = strings.Trim(safe[:min(len(safe), maxLen)], ".")
	if safe == "" || output.CheckPath(safe) != nil {
		safe = "x-" + safe
	}
	if safe != lower {
		return withHash(safe, name)
	}
	return safe
}

func withHash(slug, name string) string {
	return fmt.Sprintf("%s~%08x", slug, uint32(xxh3.HashString(name)))
}

// slugs hands out paths. Of names that differ only in case, the first keeps the plain one.
type slugs map[string]bool

func (taken slugs) claim(folder, name string) string {
	path := folder + slug(name)
	if taken[path] {
		path = withHash(path, name)
	}
	taken[path] = true
	return path
}

func packageFolders(names []string) map[string]string {
	folders := map[string]string{}
	taken := slugs{}
	for _, name := range names {
		folder := "packages/"
		scope, base, scoped := strings.Cut(name, "/")
		if scoped {
			folder += slug(scope) + "/"
		} else {
			base = name
		}
		folders[name] = taken.claim(folder, base) + "/"
	}
	return folders
}

// Paths within a package's folder.
const (
	indexStem    = "index"
	upgradePath  = "upgrade.html"
	sourcePath   = "source.html"
	breakingPath = "breaking.xml"
)

func namesStem(number int) string { return "names/" + strconv.Itoa(number) }

func chunkPath(name string) string { return dataFolder + name + ".js" }

// A versionSlug is a version as it is written in paths.
type versionSlug string

func (v versionSlug) release() string { return "releases/" + string(v) }
func (v versionSlug) event() string   { return "v" + string(v) } // an id in a subject's history

// files returns a page of the release's changed files, counting from 0. Nearly all releases have one.
func (v versionSlug) files(part int) string {
	if part == 0 {
		return "files/" + string(v) + ".html"
	}
	return fmt.Sprintf("files/%s~%d.html", v, part+1)
}

// A layout is the paths of a package's releases and subjects, within its folder and without extension.
type layout struct {
	versions  map[*changelog.Release]versionSlug
	subjects  map[*changelog.Subject]string
	positions map[*changelog.Release]int // in the list of releases
	log       *changelog.Package
}

func newLayout(log *changelog.Package) layout {
	l := layout{map[*changelog.Release]versionSlug{}, map[*changelog.Subject]string{}, map[*changelog.Release]int{}, log}
	byFirst := map[*changelog.Release][]*changelog.Subject{}
	for _, s := range log.Subjects {
		byFirst[s.First] = append(byFirst[s.First], s)
	}
	// In order of appearance, so that a later release moves no page.
	taken := slugs{}
	filed := map[api.Kind]int{}
	for i, r := range log.Releases {
		l.versions[r] = versionSlug(taken.claim("", r.Version))
		l.positions[r] = i
		for _, s := range byFirst[r] {
			l.subjects[s] = taken.claim(subjectFolder(s.FiledAs, filed[s.FiledAs]), s.Name)
			filed[s.FiledAs]++
		}
	}
	return l
}

// subjectsPerFolder keeps a folder within 20,000 files, at three for a subject. Hosts refuse larger ones.
const subjectsPerFolder = 6600

// subjectFolder returns the folder for a subject that comes after count others of its kind: classes/,
// and when that is full, classes-2/.
func subjectFolder(kind api.Kind, count int) string {
	folder := changelog.Nouns(kind)
	if count >= subjectsPerFolder {
		folder += "-" + strconv.Itoa(count/subjectsPerFolder+1)
	}
	return folder + "/"
}

func (l layout) release(r *changelog.Release) string { return l.versions[r].release() }
func (l layout) files(r *changelog.Release) string   { return l.versions[r].files(0) }

// subject returns the path of the page that shows id, or nothing if there is none.
func (l layout) subject(id api.ID) string { return l.subjects[l.log.Subject(id)] }

func escapePath(file string) string {
	return strings.ReplaceAll(url.PathEscape(file), "%2F", "/")
}

// diffFragment addresses a line on a page of changed files.
func diffFragment(at apidiff.Location) string {
	fragment := "#" + escapePath(at.File)
	switch {
	case at.Line == 0:
		return fragment
	case at.Old:
		return fmt.Sprintf("%s:L%d", fragment, at.Line)
	}
	return fmt.Sprintf("%s:R%d", fragment, at.Line)
}

// sourceLink says "latest" rather than the version, so that the link need not change in each release.
func sourceLink(at apidiff.Location) string {
	return fmt.Sprintf("%s#latest/%s:L%d", sourcePath, escapePath(at.File), at.Line)
}

func upgradeLink(from, to *changelog.Release) string {
	return upgradePath + "#from=" + url.QueryEscape(from.Version) + "&to=" + url.QueryEscape(to.Version)
}

// propAnchor is not percent-encoded: a browser tries a fragment both as it is and decoded.
func propAnchor(id api.ID, path string) string {
	if id.Kind == api.Method {
		return strings.TrimSuffix("m-"+api.Leaf(id.Name)+"."+path, ".")
	}
	return "p-" + path
}
