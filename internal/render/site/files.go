package site

import (
	"bytes"
	"cmp"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/compare/chunk"
	"sdklog/internal/compare/release"
	"sdklog/internal/plain"
	"sdklog/internal/render/markup"
)

type filesPage struct {
	frame
	Release *changelog.Release
	Classes []fileClass
	Chunks  string // the folder of the diffs' text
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

func (p *section) filesPage(r *changelog.Release) filesPage {
	page := filesPage{frame: p.frameOf(p.files(r), r.Title(), r.FilesSentence()), Release: r, Chunks: "../" + dataFolder}
	page.Crumbs = append(page.Crumbs, link{r.Version, p.folder + p.release(r) + ".html"})
	page.Script, page.Wide, page.Classes = "files.ts", true, fileClasses(r.Files, p.address(".html"))
	return page
}

func fileClasses(files []release.File, address func(api.ID) string) (classes []fileClass) {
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
		c.Groups = fileGroups(list, class != release.Map, c.Open && len(list) <= fewFiles && lines <= fewLines, address)
		classes = append(classes, c)
	}
	return classes
}

func fileGroups(files []*release.File, bySubject, open bool, address func(api.ID) string) template.HTML {
	owner := func(f *release.File) (id api.ID) {
		if bySubject {
			return f.Subject
		}
		return id
	}
	// Files of no one subject, such as the shared types, come last.
	slices.SortStableFunc(files, func(a, b *release.File) int {
		return cmp.Or(min(len(owner(b).Name), 1)-min(len(owner(a).Name), 1), owner(a).Compare(owner(b)))
	})
	var b builder
	for start := 0; start < len(files); {
		subject := owner(files[start])
		b.raw(`<section class="file-group">`)
		if subject.Name != "" {
			b.raw("<h3>")
			b.link(address(subject), subject.Name)
			b.raw("</h3>")
		} else if start > 0 && owner(files[start-1]).Name != "" {
			b.raw("<h3>Shared files</h3>")
		}
		b.raw(`<ul class="file-list">`)
		for end := min(start+groupRows, len(files)); start < end && owner(files[start]) == subject; start++ {
			fileRow(&b, files[start], open)
		}
		b.raw("</ul></section>\n")
	}
	return b.take()
}

func fileRow(b *builder, f *release.File, open bool) {
	b.raw("<li")
	if f.Chunk != "" {
		if b.raw(` data-chunk="`, f.Chunk, `"`); open {
			b.raw(" data-open")
		}
	}
	shown := plain.Line(f.Path)
	if shown != f.Path {
		b.raw(` data-path="`)
		b.text(escapePath(f.Path))
		b.raw(`"`)
	}
	b.raw(">")
	b.tag("code", shown)
	if b.raw(" <i>", string(f.Status)); f.Binary {
		b.raw(", binary</i></li>")
		return
	}
	b.raw("</i> <ins>+", strconv.Itoa(f.Added), "</ins> <del>−", strconv.Itoa(f.Removed), "</del></li>")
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
	nowhere := func(api.ID) string { return "" }
	w := entryWriter{docs: &markup.Docs{}, subject: nowhere}
	page := diffPage{filesPage: filesPage{Release: r, Classes: fileClasses(r.Files, nowhere)}, Sections: w.sections(r)}
	// esbuild escapes </script> and </style> in what it writes.
	page.Style = template.CSS(s.theme.Assets["site.css"].Text)
	page.Script = template.JS(s.theme.Assets["site.ts"].Text + s.theme.Assets["files.ts"].Text)
	var data strings.Builder
	for _, c := range chunks {
		data.WriteString(`<script type="application/octet-stream" id="chunk-` + c.Name + `">` + chunk.Inline(c) + "</script>\n")
	}
	page.Data = template.HTML(data.String())
	return s.execute(out, "diff.html", page)
}
