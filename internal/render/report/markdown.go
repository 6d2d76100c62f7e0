package report

import (
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/compare/textdiff"
	"sdklog/internal/render/markup"
	"sdklog/internal/rules"
)

// Markdown writes entries as Markdown.
type Markdown struct {
	Link func(api.ID) string // the address of a subject's page, or nothing; may be nil
	Docs *markup.Docs
}

func (Markdown) code(s string) string { return markup.Code(s) }

func (m Markdown) name(id api.ID) string {
	if m.Link == nil {
		return markup.Code(id.Name)
	}
	return markup.Link(markup.Code(id.Name), m.Link(id))
}

func (Markdown) message(line string) string { return markup.Message(line).Markdown }

func (m Markdown) doc(source string) string { return m.Docs.Render(source).Line() }

func (Markdown) span(s textdiff.Span) string {
	mark := [...]string{textdiff.Delete: "~~", textdiff.Insert: "**"}[s.Op]
	return mark + markup.Text(s.Text) + mark
}

// Phrase words an entry.
func (m Markdown) Phrase(e *changelog.Entry) string { return phrase(m, e) }

// Event lists what a release did to the subject of a heading, each line with its severity. It counts
// the docs changes, and those that come after about maxBytes.
func (m Markdown) Event(event changelog.Event, heading api.ID, maxBytes int) string {
	o := outline{style: m}
	folds, docs := event.Folds()
	for i, f := range folds {
		if o.size > maxBytes {
			o.add(item, changelog.Plural(changelog.Size(folds[i:]), "more change")+" would not fit on this page.")
			break
		}
		o.line("**"+f[0].Severity.String()+"**", f.Line(heading))
	}
	if docs != nil {
		o.add(item, "**docs** "+changelog.Plural(changelog.Size(docs), "change"))
	}
	return strings.TrimSuffix(markdownOf(o.rows, ""), "\n")
}

// Sections lists all of a release's entries for a page of their own, or as many as fit in maxBytes.
func (m Markdown) Sections(r *changelog.Release, maxBytes int) string {
	o := outline{style: m}
	for _, s := range changelog.Sections(r.Entries) {
		o.section(&s)
	}
	c := comment{counts: r.Counts, level: "##", rows: o.rows}
	return c.fit(maxBytes)
}

// markdownOf writes rows with sections at a level of heading, such as "##". Docs changes come last, folded.
func markdownOf(rows []row, level string) string {
	var out strings.Builder
	for i, r := range rows {
		switch {
		case r.role == sectionHeading && r.severity == rules.Docs:
			out.WriteString("\n<details>\n<summary>" + r.text + "</summary>\n")
		case r.role == sectionHeading:
			out.WriteString("\n" + level + " " + r.text + "\n")
		case r.role == blockHeading:
			out.WriteString("\n" + level + "# " + r.text + "\n")
		case r.role == aside:
			out.WriteString("\n" + r.text + "\n")
		case r.role != item:
			out.WriteString("  - " + r.text + "\n")
		case i > 0 && rows[i-1].isHeading():
			out.WriteString("\n- " + r.text + "\n")
		default:
			out.WriteString("- " + r.text + "\n")
		}
	}
	last := len(rows) - 1
	if last >= 0 && rows[last].severity == rules.Docs && rows[last].role != aside {
		out.WriteString("\n</details>\n")
	}
	return out.String()
}
