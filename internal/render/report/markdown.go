package report

import (
	"fmt"
	"slices"
	"sort"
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

func (Markdown) text(s string) string { return markup.Text(s) }
func (Markdown) code(s string) string { return markup.Code(s) }

func (m Markdown) name(id api.ID) string {
	if m.Link == nil {
		return markup.Code(id.Name)
	}
	return markup.Link(markup.Code(id.Name), m.Link(id))
}

func (m Markdown) doc(source string) string { return m.Docs.Render(source).Line() }

func (Markdown) span(s textdiff.Span) string {
	mark := [...]string{textdiff.Delete: "~~", textdiff.Insert: "**"}[s.Op]
	return mark + markup.Text(s.Text) + mark
}

// Phrase words an entry.
func (m Markdown) Phrase(e *changelog.Entry) string { return phrase(m, e) }

// Event lists what a release did to one subject, each line with its severity. Docs changes are counted.
func (m Markdown) Event(event changelog.Event, heading api.ID) string {
	o := outline{style: m}
	folds, docs := event.Folds()
	for _, f := range folds {
		o.line("**"+f[0].Severity.String()+"**", f.Line(heading))
	}
	if docs != nil {
		o.add(item, "**docs** "+changelog.Plural(changelog.Count(event.Entries)[rules.Docs], "change"))
	}
	return strings.TrimSuffix(markdownOf(o.rows, ""), "\n")
}

// Sections lists a release's entries under headings of the given level, such as "##".
func (m Markdown) Sections(entries []changelog.Entry, level string) string {
	return markdownOf(m.rows(entries), level)
}

func (m Markdown) rows(entries []changelog.Entry) []row {
	o := outline{style: m}
	for _, s := range changelog.Sections(entries) {
		o.section(&s)
	}
	return o.rows
}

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
		case r.role != item:
			out.WriteString("  - " + r.text + "\n")
		case i > 0 && rows[i-1].isHeading():
			out.WriteString("\n- " + r.text + "\n")
		default:
			out.WriteString("- " + r.text + "\n")
		}
	}
	if n := len(rows); n > 0 && rows[n-1].severity == rules.Docs {
		out.WriteString("\n</details>\n")
	}
	return out.String()
}

// Comment writes a release for a pull request or release notes, in at most maxBytes if that is
// above zero. To fit, it drops docs changes, then details, then entries from the least serious up,
// and says what it left out.
func (m Markdown) Comment(r *changelog.Release, maxBytes int) (string, error) {
	opening := fmt.Appendf(nil, "## %s\n\n%s %s\n", markup.Text(r.Title()), r.Sentence(), r.FilesSentence())
	for _, caution := range r.Cautions() {
		opening = fmt.Appendf(opening, "\n> %s\n", markup.Text(caution))
	}
	head := string(opening)
	rows := m.rows(r.Entries)
	if whole := head + markdownOf(rows, "###"); maxBytes <= 0 || len(whole) <= maxBytes {
		return whole, nil
	}

	rows = slices.DeleteFunc(rows, func(r row) bool { return r.severity == rules.Docs })
	dropped := ""
	render := func(rows []row) string {
		for len(rows) > 0 && rows[len(rows)-1].isHeading() {
			rows = rows[:len(rows)-1]
		}
		return head + markdownOf(rows, "###") + leftOut(r.Counts, rows, dropped)
	}
	for _, step := range []struct {
		drop func(row) bool
		name string
	}{
		{func(row) bool { return false }, ""},
		{func(r row) bool { return r.role == detail && r.severity != rules.Breaking }, "some details"},
		{func(r row) bool { return r.role > item }, "details"},
	} {
		rows = slices.DeleteFunc(rows, step.drop)
		dropped = step.name
		count := sort.Search(len(rows), func(i int) bool { return len(render(rows[:i+1])) > maxBytes })
		allBreaking := count == len(rows) || rows[count].severity != rules.Breaking
		if text := render(rows[:count]); len(text) <= maxBytes && (count == len(rows) || dropped != "" && allBreaking || dropped == "details") {
			return text, nil
		}
	}
	return "", fmt.Errorf("--max-bytes %d is too small: the summary alone takes %d bytes", maxBytes, len(render(nil)))
}

func leftOut(all changelog.Counts, kept []row, details string) string {
	for _, r := range kept {
		all[r.severity] -= r.entries
	}
	parts := all.Parts()
	if details != "" {
		parts = append(parts, details)
	}
	return "\n_Left out to fit: " + strings.Join(parts, ", ") + "._\n"
}
