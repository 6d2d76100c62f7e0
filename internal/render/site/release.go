package site

import (
	"bytes"
	"html/template"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/output"
	"sdklog/internal/render/report"
)

type releasePage struct {
	frame
	Folder            string // the way to the package's
	Release           *linkedRelease
	BaseRow           *releaseRow
	Previous, Next    *releaseRow
	Prereleases       []releaseRow
	FilesURL, Upgrade string // within the package's folder
	Notes             template.HTML
	NotesText         string
	Names             nameList // of a baseline
	HasMore           bool     // than Names
}

// FilesLabel is the text of the link to the changed files.
func (p releasePage) FilesLabel() string { return strings.TrimSuffix(p.Release.FilesSentence(), ".") }

// Sections are the entries for the HTML page.
func (p releasePage) Sections() changeSections {
	return p.Release.entryView(p.Root).sections(p.Release.Release, maxSectionBytes)
}

// Markdown is the entries for the Markdown page.
func (p releasePage) Markdown() string {
	return p.Release.markdown().Sections(p.Release.Release, maxMarkdownBytes)
}

type releaseJSON struct{ *changelog.Release }

func (r releaseJSON) write(out *bytes.Buffer) error { return report.JSON(out, r.Release) }

func (p *packageSite) releaseFiles(r *changelog.Release) []output.File {
	stem := p.folder + p.release(r)
	page := p.releasePage(r)
	files := []output.File{
		p.page(stem+".html", "release.html", page),
		p.page(stem+".md", "release.md", page),
		p.file(stem+".json", releaseJSON{r}),
	}
	if r.Base != nil {
		files = append(files, p.filesPages(r)...)
	}
	for _, name := range slices.Concat(r.Chunks, r.SourceChunks) {
		files = append(files, p.chunkFile(name, p.log.Chunk))
	}
	return files
}

func (p *packageSite) releasePage(r *changelog.Release) releasePage {
	stem := p.folder + p.release(r)
	note := p.Content.Note(p.log.Name, r.Version)
	previous, next, prereleases := p.neighbours(r)
	page := releasePage{
		frame:  p.frameOf(p.release(r)+".html", r.Package+" "+r.Version, r.Title()+". "+r.Sentence()),
		Folder: "../", Release: p.linked[r], BaseRow: p.linkTo(r.Base), Previous: p.linkTo(previous), Next: p.linkTo(next),
		Notes: p.ownHTML(note, stem), NotesText: p.ownMarkdown(note, stem),
	}
	page.Formats = []link{{"Markdown", stem + ".md"}, {"JSON", stem + ".json"}}
	if lists := nameLists(p.inventory(r)); lists != nil {
		page.Names = lists[0]
		page.HasMore = len(lists) > 1
	}
	for _, pre := range prereleases {
		page.Prereleases = append(page.Prereleases, p.row(pre))
	}
	if r.Base != nil {
		page.FilesURL = p.files(r)
	}
	if r.Base != nil && r.Timeline && !r.NoAPI {
		page.Upgrade = upgradeLink(r.Base, r)
	}
	return page
}

// neighbours returns the releases before and after one, and its prereleases. A stable release's
// neighbours are stable.
func (p *packageSite) neighbours(r *changelog.Release) (previous, next *changelog.Release, prereleases []*changelog.Release) {
	isPeer := func(other *changelog.Release) bool { return other.Timeline || !r.Timeline }
	at := p.positions[r]
	for _, other := range slices.Backward(p.log.Releases[:at]) {
		if isPeer(other) {
			previous = other
			break
		}
		if strings.HasPrefix(other.Version, r.Version+"-") {
			prereleases = append(prereleases, other)
		}
	}
	later := p.log.Releases[at+1:]
	if i := slices.IndexFunc(later, isPeer); i >= 0 {
		next = later[i]
	}
	return previous, next, prereleases
}

// inventory lists what a baseline has.
func (p *packageSite) inventory(r *changelog.Release) (listed []subjectRow) {
	for _, s := range r.Inventory {
		if s.Kind != api.Method {
			listed = append(listed, p.subjectRow(s.ID))
		}
	}
	return listed
}
