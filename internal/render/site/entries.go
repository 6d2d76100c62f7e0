package site

import (
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/compare/textdiff"
	"sdklog/internal/render/markup"
	"sdklog/internal/rules"
)

// How many places of a folded entry are listed. The JSON has all.
const (
	maxPaths    = 40
	maxSubjects = 3000
)

// An entryView draws the entries of one release as HTML. The zero value links to no other page.
type entryView struct {
	docs   *markup.Docs
	pages  subjectLinks
	rules  string // the address of the page of rules
	diffs  fileParts
	prefix string // of ids, where a page shows several releases

	sheet     *sheet // that it draws on
	maxPlaces int    // of one entry, if not maxSubjects
}

// list draws folds under a heading that names their subject, or names none. It counts those for
// which the sheet has no room.
func (v entryView) list(folds []changelog.Fold, heading api.ID) g.Node {
	return h.Ul(h.Class("entries"), g.NodeFunc(func(w io.Writer) error {
		for i, f := range folds {
			if v.sheet.full() {
				left := changelog.Plural(changelog.Size(folds[i:]), "more change")
				return h.Li(h.Class("more"), g.Text(left+" would not fit on this page. The release’s JSON has them.")).Render(w)
			}
			if err := v.entry(f.Line(heading), heading).Render(w); err != nil {
				return err
			}
		}
		return nil
	}))
}

func (v entryView) entry(line changelog.Line, heading api.ID) g.Node {
	id := v.prefix + line.Anchor
	attributes := g.Group{h.ID(id), countOf(line.Count)}
	if heading.Name == "" { // for the filter, which otherwise goes by the heading
		attributes = append(attributes, h.Data("module", modulesOf(&line)))
	}
	selfLink := h.A(h.Class("at"), h.Href("#"+id), h.Aria("label", "Link"), g.Text("#"))
	return v.item(&line, attributes, g.Group{space, selfLink})
}

// countOf tells the filter how many entries an item stands for, if not one.
func countOf(entries int) g.Node {
	if entries == 1 {
		return nil
	}
	return g.Attr("data-count", strconv.Itoa(entries))
}

func modulesOf(l *changelog.Line) string {
	modules := []string{l.Subject.Module()}
	for _, place := range l.Places {
		modules = append(modules, place.Subject.Module())
	}
	return strings.Join(slices.Compact(modules), " ")
}

func (v entryView) item(l *changelog.Line, attributes, selfLink g.Node) g.Node {
	body := h.Div(v.headline(l), v.proof(l.Proof), selfLink,
		noticeOf(l.Notice), docOf(v.docs.Render(l.Summary)), editOf(l.Edit), v.alsoAt(l.AlsoAt), v.places(l), v.inside(l))
	return g.Group{h.Li(h.Class(l.Severity.String()), attributes, v.severity(l), body), newline}
}

func (v entryView) severity(l *changelog.Line) g.Node {
	word := g.Text(l.Severity.String())
	if v.rules == "" {
		return h.Span(h.Class("sev"), word)
	}
	return h.A(h.Class("sev"), h.Href(v.rules+"#"+l.Rule), word)
}

// headline draws what changed and how.
func (v entryView) headline(l *changelog.Line) g.Node {
	words := make(g.Group, 0, 4+2*len(l.Phrase))
	if l.Named {
		words = append(words, h.B(v.name(l.Subject)), space)
	}
	if l.Label != "" {
		words = append(words, code(l.Label), space)
	}
	for _, part := range l.Phrase {
		words = append(words, v.part(l.Subject.Kind, part), space)
	}
	return words[:len(words)-1]
}

func (v entryView) part(kind api.Kind, part rules.Part) g.Node {
	switch part.Style {
	case rules.Code:
		return code(part.Text)
	case rules.Type:
		return h.Var(g.Text(part.Text))
	case rules.Name:
		return h.B(v.name(api.ID{Kind: kind, Name: part.Text}))
	case rules.Quiet:
		return small(part.Text)
	}
	return g.Text(part.Text)
}

func (v entryView) name(id api.ID) g.Node { return anchor(v.pages.html(id), id.Name) }

func (v entryView) proof(at apidiff.Location) g.Node {
	if at.File == "" {
		return nil
	}
	return g.Group{space, h.A(h.Class("proof"), h.Href(v.diffs.address(at.File)+diffFragment(at)), g.Text("diff"))}
}

func editOf(spans []textdiff.Span) g.Node {
	if spans == nil {
		return nil
	}
	return h.P(h.Class("doc"), g.Map(spans, func(span textdiff.Span) g.Node {
		words := g.Text(span.Text)
		switch span.Op {
		case textdiff.Delete:
			words = h.Del(words)
		case textdiff.Insert:
			words = h.Ins(words)
		}
		return g.Group{words, space}
	}))
}

func (v entryView) alsoAt(paths []string) g.Node {
	if paths == nil {
		return nil
	}
	items := listOn(v.sheet, paths, maxPaths, func(path string) g.Node { return h.Li(code(path)) })
	return disclosure("also at "+changelog.Plural(len(paths), "other path"), h.Ul(h.Class("places"), items))
}

// places lists where a folded entry applies.
func (v entryView) places(l *changelog.Line) g.Node {
	var items g.Node
	switch {
	case l.Places == nil:
		return nil
	case l.PlacesAre == changelog.Paths:
		items = listOn(v.sheet, l.Places, maxPaths, v.path)
	case l.PlacesAre == changelog.Siblings:
		items = listOn(v.sheet, l.Places, maxSubjects, v.path)
	case l.Severity == rules.Docs:
		items = listOn(v.sheet, l.Places, maxPaths, v.subject)
	default:
		items = listOn(v.sheet, l.Places, cmp.Or(v.maxPlaces, maxSubjects), v.subject)
	}
	return disclosure(strings.Trim(l.Extent, "()"), h.Ul(h.Class("places"), items))
}

func (v entryView) path(place changelog.Place) g.Node {
	return h.Li(code(place.Path), valuesOf(place), v.proof(place.Proof))
}

func (v entryView) subject(place changelog.Place) g.Node {
	words := g.Group{v.name(place.Subject)}
	if place.Path != "" {
		words = append(words, space, code(place.Path))
	}
	words = append(words, valuesOf(place))
	if place.Count > 1 {
		words = append(words, space, small(andMore(place.Count-1)))
	}
	return h.Li(g.Attr("data-module", place.Subject.Module()), countOf(place.Count), words, v.proof(place.Proof))
}

func valuesOf(place changelog.Place) g.Node {
	if place.Was == "" {
		return nil
	}
	return g.Group{space, h.Var(g.Text(place.Was)), g.Text(" → "), h.Var(g.Text(place.Is))}
}

// inside shows how a successor differs. A few differences start open if one of them breaks.
func (v entryView) inside(l *changelog.Line) g.Node {
	const few = 5
	if l.Inside == nil {
		return nil
	}
	counts := l.InsideCounts
	open := counts.Total() <= few && counts[rules.Breaking] > 0
	items := listOn(v.sheet, l.Inside, maxSubjects, func(inside changelog.Line) g.Node { return v.item(&inside, nil, nil) })
	return disclosure("How it differs: "+strings.Join(counts.Parts(), ", "), g.If(open, g.Attr("open")), h.Ul(h.Class("entries"), items))
}
