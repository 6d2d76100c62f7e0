package site

import (
	"bytes"
	"cmp"
	"html/template"
	"slices"
	"strings"
	"time"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/compare/chunk"
	"sdklog/internal/output"
	"sdklog/internal/render/markup"
	"sdklog/internal/render/report"
)

// A section is the part of the site about one package.
type section struct {
	*Site
	layout
	folder string
	key    string // covers all that any of its pages shows
	keys   map[*changelog.Release]string
	docs   markup.Docs
}

// Package returns the files of one package.
func (s *Site) Package(log *changelog.Package) []output.File {
	p := &section{Site: s, layout: newLayout(log), folder: s.folders[log.Name], key: keyOf(s.Key, log.Key)}
	p.keys = map[*changelog.Release]string{}
	for _, r := range log.Releases {
		p.keys[r] = p.releaseKey(r)
	}
	s.cards = append(s.cards, p.card())
	files := slices.Concat(p.interactiveFiles(), p.indexFiles(), p.feeds())
	// The newest releases are the largest, and should not be left for last.
	for _, r := range slices.Backward(log.Releases) {
		files = append(files, p.releaseFiles(r)...)
	}
	for _, subject := range log.Subjects {
		files = append(files, p.subjectFiles(subject)...)
	}
	return files
}

// frameOf starts a page at a path within the package's folder.
func (p *section) frameOf(path, title, description string) frame {
	f := p.frame(p.folder+path, title, description)
	f.Crumbs = []link{{p.log.Name, p.folder + indexStem + ".html"}}
	return f
}

// chunkFile returns the file of a chunk, whose name is also its key.
func (p *section) chunkFile(name string, load func(string) ([]byte, error)) output.File {
	return output.File{Path: p.folder + chunkPath(name), Key: keyOf(p.Program, name), Render: func(out *bytes.Buffer) error {
		data, err := load(name)
		chunk.WriteScript(out, data)
		return err
	}}
}

// A releaseRow is a release in a list. URL is within the package's folder.
type releaseRow struct {
	Version, URL string
	Published    time.Time
	Counts       changelog.Counts
	Remarks      []string // such as "baseline"
	Prereleases  []releaseRow
}

func (p *section) row(r *changelog.Release) releaseRow {
	row := releaseRow{Version: r.Version, URL: p.release(r), Published: r.Published, Counts: r.Counts}
	for _, remark := range []struct {
		text  string
		holds bool
	}{
		{"gap: " + r.Gap, r.Gap != ""},
		{"baseline", r.Gap == "" && r.Base == nil},
		{"breaks without a major version", r.Unannounced()},
		{"deprecated", r.Deprecated != ""},
		{"partly unreadable", r.Problems != nil},
		{changelog.Plural(len(r.Files), "file") + " changed", r.Base != nil && r.NoAPI},
		{"no API changes", r.Base != nil && !r.NoAPI && r.Counts == changelog.Counts{}},
	} {
		if remark.holds {
			row.Remarks = append(row.Remarks, remark.text)
		}
	}
	return row
}

func (p *section) latestRow() *releaseRow {
	if p.log.Latest() == nil {
		return nil
	}
	row := p.row(p.log.Latest())
	return &row
}

func (p *section) card() card {
	c := card{Name: p.log.Name, Description: p.log.Description, Folder: p.folder, Releases: len(p.log.Timeline), Latest: p.latestRow(), Strip: p.strip()}
	for _, s := range p.log.Subjects {
		if s.Kind == api.Resource && s.Current != nil {
			c.Resources++
		}
	}
	return c
}

type packagePage struct {
	frame
	Package   *changelog.Package
	Latest    *releaseRow
	Intro     template.HTML
	IntroText string
	Chart     *chart
	Majors    []major
	Modules   []module
	HasSource bool
}

// A major is the releases of one major version, newest first.
type major struct {
	Name string
	Open bool
	Rows []releaseRow
}

type module struct {
	Name     string
	Subjects []subjectRow // resources, then functions
}

type subjectRow struct {
	api.ID
	Short, URL string
	State      string // "removed", "deprecated" or empty
}

