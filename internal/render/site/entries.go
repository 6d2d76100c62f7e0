package site

import (
	"html"
	"html/template"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/compare/textdiff"
	"sdklog/internal/render/markup"
	"sdklog/internal/rules"
)

// Entries are written here and not by a template: a site has hundreds of thousands of them.

// How many places of a folded entry are listed. The JSON has all.
const (
	maxPaths    = 40
	maxSubjects = 3000
)

// A builder writes HTML. Only raw takes text that is not escaped.
type builder struct{ strings.Builder }

func (b *builder) raw(parts ...string) {
	for _, part := range parts {
		b.WriteString(part)
	}
}

func (b *builder) text(s string) { b.WriteString(html.EscapeString(s)) }

// tag writes text inside an element. open is its name and any attributes.
func (b *builder) tag(open, text string) {
	name, _, _ := strings.Cut(open, " ")
	b.raw("<", open, ">")
	b.text(text)
	b.raw("</", name, ">")
}

// link writes text as a link, or plainly if there is no address. Addresses come from paths.go.
func (b *builder) link(address, text string) {
	if address == "" {
		b.text(text)
		return
	}
	b.raw(`<a href="`)
	b.text(address)
	b.raw(`">`)
	b.text(text)
	b.raw("</a>")
}

// take returns what was written, and starts anew.
func (b *builder) take() template.HTML {
	defer b.Reset()
	return template.HTML(b.String())
}

// An entryWriter writes entries for one page.
type entryWriter struct {
	builder
	docs    *markup.Docs
	subject func(api.ID) string // the address of a subject's page, or nothing
	rules   string              // the address of the page of rules, or nothing
	diffs   string              // the address of the page of changed files; nothing for this page
	prefix  string              // of ids, where a page shows several releases
	owner   api.ID              // the subject that the page or heading is about, which goes unnamed
}

func (w *entryWriter) list(folds []changelog.Fold) {
	w.raw(`<ul class="entries">`)
	for _, f := range folds {
		w.fold(f, true)
	}
	w.raw("</ul>")
}

func (w *entryWriter) fold(f changelog.Fold, anchored bool) {
	e, id := f.Entry(), w.prefix+f[0].Anchor()
	severity := e.Severity.String()
	subjects := f.BySubject()
	if w.raw(`<li class="`, severity); anchored {
		w.raw(`" id="`, id)
	}
	if anchored && w.owner.Name == "" { // for the filter, which otherwise goes by the heading
		modules := make([]string, len(subjects))
		for i, own := range subjects {
			modules[i] = own[0].Module()
		}
		w.raw(`" data-module="`)
		w.text(strings.Join(slices.Compact(modules), " "))
	}
	if w.rules == "" {
		w.raw(`"><span class="sev">`, severity, "</span><div>")
	} else {
		w.raw(`"><a class="sev" href="`, w.rules, "#", e.Rule.ID, `">`, severity, "</a><div>")
	}
	if len(subjects) == 1 && e.ID != w.owner && anchored {
		w.name(e.ID)
		w.raw(" ")
	}
	w.headline(f, e)
	if len(f) == 1 {
		w.proof(e)
	}
	if anchored {
		w.raw(` <a class="at" href="#`, id, `" aria-label="Link">#</a>`)
	}
	w.notes(e)
	if len(f) > 1 {
		w.places(f, subjects)
	} else if e.Inside != nil {
		w.raw("<details")
		if len(e.Inside) <= 5 && changelog.Count(e.Inside)[rules.Breaking] > 0 {
			w.raw(" open")
		}
		w.raw("><summary>How it differs: ", strings.Join(changelog.Count(e.Inside).Parts(), ", "), `</summary><ul class="entries">`)
		for _, inside := range changelog.FoldAll(e.Inside) {
			w.fold(inside, false)
		}
		w.raw("</ul></details>")
	}
	w.raw("</div></li>\n")
}

