package site

import (
	"html/template"
	"slices"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/render/markup"
	"sdklog/internal/rules"
)

// events returns a subject's history, newest first. The releases that changed only its docs are
// apart, as they often outnumber the rest.
func events(s *changelog.Subject) (changes, docs []changelog.Event) {
	for _, e := range slices.Backward(slices.Concat(s.Earlier, s.Events)) {
		if changelog.Count(e.Entries).Changes() > 0 {
			changes = append(changes, e)
		} else {
			docs = append(docs, e)
		}
	}
	return changes, docs
}

// timelineHTML is written here for the same reason as entries are.
func (p *section) timelineHTML(f frame, s *changelog.Subject) template.HTML {
	w := p.entryWriter(f, s.First)
	changes, docs := events(s)
	for _, e := range changes {
		p.writeEvent(w, s, e)
	}
	if docs != nil {
		w.raw(`<details class="docs-only"><summary>`, changelog.Plural(len(docs), "release"), " changed only its docs</summary>")
		for _, e := range docs {
			p.writeEvent(w, s, e)
		}
		w.raw("</details>")
	}
	return w.take()
}

func (p *section) writeEvent(w *entryWriter, s *changelog.Subject, e changelog.Event) {
	id := p.event(e.Release)
	w.diffs, w.prefix, w.owner = "../"+p.files(e.Release), id+"-", api.ID{Kind: s.Kind, Name: e.Name}
	w.raw(`<section class="event" id="`, id, `"><h3>`)
	w.link("../"+p.release(e.Release)+".html", e.Version)
	if day := date(e.Published); day != "" {
		w.raw(" <small>", day, "</small>")
	}
	if e.Name != s.Name {
		w.raw(" ")
		w.tag("small", "as "+e.Name)
	}
	w.raw("</h3><div>")
	changes, docs := e.Folds()
	if len(changes) > 0 {
		w.list(changes)
	}
	if docs != nil {
		w.raw("<details><summary>", changelog.Plural(changelog.Count(e.Entries)[rules.Docs], "docs change"), "</summary>")
		w.list(docs)
		w.raw("</details>")
	}
	w.raw("</div></section>\n")
}

func (p *section) timelineMarkdown(s *changelog.Subject) string {
	var b builder
	link := func(e changelog.Event) string {
		return markup.Link(markup.Text(e.Version), "../"+p.release(e.Release)+".md")
	}
	changes, docs := events(s)
	for _, e := range changes {
		b.raw("\n### ", link(e))
		if day := date(e.Published); day != "" {
			b.raw(", ", day)
		}
		if e.Name != s.Name {
			b.raw(", as ", markup.Code(e.Name))
		}
		b.raw("\n\n", p.markdown().Event(e), "\n")
	}
	lead := "\nOnly its docs changed in "
	for _, e := range docs {
		b.raw(lead, link(e))
		lead = ", "
	}
	if docs != nil {
		b.raw(".\n")
	}
	return b.String()
}
