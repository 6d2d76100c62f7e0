package site

import (
	"bytes"
	"fmt"
	"html/template"
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/render/markup"
	"sdklog/internal/rules"
)

// A history is what releases did to one subject, newest first. Those that changed only its docs are
// apart, as they often outnumber the rest.
type history struct {
	subject       api.ID
	changes, docs []event
}

type event struct {
	changelog.Event
	release *linkedRelease
}

func (p *packageSite) history(s *changelog.Subject) history {
	result := history{subject: s.ID}
	for _, e := range slices.Backward(slices.Concat(s.Earlier, s.Events)) {
		linked := event{e, p.linked[e.Release]}
		if changelog.Count(e.Entries).Changes() > 0 {
			result.changes = append(result.changes, linked)
		} else {
			result.docs = append(result.docs, linked)
		}
	}
	return result
}

// heading is the subject under the name that it had at the time.
func (y history) heading(e event) api.ID { return api.ID{Kind: y.subject.Kind, Name: e.Name} }

// HTML draws the history on a page that root leads back from.
func (y history) HTML(root string) template.HTML {
	page := &sheet{limit: maxHistoryBytes}
	draw := func(e event) g.Node { return y.eventHTML(e, root, page) }
	events := g.Map(y.changes, draw)
	if y.docs != nil {
		summary := changelog.Plural(len(y.docs), "release") + " changed only its docs"
		events = append(events, disclosure(summary, h.Class("docs-only"), g.Map(y.docs, draw)))
	}
	return page.add(events)
}

func (y history) eventHTML(e event, root string, page *sheet) g.Node {
	id := e.release.slug.event()
	view := e.release.entryView(root)
	view.sheet = page
	view.prefix = id + "-"

	title := g.Group{anchor("../"+e.release.slug.release()+".html", e.Version)}
	if day := date(e.Published); day != "" {
		title = append(title, space, small(day))
	}
	if e.Name != y.subject.Name {
		title = append(title, space, small("as "+e.Name))
	}
	var body g.Group
	changes, docs := e.Folds()
	if len(changes) > 0 {
		body = append(body, view.list(changes, y.heading(e)))
	}
	if docs != nil {
		summary := changelog.Plural(changelog.Count(e.Entries)[rules.Docs], "docs change")
		body = append(body, disclosure(summary, view.list(docs, y.heading(e))))
	}
	return g.Group{h.Section(h.Class("event"), h.ID(id), h.H3(title), h.Div(body)), newline}
}

// Markdown draws the history, but only names the releases that changed nothing but docs.
func (y history) Markdown() string { return written(y.writeMarkdown) }

func (y history) writeMarkdown(out *bytes.Buffer) {
	for _, e := range y.changes {
		title := e.markdownLink()
		if day := date(e.Published); day != "" {
			title += ", " + day
		}
		if e.Name != y.subject.Name {
			title += ", as " + markup.Code(e.Name)
		}
		fmt.Fprintf(out, "\n### %s\n\n%s\n", title, e.release.markdown().Event(e.Event, y.heading(e), maxHistoryBytes-out.Len()))
	}
	if y.docs != nil {
		links := make([]string, len(y.docs))
		for i, e := range y.docs {
			links[i] = e.markdownLink()
		}
		fmt.Fprintf(out, "\nOnly its docs changed in %s.\n", strings.Join(links, ", "))
	}
}

func (e event) markdownLink() string {
	return markup.Link(markup.Text(e.Version), "../"+e.release.slug.release()+".md")
}