func (w *entryWriter) name(id api.ID) {
	w.raw("<b>")
	w.link(w.subject(id), id.Name)
	w.raw("</b>")
}

// headline writes the path and what happened to it. e is the fold's Entry.
func (w *entryWriter) headline(f changelog.Fold, e *changelog.Entry) {
	if label := f.Label(); label != "" {
		w.tag("code", label)
		w.raw(" ")
	}
	for i, part := range e.Phrase() {
		if i > 0 {
			w.raw(" ")
		}
		switch part.Style {
		case rules.Code:
			w.tag("code", part.Text)
		case rules.Type:
			w.tag("var", part.Text)
		case rules.Name:
			w.name(api.ID{Kind: e.Kind, Name: part.Text})
		case rules.Quiet:
			w.tag("small", part.Text)
		default:
			w.text(part.Text)
		}
	}
}

func (w *entryWriter) proof(e *changelog.Entry) {
	if at := e.Proof(); at.File != "" {
		w.raw(` <a class="proof" href="`, w.diffs)
		w.text(diffFragment(at))
		w.raw(`">diff</a>`)
	}
}

func (w *entryWriter) notes(e *changelog.Entry) {
	if notice := e.Notice(); notice != "" {
		w.tag(`p class="notice"`, notice)
	}
	if summary := w.docs.Render(e.Summary()).HTML; summary != "" {
		w.raw(`<div class="doc">`, summary, "</div>")
	}
	if e.Verb == apidiff.DocsChanged && e.Docs.Spans != nil {
		w.raw(`<p class="doc">`)
		for _, span := range e.Docs.Spans {
			if span.Op == textdiff.Equal {
				w.text(span.Text)
			} else {
				w.tag([...]string{textdiff.Delete: "del", textdiff.Insert: "ins"}[span.Op], span.Text)
			}
			w.raw(" ")
		}
		w.raw("</p>")
	}
	if e.AlsoAt != nil {
		w.openPlaces("also at " + changelog.Plural(len(e.AlsoAt), "other path"))
		for _, path := range e.AlsoAt[:min(len(e.AlsoAt), maxPaths)] {
			w.raw("<li>")
			w.tag("code", path)
		}
		w.closePlaces(len(e.AlsoAt) - maxPaths)
	}
}

// places lists where a folded entry applies.
func (w *entryWriter) places(f changelog.Fold, subjects [][]*changelog.Entry) {
	w.openPlaces(strings.Trim(f.Extent(), "()"))
	if f.IsModule() { // their own pages have the rest
		for _, e := range f {
			w.raw("<li>")
			w.link(w.subject(e.ID), e.Name)
		}
		w.closePlaces(0)
		return
	}
	if len(subjects) == 1 {
		shown := maxPaths
		if api.Leaf(f[0].Path) != api.Leaf(f[1].Path) { // nothing else names these properties
			shown = len(f)
		}
		for _, e := range f[:min(len(f), shown)] {
			w.raw("<li>")
			w.tag("code", e.Path)
			w.proof(e)
		}
		w.closePlaces(len(f) - shown)
		return
	}
	label := f.Label()
	shown := maxSubjects
	if f[0].Severity == rules.Docs {
		shown = maxPaths
	}
	for _, own := range subjects[:min(len(subjects), shown)] {
		w.raw("<li>")
		w.link(w.subject(own[0].ID), own[0].Name)
		if own[0].Path != label {
			w.raw(" ")
			w.tag("code", own[0].Path)
		}
		if len(own) > 1 {
			w.raw(" <small>and ", changelog.Number(len(own)-1), " more</small>")
		}
		w.proof(own[0])
	}
	w.closePlaces(len(subjects) - shown)
}

func (w *entryWriter) openPlaces(summary string) {
	w.raw("<details><summary>", summary, `</summary><ul class="places">`)
}

func (w *entryWriter) closePlaces(more int) {
	if more > 0 {
		w.raw("<li>and ", changelog.Number(more), " more")
	}
	w.raw("</ul></details>")
}
