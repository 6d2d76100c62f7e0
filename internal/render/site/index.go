package site

import (
	"bytes"
	"html/template"
	"slices"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/output"
	"sdklog/internal/render/report"
)

func (p *packageSite) card() card {
	c := card{Name: p.log.Name, Description: p.log.Description, Folder: p.folder, Releases: len(p.log.Timeline), Latest: p.latestRow(), Strip: p.strip()}
	dialect := p.log.Dialect()
	count := 0
	for _, s := range p.log.Subjects {
		if s.Current != nil && (s.Kind == api.Resource || dialect == api.Plain) {
			count++
		}
	}
	if count > 0 {
		c.Size = changelog.Plural(count, changelog.Noun(dialect))
	}
	return c
}

type packagePage struct {
	frame
	// Folder is the way from the page to its own folder, through the site's root. Some hosts also
	// serve the page at the folder's address without the slash, where a shorter link would go astray.
	Folder     string
	About      string
	Repository string
	Notes      []string
	Latest     *releaseRow
	Intro      template.HTML
	IntroText  string
	Chart      *chart
	Majors     []major
	Names      nameList
	MoreNames  []link // pages with further lists
	HasSource  bool
}

func (p *packageSite) indexFiles() []output.File {
	stem := p.folder + indexStem
	subjects := make([]subjectRow, len(p.log.Subjects))
	for i, s := range p.log.Subjects {
		subjects[i] = p.stateRow(s)
	}
	intro := p.Content.Intro(p.log.Name)
	page := packagePage{
		frame:  p.frameOf(indexStem+".html", p.log.Name, "What each release of "+p.log.Name+" changed, by "+changelog.Noun(p.log.Dialect())+"."),
		Folder: rootOf(stem) + p.folder, About: p.log.Description, Repository: p.log.Repository, Notes: p.log.Notes,
		Latest: p.latestRow(), Intro: p.ownHTML(intro, p.folder), IntroText: p.ownMarkdown(intro, p.folder),
		Chart: p.chart(rootOf(stem) + p.folder), Majors: p.majors(), HasSource: p.sources() != nil,
	}
	page.Crumbs = nil
	page.Formats = p.formats(link{"Markdown", stem + ".md"}, link{"JSON", stem + ".json"},
		link{"Feed", p.folder + feedPath}, link{"Feed of breaking releases", p.folder + breakingPath})
	var files []output.File
	if lists := nameLists(subjects); lists != nil {
		page.Names = lists[0]
		files, page.MoreNames = p.namesFiles(lists[1:])
	}
	return append(files, p.page(stem+".html", "package.html", page), p.page(stem+".md", "package.md", page), p.file(stem+".json", p.packageJSON()))
}

// packageJSON is the package in the format that docs/json.md describes.
type packageJSON struct {
	Format   int           `json:"format"`
	Package  string        `json:"package"`
	Latest   string        `json:"latest,omitempty"`
	Notes    []string      `json:"notes,omitempty"`
	Releases []releaseItem `json:"releases"`
	Subjects []subjectItem `json:"subjects"`
}

type releaseItem struct {
	Version string `json:"version"`
	report.Header
	Prerelease bool   `json:"prerelease,omitempty"`
	URL        string `json:"url"`
}

type subjectItem struct {
	api.ID
	Token   string `json:"token,omitempty"`
	Removed string `json:"removedIn,omitempty"`
	URL     string `json:"url"`
}

func (doc packageJSON) write(out *bytes.Buffer) error { return report.Encode(out, doc) }

func (p *packageSite) packageJSON() packageJSON {
	doc := packageJSON{Format: report.Format, Package: p.log.Name, Notes: p.log.Notes, Releases: []releaseItem{}, Subjects: []subjectItem{}}
	if latest := p.log.Latest(); latest != nil {
		doc.Latest = latest.Version
	}
	for _, r := range slices.Backward(p.log.Releases) {
		doc.Releases = append(doc.Releases, releaseItem{r.Version, report.HeaderOf(r), !r.Stable, p.release(r) + ".json"})
	}
	for _, s := range p.log.Subjects {
		item := subjectItem{ID: s.ID, Token: s.Token(), URL: p.subject(s.ID) + ".html"}
		if s.Removed != nil {
			item.Removed = s.Removed.Version
		}
		doc.Subjects = append(doc.Subjects, item)
	}
	return doc
}
