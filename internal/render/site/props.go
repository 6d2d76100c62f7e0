package site

import (
	"cmp"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/compare/release"
	"sdklog/internal/render/markup"
)

// A property is one that a subject has now.
type property struct {
	*release.Prop
	owner  api.ID
	since  *changelog.Release // nil unless it was seen being added
	depth  int
	nested int // how many of those that follow lie inside it
}

func properties(s *changelog.Subject, now *release.Subject) []property {
	since, props := s.Since(now.ID), make([]property, len(now.Props))
	var parents []*property
	for i := range props {
		p := &props[i]
		*p = property{Prop: &now.Props[i], owner: now.ID, since: since[now.Props[i].Path]}
		for len(parents) > 0 && !strings.HasPrefix(p.Path, parents[len(parents)-1].Path+".") {
			parents = parents[:len(parents)-1]
		}
		for _, parent := range parents {
			parent.nested++
		}
		p.depth, parents = len(parents), append(parents, p)
	}
	return props
}

func (p *property) state() *apidiff.State { return cmp.Or(p.In, p.Out) }

// flags returns the words that describe a property, with "!" before those that call for care.
func (p *property) flags() []string {
	flags := make([]string, 0, 4)
	switch {
	case p.In == nil && p.Out.Optional:
		flags = append(flags, "optional output")
	case p.In == nil:
		flags = append(flags, "output")
	case p.In.Optional:
		flags = append(flags, "optional")
	default:
		flags = append(flags, "!required")
	}
	if p.Out == nil && p.owner.Kind == api.Resource {
		flags = append(flags, "input only")
	}
	if p.state().Secret || p.Out != nil && p.Out.Secret {
		flags = append(flags, "!secret")
	}
	if p.state().Deprecated {
		flags = append(flags, "!deprecated")
	}
	switch p.state().Replaces {
	case apidiff.FromSDK:
		flags = append(flags, "!replaces")
	case apidiff.FromDocs:
		flags = append(flags, "!replaces, from the docs")
	}
	return flags
}

type labelled struct{ label, code string }

// values returns what else there is to say of a property.
func (p *property) values() (values []labelled) {
	if p.In != nil && p.Out != nil && p.Out.Type.String() != p.In.Type.String() {
		values = append(values, labelled{"returned as", p.Out.Type.String()})
	}
	if p.state().Value != "" {
		values = append(values, labelled{"default", p.state().Value})
	}
	if p.SameAs != "" {
		values = append(values, labelled{"same type as", p.SameAs})
	}
	return values
}

func (p *section) propsHTML(table *propTable, props []property) {
	var b builder
	p.writeProps(&b, props, "")
	table.HTML = b.take()
}

func (p *section) writeProps(b *builder, props []property, parent string) {
	for ; len(props) > 0; props = props[1+props[0].nested:] {
		prop := &props[0]
		b.raw(`<li id="`)
		b.text(propAnchor(prop.owner, prop.Path))
		b.raw(`">`)
		b.tag("code", strings.TrimPrefix(prop.Path, parent))
		b.raw(" ")
		b.tag("var", prop.state().Type.String())
		for _, flag := range prop.flags() {
			if word, care := strings.CutPrefix(flag, "!"); care {
				b.raw(" <mark>", word, "</mark>")
			} else {
				b.raw(" <small>", word, "</small>")
			}
		}
		for _, value := range prop.values() {
			b.raw(" <small>", value.label, " ")
			b.tag("code", value.code)
			b.raw("</small>")
		}
		if prop.since != nil {
			b.raw(" <small>since ")
			b.link("#"+p.event(prop.since), prop.since.Version)
			b.raw("</small>")
		}
		if notice := prop.state().Deprecation; notice != "" {
			b.tag(`p class="notice"`, notice)
		}
		if doc := p.docs.Render(prop.Doc).HTML; doc != "" {
			b.raw(`<div class="doc">`, doc, "</div>")
		}
		if prop.nested > 0 {
			b.raw("<details><summary>", changelog.Number(prop.nested), ` nested</summary><ul class="props">`)
			p.writeProps(b, props[1:1+prop.nested], prop.Path+".")
			b.raw("</ul></details>")
		}
		b.raw("</li>\n")
	}
}

func (p *section) propsMarkdown(table *propTable, props []property) {
	var b builder
	for i := range props {
		prop := &props[i]
		b.raw(strings.Repeat("  ", prop.depth), "- ", markup.Code(prop.Path), " ", markup.Code(prop.state().Type.String()), " (")
		b.raw(strings.ReplaceAll(strings.Join(prop.flags(), "; "), "!", ""))
		for _, value := range prop.values() {
			b.raw("; ", value.label, " ", markup.Code(value.code))
		}
		if prop.since != nil {
			b.raw("; since ", markup.Text(prop.since.Version))
		}
		b.raw(")")
		if doc := p.docs.Render(prop.Doc).Line(); doc != "" {
			b.raw(": ", doc)
		}
		if notice := prop.state().Deprecation; notice != "" {
			b.raw(" Deprecated: ", markup.Text(notice))
		}
		b.raw("\n")
	}
	table.Markdown = b.String()
}
