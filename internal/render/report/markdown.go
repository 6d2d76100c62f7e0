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
func (m Markdown) Event(event changelog.Event) string {
	o := outline{style: m}
	folds, docs := event.Folds()
	for _, f := range folds {
		lead := "**" + f[0].Severity.String() + "**"
		if f[0].Path == "" || f[0].Kind == api.Method {
			lead += " " + markup.Code(f[0].Name)
		}
		o.fold(f, 0, lead)
	}
	if docs != nil {
		o.add(item, 0, "**docs** "+changelog.Plural(changelog.Count(event.Entries)[rules.Docs], "change"), 0)
	}
	return strings.TrimSuffix(markdownOf(o.lines, ""), "\n")
}

// Sections lists a release's entries under headings of the given level, such as "##".
func (m Markdown) Sections(entries []changelog.Entry, level string) string {
	return markdownOf(m.lines(entries), level)
}

func (m Markdown) lines(entries []changelog.Entry) []line {
	o := outline{style: m}
	for _, s := range changelog.Sections(entries) {
		o.section(&s)
	}
	return o.lines
}

const closeDocs = "\n</details>\n"

func (l line) markdown(level string, afterHeading bool) string {
	gap := ""
	if afterHeading {
		gap = "\n"
	}
	switch {
	case l.role == sectionHeading && l.severity == rules.Docs:
		return "\n<details>\n<summary>" + l.text + "</summary>\n"
	case l.role == sectionHeading:
		return "\n" + level + " " + l.text + "\n"
	case l.role == groupHeading:
		return "\n" + level + "# " + l.text + "\n"
	}
	return gap + strings.Repeat("  ", l.depth) + "- " + l.text + "\n"
}

func markdownOf(lines []line, level string) string {
	var out strings.Builder
	for i, l := range lines {
		out.WriteString(l.markdown(level, i > 0 && lines[i-1].role < item))
	}
	if n := len(lines); n > 0 && lines[n-1].severity == rules.Docs {
		out.WriteString(closeDocs)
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
	head, lines := string(opening), m.lines(r.Entries)
	if whole := head + markdownOf(lines, "###"); maxBytes <= 0 || len(whole) <= maxBytes {
		return whole, nil
	}

	lines = slices.DeleteFunc(lines, func(l line) bool { return l.severity == rules.Docs })
	dropped := ""
	render := func(lines []line) string {
		for len(lines) > 0 && lines[len(lines)-1].role < item {
			lines = lines[:len(lines)-1]
		}
		return head + markdownOf(lines, "###") + leftOut(r.Counts, lines, dropped)
	}
	for _, step := range []struct {
		drop func(line) bool
		name string
	}{
		{func(line) bool { return false }, ""},
		{func(l line) bool { return l.role == detail && l.severity != rules.Breaking }, "some details"},
		{func(l line) bool { return l.role > item }, "details"},
	} {
		lines, dropped = slices.DeleteFunc(lines, step.drop), step.name
		count := sort.Search(len(lines), func(i int) bool { return len(render(lines[:i+1])) > maxBytes })
		allBreaking := count == len(lines) || lines[count].severity != rules.Breaking
		if text := render(lines[:count]); len(text) <= maxBytes && (count == len(lines) || dropped != "" && allBreaking || dropped == "details") {
			return text, nil
		}
	}
	return "", fmt.Errorf("--max-bytes %d is too small: the summary alone takes %d bytes", maxBytes, len(render(nil)))
}

func leftOut(all changelog.Counts, kept []line, details string) string {
	for _, l := range kept {
		all[l.severity] -= l.entries
	}
	parts := all.Parts()
	if details != "" {
		parts = append(parts, details)
	}
	return "\n_Left out to fit: " + strings.Join(parts, ", ") + "._\n"
}
