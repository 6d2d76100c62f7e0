package report

import (
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/compare/textdiff"
	"sdklog/internal/rules"
)

// A style sets the pieces of a report in one format, and escapes them.
type style interface {
	text(string) string
	code(string) string
	name(api.ID) string
	doc(markdown string) string
	span(textdiff.Span) string
}

// A line is one line of a report, before it is indented or marked as a heading.
type line struct {
	role     role
	depth    int
	text     string
	severity rules.Severity
	entries  int // how many it stands for
}

type role uint8

const (
	sectionHeading role = iota
	groupHeading
	item
	notice // belongs to the item above
	detail // the same, but may be dropped to save space
)

// listed is how many places of a folded entry are named.
const listed = 50

// An outline lays out entries the same way for text and Markdown.
type outline struct {
	style
	lines    []line
	severity rules.Severity
}

func (o *outline) add(role role, depth int, text string, entries int) {
	o.lines = append(o.lines, line{role, depth, text, o.severity, entries})
}

func (o *outline) section(s *changelog.Section) {
	o.severity = s.Severity
	o.add(sectionHeading, 0, s.Title()+" ("+changelog.Number(s.Count)+")", 0)
	for _, list := range s.Lists {
		o.add(groupHeading, 0, list.Title+" ("+changelog.Number(list.Count)+")", 0)
		for _, f := range list.Folds {
			if f.IsModule() {
				o.fold(f, 0, "")
			} else {
				o.fold(f, 0, o.name(f[0].ID))
			}
		}
	}
	if s.Shared != nil {
		o.add(groupHeading, 0, "In many places", 0)
	}
	for _, f := range s.Shared {
		o.fold(f, 0, "")
	}
	for _, g := range s.Groups {
		o.add(groupHeading, 0, o.name(g.ID)+kindNote(g.Kind), 0)
		for _, f := range g.Folds {
			o.fold(f, 0, "")
		}
	}
}

func kindNote(kind api.Kind) string {
	if kind == api.Resource || kind == api.Manifest {
		return ""
	}
	return " (" + string(kind) + ")"
}

// fold adds a fold's lines. lead comes first, such as the subject's name or the severity.
func (o *outline) fold(f changelog.Fold, depth int, lead string) {
	e := f.Entry()
	words := []string{lead}
	if label := f.Label(); label != "" {
		words = append(words, o.code(label))
	}
	if words = append(words, phrase(o.style, e)); len(f) > 1 {
		words = append(words, f.Extent())
	}
	if depth > 0 {
		o.add(detail, depth, strings.TrimSpace(strings.Join(words, " ")), 0)
		return
	}
	o.add(item, depth, strings.TrimSpace(strings.Join(words, " ")), len(f))

	if text := e.Notice(); text != "" {
		o.add(notice, 1, o.text(text), 0)
	}
	if text := o.doc(e.Summary()); text != "" {
		o.add(detail, 1, text, 0)
	}
	if e.Verb == apidiff.DocsChanged && e.Docs.Spans != nil {
		spans := make([]string, len(e.Docs.Spans))
		for i, span := range e.Docs.Spans {
			spans[i] = o.span(span)
		}
		o.add(detail, 1, strings.Join(spans, " "), 0)
	}
	if e.AlsoAt != nil {
		o.add(detail, 1, "Also at "+join(e.AlsoAt, o.code), 0)
	}
	if subjects := f.BySubject(); len(subjects) > 1 {
		o.add(detail, 1, join(subjects, func(own []*changelog.Entry) string { return o.name(own[0].ID) }), 0)
	} else if len(f) > 1 && api.Leaf(f[0].Path) != api.Leaf(f[1].Path) { // nothing else names these properties
		o.add(detail, 1, join(f, func(e *changelog.Entry) string { return o.code(api.Leaf(e.Path)) }), 0)
	} else if len(f) > 1 {
		o.add(detail, 1, join(f[:min(len(f), 5)], func(e *changelog.Entry) string { return o.code(e.Path) })+more(len(f)-5), 0)
	}
	if len(f) == 1 {
		for _, inside := range changelog.FoldAll(e.Inside) {
			o.fold(inside, 1, inside[0].Severity.String()+":")
		}
	}
}

func join[T any](items []T, spell func(T) string) string {
	words := make([]string, min(len(items), listed))
	for i := range words {
		words[i] = spell(items[i])
	}
	return strings.Join(words, ", ") + more(len(items)-listed)
}

func more(n int) string {
	if n <= 0 {
		return ""
	}
	return " and " + changelog.Number(n) + " more"
}

func phrase(s style, e *changelog.Entry) string {
	parts := e.Phrase()
	words := make([]string, len(parts))
	for i, part := range parts {
		switch part.Style {
		case rules.Code, rules.Type:
			words[i] = s.code(part.Text)
		case rules.Name:
			words[i] = s.name(api.ID{Kind: e.Kind, Name: part.Text})
		default:
			words[i] = part.Text // our own words
		}
	}
	return strings.Join(words, " ")
}
