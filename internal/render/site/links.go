package site

import (
	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/render/markup"
	"sdklog/internal/render/report"
)

// subjectLinks has the paths of subjects' pages by name, within the package's folder and without extension.
// Its methods give addresses for a page one folder down from there, or nothing if there is no page.
type subjectLinks map[string]string

func (links subjectLinks) html(id api.ID) string     { return links.address(id, ".html") }
func (links subjectLinks) markdown(id api.ID) string { return links.address(id, ".md") }

func (links subjectLinks) address(id api.ID, ext string) string {
	path := links[id.Name]
	if path == "" {
		return ""
	}
	return "../" + path + ext
}

// A linkedRelease is a release with the paths that its entries and files link to. Pages are given
// this and not the whole layout, so that a new subject does not change the key of every page.
type linkedRelease struct {
	*changelog.Release
	slug  versionSlug
	pages subjectLinks
	parts fileParts
	docs  *markup.Docs `fingerprint:"-"`
}

func (p *packageSite) link(r *changelog.Release) *linkedRelease {
	pages := subjectLinks{}
	var last api.ID
	add := func(id api.ID) {
		if id != last { // most come in runs
			pages[id.Name] = p.subject(id)
			last = id
		}
	}
	for i := range r.Entries {
		e := &r.Entries[i]
		add(e.ID)
		if e.Path == "" && e.Successor != "" {
			add(api.ID{Kind: e.Kind, Name: e.Successor})
		}
	}
	for i := range r.Files {
		add(r.Files[i].Subject)
	}
	return &linkedRelease{r, p.versions[r], pages, splitFiles(r.Files, p.versions[r]), &p.docs}
}

// entryView draws the release's entries on a page that root leads back from.
func (r *linkedRelease) entryView(root string) entryView {
	return entryView{docs: r.docs, pages: r.pages, rules: root + rulesPath, diffs: r.parts}
}

func (r *linkedRelease) markdown() report.Markdown {
	return report.Markdown{Link: r.pages.markdown, Docs: r.docs}
}