func (p *section) indexFiles() []output.File {
	data := func() any {
		subjects := make([]subjectRow, len(p.log.Subjects))
		for i, s := range p.log.Subjects {
			subjects[i] = p.subjectRow(s.ID)
			subjects[i].State = stateOf(s)
		}
		intro := p.Content.Intro(p.log.Name)
		page := packagePage{
			Package: p.log, Latest: p.latestRow(), Intro: p.ownHTML(intro, p.folder), IntroText: p.ownMarkdown(intro, p.folder),
			Chart: p.chart(), Majors: p.majors(), Modules: modules(subjects), HasSource: p.sources() != nil,
		}
		page.frame = p.frame(p.folder+indexStem+".html", p.log.Name, "What each release of "+p.log.Name+" changed, by resource.")
		page.Formats = p.formats(link{"Markdown", p.folder + indexStem + ".md"}, link{"JSON", p.folder + indexStem + ".json"},
			link{"Feed", p.folder + feedPath}, link{"Feed of breaking releases", p.folder + breakingPath})
		return page
	}
	return []output.File{
		p.page(p.folder+indexStem+".html", p.key, "package.html", data),
		p.page(p.folder+indexStem+".md", p.key, "package.md", data),
		{Path: p.folder + indexStem + ".json", Key: p.key, Render: p.indexJSON},
	}
}

// openRows is how many releases are in view at least; older major versions start folded.
const openRows = 10

// majors lists the releases, each with its prereleases. Those of a version that was never released
// stand under a row without a page.
func (p *section) majors() (majors []major) {
	var rows []releaseRow
	for _, r := range slices.Backward(p.log.Releases) {
		if r.Timeline {
			rows = append(rows, p.row(r))
			continue
		}
		core := r.Version[:strings.IndexByte(r.Version, '-')]
		if n := len(rows); n == 0 || rows[n-1].Version != core && !strings.HasPrefix(rows[n-1].Version, core+"+") {
			rows = append(rows, releaseRow{Version: core, Remarks: []string{"prereleases only"}})
		}
		last := &rows[len(rows)-1]
		last.Prereleases = append(last.Prereleases, p.row(r))
	}
	for i, row := range rows {
		number, _, _ := strings.Cut(strings.TrimPrefix(row.Version, "v"), ".")
		if n := len(majors); n == 0 || majors[n-1].Name != number+".x" {
			majors = append(majors, major{Name: number + ".x", Open: i < openRows})
		}
		last := &majors[len(majors)-1]
		last.Rows = append(last.Rows, row)
	}
	return majors
}

func (p *section) subjectRow(id api.ID) subjectRow {
	return subjectRow{ID: id, Short: api.Leaf(id.Name), URL: p.subject(id)}
}

func modules(subjects []subjectRow) (modules []module) {
	slices.SortStableFunc(subjects, func(a, b subjectRow) int {
		return cmp.Or(cmp.Compare(a.Module(), b.Module()), cmp.Compare(b.Kind, a.Kind))
	})
	for _, s := range subjects {
		if n := len(modules); n == 0 || modules[n-1].Name != s.Module() {
			modules = append(modules, module{Name: s.Module()})
		}
		last := &modules[len(modules)-1]
		last.Subjects = append(last.Subjects, s)
	}
	return modules
}

func stateOf(s *changelog.Subject) string {
	switch {
	case s.Removed != nil:
		return "removed"
	case s.Current != nil && s.Current.Deprecated:
		return "deprecated"
	}
	return ""
}

func (p *section) indexJSON(out *bytes.Buffer) error {
	type release struct {
		Version string `json:"version"`
		report.Header
		Prerelease bool   `json:"prerelease,omitempty"`
		URL        string `json:"url"`
	}
	type subject struct {
		api.ID
		Token   string `json:"token,omitempty"`
		Removed string `json:"removedIn,omitempty"`
		URL     string `json:"url"`
	}
	doc := struct {
		Format   int       `json:"format"`
		Package  string    `json:"package"`
		Latest   string    `json:"latest,omitempty"`
		Notes    []string  `json:"notes,omitempty"`
		Releases []release `json:"releases"`
		Subjects []subject `json:"subjects"`
	}{Format: report.Format, Package: p.log.Name, Notes: p.log.Notes, Releases: []release{}, Subjects: []subject{}}
	if latest := p.log.Latest(); latest != nil {
		doc.Latest = latest.Version
	}
	for _, r := range slices.Backward(p.log.Releases) {
		doc.Releases = append(doc.Releases, release{r.Version, report.HeaderOf(r), !r.Stable, p.release(r) + ".json"})
	}
	for _, s := range p.log.Subjects {
		row := subject{ID: s.ID, Token: s.Token(), URL: p.subject(s.ID) + ".html"}
		if s.Removed != nil {
			row.Removed = s.Removed.Version
		}
		doc.Subjects = append(doc.Subjects, row)
	}
	return report.Encode(out, doc)
}
