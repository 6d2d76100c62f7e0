package site

import (
	"html/template"
	"slices"
	"strconv"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/compare/release"
	"sdklog/internal/output"
	"sdklog/internal/render/markup"
)

// A subjectPage is a resource or function. It shows nothing that every release changes, such as the
// latest version, so that a new release rewrites only the pages that it touches.
type subjectPage struct {
	frame
	Subject      *changelog.Subject
	Package      string
	Summary      markup.Doc
	MoreHTML     template.HTML // the rest of the docs
	SourceURL    string        // these are within the package's folder
	FirstRow     releaseRow
	InBaseline   bool
	RemovedRow   *releaseRow
	Heir         *subjectRow
	Timeline     template.HTML
	TimelineText string
	Tables       []propTable
}

// SummaryHTML is the first paragraph of the subject's docs.
func (p subjectPage) SummaryHTML() template.HTML { return template.HTML(p.Summary.HTML) }

// A propTable is the current properties of the subject, or of one of its methods.
type propTable struct {
	Method   string
	ID       string
	Omitted  bool
	HTML     template.HTML
	Markdown string
}

func (p *section) subjectKey(s *changelog.Subject) string {
	parts := []string{
		p.frameKey, p.folder, p.subject(s.ID), s.Name, s.Token(), s.First.Key, p.versions[s.First], p.versions[s.Removed],
		strconv.FormatBool(p.log.Latest().SourceIndex != ""), p.subjects[s.Successor],
	}
	for _, e := range slices.Concat(s.Earlier, s.Events) {
		parts = append(parts, p.keys[e.Release], e.Name)
	}
	for _, r := range s.Unread {
		parts = append(parts, "unread", r.Version)
	}
	for _, now := range current(s) {
		parts = append(parts, now.Name, strconv.FormatUint(now.Sum, 16))
	}
	return keyOf(parts...)
}

func current(s *changelog.Subject) []*release.Subject {
	if s.Current == nil {
		return nil
	}
	return append([]*release.Subject{s.Current}, s.Methods...)
}

func (p *section) subjectFiles(s *changelog.Subject) []output.File {
	stem, key := p.folder+p.subject(s.ID), p.subjectKey(s)
	files := []output.File{
		p.page(stem+".html", key, "resource.html", func() any {
			page := p.subjectPage(s, p.propsHTML)
			page.Timeline = p.timelineHTML(page.frame, s)
			return page
		}),
		p.page(stem+".md", key, "resource.md", func() any {
			page := p.subjectPage(s, p.propsMarkdown)
			page.TimelineText = p.timelineMarkdown(s)
			return page
		}),
	}
	if s.Kind == api.Resource && p.BaseURL != "" {
		files = append(files, p.subjectFeed(s, key))
	}
	return files
}

func (p *section) subjectPage(s *changelog.Subject, fillTable func(*propTable, []property)) subjectPage {
	stem := p.subject(s.ID)
	page := subjectPage{Subject: s, Package: p.log.Name, FirstRow: releaseRow{Version: s.First.Version, URL: p.release(s.First)}, InBaseline: s.First.Base == nil}
	page.frame = p.frameOf(stem+".html", s.Name+" – "+p.log.Name, "Every change to the "+string(s.Kind)+" "+s.Name+" of "+p.log.Name+", release by release.")
	if page.Formats = []link{{"Markdown", p.folder + stem + ".md"}}; s.Kind == api.Resource {
		page.Formats = p.formats(page.Formats[0], link{"Feed", p.folder + stem + ".xml"})
	}
	if s.Removed != nil {
		page.RemovedRow = &releaseRow{Version: s.Removed.Version, URL: p.release(s.Removed)}
	}
	if s.Successor != nil {
		heir := p.subjectRow(s.Successor.ID)
		page.Heir = &heir
	}
	if s.Current != nil {
		first, rest, _ := strings.Cut(s.Current.Description, "\n\n")
		if page.Summary, page.MoreHTML = p.docs.Render(first), template.HTML(p.docs.Render(rest).HTML); p.log.Latest().SourceIndex != "" {
			page.SourceURL = sourceLink(s.Current.At)
		}
	}
	for _, now := range current(s) {
		table := propTable{ID: "properties", Omitted: now.Omitted}
		if now.Kind == api.Method {
			table.Method, table.ID = api.Leaf(now.Name), propAnchor(now.ID, "")
		}
		fillTable(&table, properties(s, now))
		page.Tables = append(page.Tables, table)
	}
	return page
}
