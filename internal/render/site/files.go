package site

import (
	"bytes"
	"html/template"
	"maps"
	"math"
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/compare/chunk"
	"sdklog/internal/compare/release"
	"sdklog/internal/output"
	"sdklog/internal/plain"
	"sdklog/internal/render/markup"
)

type filesPage struct {
	frame
	Release    *changelog.Release
	Chunks     string // the folder of the diffs' text
	Parts      []link // all pages of the release's files if there are several, from the site's root
	pages      subjectLinks
	start, end int // of the release's files, those that it lists
}

// A fileClass is the changed files of one class.
type fileClass struct {
	release.Class
	Title, About string
	Count        int
	Open         bool
	Groups       template.HTML
}

var classTexts = map[release.Class][2]string{
	release.API:       {"API", "They declare or implement something that changed."},
	release.Other:     {"Other", "Hand-written, or not understood. The changelog cannot speak for them."},
	release.Meta:      {"Metadata", "package.json and its copies, the README and the licence."},
	release.Docs:      {"Docs", "Only comments differ."},
	release.Generated: {"Generated", "The generator's output, with no effect found on the API."},
	release.Map:       {"Source maps", "Listed without their text."},
}

const (
	// A browser lays out a group only when it is near the screen, so long ones are cut.
	groupRows = 400
	// The diffs of a class open by themselves if it has no more files and changed lines than this.
	fewFiles, fewLines = 12, 1500
)

func (p *packageSite) filesPages(r *changelog.Release) (files []output.File) {
	parts := p.linked[r].parts
	var links []link
	for _, part := range parts {
		if len(parts) > 1 {
			links = append(links, link{part.first + " to " + r.Files[part.end-1].Path, p.folder + part.path})
		}
	}
	for _, part := range parts {
		page := filesPage{
			frame: p.frameOf(part.path, r.Title(), r.FilesSentence()), Release: r, Chunks: "../" + dataFolder,
			Parts: links, pages: p.linked[r].pages, start: part.start, end: part.end,
		}
		page.Crumbs = append(page.Crumbs, link{r.Version, p.folder + p.release(r) + ".html"})
		page.Script = "files.ts"
		page.Wide = true
		files = append(files, p.page(page.Path, "files.html", page))
	}
	return files
}

// Classes draws the changed files.
func (p filesPage) Classes() (classes []fileClass) {
	files := p.Release.Files[p.start:p.end]
	byClass := map[release.Class][]*release.File{}
	for i := range files {
		byClass[files[i].Class] = append(byClass[files[i].Class], &files[i])
	}
	for _, class := range release.Classes {
		list := byClass[class]
		if list == nil {
			continue
		}
		c := fileClass{Class: class, Title: classTexts[class][0], About: classTexts[class][1], Count: len(list)}
		c.Open = class == release.API || class == release.Other || classes == nil && class == release.Meta
		lines := 0
		for _, f := range list {
			lines += f.Added + f.Removed
		}
		showDiffs := c.Open && len(list) <= fewFiles && lines <= fewLines
		c.Groups = toHTML(p.groups(list, showDiffs))
		classes = append(classes, c)
	}
	return classes
}

// ownerOf returns the subject under which a file is listed, if any.
func ownerOf(f *release.File) api.ID {
	if f.Class == release.Map {
		return api.ID{}
	}
	return f.Subject
}

// groups draws the files by subject. Those of no one subject, such as the shared types, come last.
func (p filesPage) groups(files []*release.File, showDiffs bool) (groups g.Group) {
	byOwner := map[api.ID][]*release.File{}
	for _, f := range files {
		byOwner[ownerOf(f)] = append(byOwner[ownerOf(f)], f)
	}
	shared := byOwner[api.ID{}]
	delete(byOwner, api.ID{})
	add := func(heading g.Node, files []*release.File) {
		for part := range slices.Chunk(files, groupRows) {
			rows := g.Map(part, func(f *release.File) g.Node { return fileRow(f, showDiffs) })
			groups = append(groups, h.Section(h.Class("file-group"), heading, h.Ul(h.Class("file-list"), rows)), newline)
			heading = nil
		}
	}
	for _, owner := range slices.SortedFunc(maps.Keys(byOwner), api.ID.Compare) {
		add(h.H3(anchor(p.pages.html(owner), owner.Name)), byOwner[owner])
	}
	add(g.If(len(byOwner) > 0, h.H3(g.Text("Shared files"))), shared)
	return groups
}

func fileRow(f *release.File, showDiff bool) g.Node {
	row := make([]g.Node, 0, 8)
	if f.Chunk != "" {
		row = append(row, g.Attr("data-chunk", f.Chunk), g.If(showDiff, g.Attr("data-open")))
	}
	shown := plain.Line(f.Path)
	if shown != f.Path {
		row = append(row, g.Attr("data-path", escapePath(f.Path)))
	}
	row = append(row, code(shown), space)
	if f.Binary {
		return h.Li(append(row, h.I(g.Text(string(f.Status)+", binary")))...)
	}
	added, removed := "+"+strconv.Itoa(f.Added), "−"+strconv.Itoa(f.Removed)
	return h.Li(append(row, h.I(g.Text(string(f.Status))), g.Group{space, h.Ins(g.Text(added)), space, h.Del(g.Text(removed))})...)
}

type diffPage struct {
	filesPage
	Sections changeSections
	Style    template.CSS
	Script   template.JS
	Data     template.HTML
}

// Diff writes one page that holds a release's changes and file diffs, and needs no other file.
func (s *Site) Diff(out *bytes.Buffer, r *changelog.Release, chunks []chunk.Chunk) error {
	page := diffPage{filesPage: filesPage{Release: r, end: len(r.Files)}, Sections: entryView{docs: &markup.Docs{}}.sections(r, math.MaxInt)}
	// esbuild escapes </script> and </style> in what it writes.
	page.Style = template.CSS(s.theme.Assets["site.css"].Text)
	page.Script = template.JS(s.theme.Assets["site.ts"].Text + s.theme.Assets["files.ts"].Text)
	page.Data = toHTML(g.Map(chunks, func(c chunk.Chunk) g.Node {
		return g.Group{h.Script(h.Type("application/octet-stream"), h.ID("chunk-"+c.Name), g.Text(chunk.Inline(c))), newline}
	}))
	return s.templated("diff.html", page).write(out)
}
