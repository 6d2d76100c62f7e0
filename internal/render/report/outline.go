package report

import (
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/compare/textdiff"
	"sdklog/internal/rules"
)

// A style sets the pieces of a report in one format, and escapes them.
type style interface {
	code(string) string
	name(api.ID) string
	doc(markdown string) string
	message(markdown string) string // of a deprecation
	span(textdiff.Span) string
}

// A row is one line of a report, before it is indented or marked as a heading.
type row struct {
	role     role
	text     string
	severity rules.Severity
	entries  int // how many it stands for
}

type role uint8

const (
	sectionHeading role = iota
	blockHeading
	item
	notice // belongs to the item above
	detail // the same, but may be dropped to save space
	aside  // a paragraph that says what is not listed
)

func (r row) isHeading() bool { return r.role < item }

// How many places of a folded entry are named.
const (
	listedNames = 50 // subjects and properties, which a reader may search the report for
	listedPaths = 5  // paths to one property, whose name the entry gives anyway
)

// An outline draws the tree of entries the same way for text and Markdown.
type outline struct {
	style
	rows     []row
	size     int // of their text
	severity rules.Severity
}

func (o *outline) add(role role, text string) {
	o.rows = append(o.rows, row{role: role, text: text, severity: o.severity})
	o.size += len(text)
}

func (o *outline) addItem(text string, entries int) {
	o.add(item, text)
	o.rows[len(o.rows)-1].entries = entries
}

func (o *outline) section(s *changelog.Section) {
	o.severity = s.Severity
	o.add(sectionHeading, counted(s.Title(), s.Count))
	for _, block := range s.Blocks {
		o.add(blockHeading, o.heading(&block))
		for _, f := range block.Folds {
			o.line("", f.Line(block.Subject))
		}
	}
}

func counted(title string, count int) string { return title + " (" + changelog.Number(count) + ")" }

func (o *outline) heading(b *changelog.Block) string {
	switch {
	case b.Remark() != "":
		return o.name(b.Subject) + " (" + b.Remark() + ")"
	case b.IsSubject():
		return o.name(b.Subject)
	case b.Listed > 0:
		return counted(b.Title, b.Listed)
	}
	return b.Title
}

// line adds a line and what belongs under it. lead comes first, such as the severity.
func (o *outline) line(lead string, l changelog.Line) {
	o.addItem(headline(o.style, lead, &l), l.Count)
	if l.Notice != "" {
		o.add(notice, o.message(l.Notice))
	}
	if summary := o.doc(l.Summary); summary != "" {
		o.add(detail, summary)
	}
	if l.Edit != nil {
		o.add(detail, join(l.Edit, " ", o.span))
	}
	if l.AlsoAt != nil {
		o.add(detail, "Also at "+changelog.Enumerate(l.AlsoAt, listedNames, o.code))
	}
	switch l.PlacesAre {
	case changelog.Subjects:
		o.add(detail, changelog.Enumerate(l.Places, listedNames, func(p changelog.Place) string { return o.name(p.Subject) + o.values(p) }))
	case changelog.Siblings:
		o.add(detail, changelog.Enumerate(l.Places, listedNames, func(p changelog.Place) string { return o.code(api.Leaf(p.Path)) + o.values(p) }))
	case changelog.Paths:
		o.add(detail, changelog.Enumerate(l.Places, listedPaths, func(p changelog.Place) string { return o.code(p.Path) + o.values(p) }))
	}
	for _, inside := range l.Inside {
		o.add(detail, headline(o.style, inside.Severity.String()+":", &inside))
	}
}

func (o *outline) values(p changelog.Place) string {
	if p.Was == "" {
		return ""
	}
	return " (" + o.code(p.Was) + " → " + o.code(p.Is) + ")"
}

func headline(s style, lead string, l *changelog.Line) string {
	words := make([]string, 0, 5)
	if lead != "" {
		words = append(words, lead)
	}
	if l.Named {
		words = append(words, s.name(l.Subject))
	}
	if l.Label != "" {
		words = append(words, s.code(l.Label))
	}
	words = append(words, setPhrase(s, l.Subject.Kind, l.Phrase))
	if l.Extent != "" {
		words = append(words, l.Extent)
	}
	return strings.Join(words, " ")
}

// phrase words what happened in one entry.
func phrase(s style, e *changelog.Entry) string { return setPhrase(s, e.Kind, e.Phrase()) }

func setPhrase(s style, kind api.Kind, parts []rules.Part) string {
	return join(parts, " ", func(part rules.Part) string {
		switch part.Style {
		case rules.Code, rules.Type:
			return s.code(part.Text)
		case rules.Name:
			return s.name(api.ID{Kind: kind, Name: part.Text})
		}
		return part.Text // our own words
	})
}

func join[T any](items []T, separator string, spell func(T) string) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = spell(item)
	}
	return strings.Join(words, separator)
}
