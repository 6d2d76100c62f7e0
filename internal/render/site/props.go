package site

import (
	"bytes"
	"cmp"
	"html/template"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/compare/release"
	"sdklog/internal/render/markup"
)

// A propTable is the current properties of a subject, or of one of its methods.
type propTable struct {
	Title   string
	Method  string
	ID      string
	Omitted bool

	owner api.ID
	sided bool // a provider takes inputs and gives outputs; other subjects just have members
	props []release.Prop
	since map[string]*linkedRelease // by path, for those that were seen being added
	docs  *markup.Docs              `fingerprint:"-"`
}

func (p *packageSite) propTable(s *changelog.Subject, now *release.Subject) propTable {
	table := propTable{ID: "properties", Omitted: now.Omitted, owner: now.ID, props: now.Props, since: map[string]*linkedRelease{}, docs: &p.docs}
	table.sided = now.Kind == api.Resource || now.Kind == api.Method || now.Token != ""
	switch {
	case table.sided:
		table.Title = "Properties"
	case now.Kind == api.Function:
		table.Title = "Parameters and result"
	default:
		table.Title = "Members"
	}
	if now.Kind == api.Method {
		table.Method = api.Leaf(now.Name)
		table.ID = propAnchor(now.ID, "")
	}
	for path, r := range s.Since(now.ID) {
		table.since[path] = p.linked[r]
	}
	return table
}

// splitFirst parts a list of properties into the first, those that lie inside it, and the rest.
func splitFirst(props []release.Prop) (first *release.Prop, nested, rest []release.Prop) {
	first = &props[0]
	prefix := first.Path + "."
	end := 1
	for end < len(props) && strings.HasPrefix(props[end].Path, prefix) {
		end++
	}
	return first, props[1:end], props[end:]
}

// state is the property as an input, or else as an output.
func state(p *release.Prop) *apidiff.State { return cmp.Or(p.In, p.Out) }

// A trait is something to say of a property, such as "secret" or "default `3`".
type trait struct {
	words, code string
	stressed    bool // it calls for care
}

func (t propTable) traits(p *release.Prop) []trait {
	traits := make([]trait, 0, 4)
	add := func(holds bool, found trait) {
		if holds {
			traits = append(traits, found)
		}
	}
	now := state(p)
	isInput := p.In != nil && t.owner.Kind != api.Enum
	switch {
	case isInput && !now.Optional:
		add(true, trait{words: "required", stressed: true})
	case isInput || !t.sided || now.Static || now.Type.Form == api.Func:
		add(now.Optional, trait{words: "optional"})
	case now.Optional:
		add(true, trait{words: "optional output"})
	default:
		add(true, trait{words: "output"})
	}
	add(p.Out == nil && t.owner.Kind == api.Resource, trait{words: "input only"})
	add(now.Static, trait{words: "static"})
	add(now.Secret || p.Out != nil && p.Out.Secret, trait{words: "secret", stressed: true})
	add(now.Deprecated, trait{words: "deprecated", stressed: true})
	add(now.Experimental, trait{words: "experimental", stressed: true})
	add(now.Replaces == api.FromSDK, trait{words: "replaces", stressed: true})
	add(now.Replaces == api.FromDocs, trait{words: "replaces, from the docs", stressed: true})
	if p.In != nil && p.Out != nil {
		returned := p.Out.Type.String()
		add(returned != p.In.Type.String(), trait{words: "returned as", code: returned})
	}
	add(now.Value != "", trait{words: "default", code: now.Value})
	add(p.SameAs != "", trait{words: "same type as", code: p.SameAs})
	return traits
}

// HTML draws the properties as the items of a list.
func (t propTable) HTML() template.HTML { return toHTML(t.items(t.props, "")) }

func (t propTable) items(props []release.Prop, parent string) (items g.Group) {
	for len(props) > 0 {
		prop, nested, rest := splitFirst(props)
		item := g.Group{code(strings.TrimPrefix(prop.Path, parent)), space, h.Var(g.Text(state(prop).Type.String()))}
		for _, trait := range t.traits(prop) {
			item = append(item, space, trait.html())
		}
		if r := t.since[prop.Path]; r != nil {
			item = append(item, space, h.Small(g.Text("since "), anchor("#"+r.slug.event(), r.Version)))
		}
		item = append(item, noticeOf(state(prop).Deprecation), docOf(t.docs.Render(prop.Doc)))
		if len(nested) > 0 {
			item = append(item, disclosure(changelog.Number(len(nested))+" nested", h.Ul(h.Class("props"), t.items(nested, prop.Path+"."))))
		}
		items = append(items, h.Li(h.ID(propAnchor(t.owner, prop.Path)), item), newline)
		props = rest
	}
	return items
}

func (t trait) html() g.Node {
	switch {
	case t.stressed:
		return h.Mark(g.Text(t.words))
	case t.code != "":
		return h.Small(g.Text(t.words), space, code(t.code))
	}
	return small(t.words)
}

// Markdown draws the properties as a nested list.
func (t propTable) Markdown() string {
	return written(func(out *bytes.Buffer) { t.writeMarkdown(out, t.props, "") })
}

func (t propTable) writeMarkdown(out *bytes.Buffer, props []release.Prop, indent string) {
	for len(props) > 0 {
		prop, nested, rest := splitFirst(props)
		var traits []string
		for _, trait := range t.traits(prop) {
			traits = append(traits, trait.markdown())
		}
		if r := t.since[prop.Path]; r != nil {
			traits = append(traits, "since "+markup.Text(r.Version))
		}
		out.WriteString(indent + "- " + markup.Code(prop.Path) + " " + markup.Code(state(prop).Type.String()))
		if traits != nil {
			out.WriteString(" (" + strings.Join(traits, "; ") + ")")
		}
		if doc := t.docs.Render(prop.Doc).Line(); doc != "" {
			out.WriteString(": " + doc)
		}
		if notice := state(prop).Deprecation; notice != "" {
			out.WriteString(" Deprecated: " + markup.Message(notice).Markdown)
		}
		out.WriteString("\n")
		t.writeMarkdown(out, nested, indent+"  ")
		props = rest
	}
}

func (t trait) markdown() string {
	if t.code == "" {
		return t.words
	}
	return t.words + " " + markup.Code(t.code)
}
