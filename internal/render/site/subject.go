package site

import (
	"html/template"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/compare/release"
	"sdklog/internal/output"
	"sdklog/internal/render/markup"
)

// A subjectPage is a resource, a class or any other subject. It shows nothing that every release changes,
// such as the latest version, so that a new release rewrites only the pages that it touches.
type subjectPage struct {
	frame
	api.ID
	Token        string
	Declaration  string
	Deprecated   bool
	Deprecation  markup.Doc
	SourceURL    string // these are within the package's folder
	Baseline     *releaseRow
	Removed      *releaseRow
	Successor    *subjectRow
	Inferred     bool // nothing declares the successor
	Predecessors []subjectRow
	Variants     []string // the modules of dated API versions that hold it
	OnlyVariants bool
	Unread       []string // versions
	History      history
	Tables       []propTable

	description string
	docs        *markup.Docs `fingerprint:"-"`
}

// Summary is the first paragraph of the subject's docs.
func (p *subjectPage) Summary() markup.Doc {
	first, _, _ := strings.Cut(p.description, "\n\n")
	return p.docs.Render(first)
}

// SummaryHTML is the Summary for an HTML template.
func (p *subjectPage) SummaryHTML() template.HTML { return template.HTML(p.Summary().HTML) }

// DeprecationHTML is the Deprecation for an HTML template.
func (p *subjectPage) DeprecationHTML() template.HTML { return template.HTML(p.Deprecation.HTML) }

// MoreHTML is the rest of the docs.
func (p *subjectPage) MoreHTML() template.HTML {
	_, rest, _ := strings.Cut(p.description, "\n\n")
	return template.HTML(p.docs.Render(rest).HTML)
}

func (p *packageSite) subjectFiles(s *changelog.Subject) []output.File {
	stem := p.folder + p.subject(s.ID)
	page := p.subjectPage(s)
	files := []output.File{p.page(stem+".html", "resource.html", page), p.page(stem+".md", "resource.md", page)}
	if len(page.Feeds()) > 0 {
		files = append(files, p.subjectFeed(s, page.History))
	}
	return files
}

func (p *packageSite) subjectPage(s *changelog.Subject) *subjectPage {
	stem := p.subject(s.ID)
	description := "Every change to the " + string(s.Kind) + " " + s.Name + " of " + p.log.Name + ", release by release."
	page := &subjectPage{
		frame: p.frameOf(stem+".html", s.Name+" – "+p.log.Name, description),
		ID:    s.ID, Token: s.Token(), Removed: p.linkTo(s.Removed), History: p.history(s), docs: &p.docs,
	}
	page.Formats = []link{{"Markdown", p.folder + stem + ".md"}}
	if s.FiledAs == api.Resource || page.Dialect == api.Plain { // hosts limit files, so not every type of an SDK has one
		page.Formats = append(page.Formats, p.formats(link{"Feed", p.folder + stem + ".xml"})...)
	}
	if s.First.Base == nil {
		page.Baseline = p.linkTo(s.First)
	}
	if s.Successor != nil {
		page.Successor = new(p.subjectRow(s.Successor.ID))
		page.Inferred = s.Evidence == apidiff.Inferred
	}
	for _, predecessor := range s.Predecessors {
		page.Predecessors = append(page.Predecessors, p.stateRow(predecessor))
	}
	for _, name := range s.Variants {
		page.Variants = append(page.Variants, api.Parent(name))
	}
	page.OnlyVariants = s.Variants != nil && s.Current == nil
	for _, r := range s.Unread {
		page.Unread = append(page.Unread, r.Version)
	}
	if s.Current == nil {
		return page
	}

	page.Declaration = s.Current.Declaration
	page.description = s.Current.Description
	page.Deprecated = s.Current.Deprecated
	page.Deprecation = markup.Message(s.Current.Deprecation)
	if p.log.Latest().SourceIndex != "" && s.Current.At.File != "" {
		page.SourceURL = sourceLink(s.Current.At)
	}
	for _, now := range append([]*release.Subject{s.Current}, s.Methods...) {
		if now.Props != nil || now.Token != "" || now.Kind == api.Method {
			page.Tables = append(page.Tables, p.propTable(s, now))
		}
	}
	return page
}
