package site

import (
	"bytes"
	"html/template"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/app/content"
	"sdklog/internal/changelog"
	"sdklog/internal/output"
	"sdklog/internal/render/report"
)

type releasePage struct {
	frame
	Release             *changelog.Release
	BaseRow             *releaseRow
	Previous, Next      *releaseRow
	Prereleases         []releaseRow
	FilesURL, Upgrade   string // within the package's folder
	Notes               template.HTML
	NotesText, Markdown string
	Sections            changeSections
	Modules             []module // of a baseline
}

// FilesLabel is the text of the link to the changed files.
func (p releasePage) FilesLabel() string { return strings.TrimSuffix(p.Release.FilesSentence(), ".") }

// neighbours returns the releases before and after one, and its prereleases. A stable release's
// neighbours are stable.
func (p *section) neighbours(r *changelog.Release) (previous, next *changelog.Release, prereleases []*changelog.Release) {
	at := p.positions[r]
	for _, other := range slices.Backward(p.log.Releases[:at]) {
		if other.Timeline || !r.Timeline {
			previous = other
			break
		} else if strings.HasPrefix(other.Version, r.Version+"-") {
			prereleases = append(prereleases, other)
		}
	}
	if i := slices.IndexFunc(p.log.Releases[at+1:], func(other *changelog.Release) bool { return other.Timeline || !r.Timeline }); i >= 0 {
		next = p.log.Releases[at+1+i]
	}
	return previous, next, prereleases
}

// releaseKey identifies a release with the paths that its pages link to.
func (p *section) releaseKey(r *changelog.Release) string {
	var links strings.Builder
	var last api.ID
	note := func(id api.ID) {
		if id != last {
			last = id
			links.WriteString(p.subject(id) + " ")
		}
	}
	for i := range r.Entries {
		e := &r.Entries[i]
		if note(e.ID); e.Path == "" && e.Successor != "" {
			note(api.ID{Kind: e.Kind, Name: e.Successor})
		}
	}
	for i := range r.Files {
		note(r.Files[i].Subject)
	}
	for i := range r.Inventory {
		note(r.Inventory[i].ID)
	}
	return keyOf(p.frameKey, p.folder, r.Key, p.versions[r], p.versions[r.Base], links.String())
}

func (p *section) releaseFiles(r *changelog.Release) []output.File {
	stem, key := p.folder+p.release(r), p.keys[r]
	previous, next, prereleases := p.neighbours(r)
	note := p.Content.Note(p.log.Name, r.Version)
	parts := []string{key, p.versions[previous], p.versions[next]}
	for _, pre := range prereleases {
		parts = append(parts, pre.Key, p.versions[pre])
	}
	if note != nil {
		parts = append(parts, p.Key)
	}
	pageKey := keyOf(parts...)

	files := []output.File{
		p.page(stem+".html", pageKey, "release.html", func() any {
			page := p.releasePage(r, note)
			page.Sections = p.entryWriter(page.frame, r).sections(r)
			return page
		}),
		p.page(stem+".md", pageKey, "release.md", func() any {
			page := p.releasePage(r, note)
			page.Markdown = p.markdown().Sections(r.Entries, "##")
			return page
		}),
		{Path: stem + ".json", Key: key, Render: func(out *bytes.Buffer) error { return report.JSON(out, r) }},
	}
	if r.Base != nil {
		files = append(files, p.page(p.folder+p.files(r), key, "files.html", func() any { return p.filesPage(r) }))
	}
	for _, name := range slices.Concat(r.Chunks, r.SourceChunks) {
		files = append(files, p.chunkFile(name, p.log.Chunk))
	}
	return files
}

func (p *section) releasePage(r *changelog.Release, note *content.Page) releasePage {
	stem := p.release(r)
	page := releasePage{Release: r, NotesText: p.ownMarkdown(note, p.folder+stem), Notes: p.ownHTML(note, p.folder+stem)}
	page.frame = p.frameOf(stem+".html", r.Package+" "+r.Version, r.Title()+". "+r.Sentence())
	page.Formats = []link{{"Markdown", p.folder + stem + ".md"}, {"JSON", p.folder + stem + ".json"}}
	rowOf := func(r *changelog.Release) *releaseRow {
		if r == nil {
			return nil
		}
		return &releaseRow{Version: r.Version, URL: p.release(r)}
	}
	previous, next, prereleases := p.neighbours(r)
	page.BaseRow, page.Previous, page.Next = rowOf(r.Base), rowOf(previous), rowOf(next)
	for _, pre := range prereleases {
		page.Prereleases = append(page.Prereleases, p.row(pre))
	}
	if r.Base != nil {
		if page.FilesURL = p.files(r); r.Timeline && !r.NoAPI {
			page.Upgrade = upgradeLink(r.Base, r)
		}
	}
	var listed []subjectRow
	for _, s := range r.Inventory {
		if s.Kind != api.Method {
			row := p.subjectRow(s.ID)
			if row.URL != "" {
				row.URL = "../" + row.URL
			}
			listed = append(listed, row)
		}
	}
	page.Modules = modules(listed)
	return page
}

// address returns a function that gives subjects' pages from a page one folder down in the package's.
func (p *section) address(ext string) func(api.ID) string {
	return func(id api.ID) string {
		if path := p.subject(id); path != "" {
			return "../" + path + ext
		}
		return ""
	}
}

func (p *section) markdown() report.Markdown {
	return report.Markdown{Link: p.address(".md"), Docs: &p.docs}
}

func (p *section) entryWriter(f frame, r *changelog.Release) *entryWriter {
	return &entryWriter{docs: &p.docs, subject: p.address(".html"), rules: f.Root + rulesPath, diffs: "../" + p.files(r)}
}
