package changelog

import (
	"slices"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/compare/textdiff"
	"sdklog/internal/rules"
)

// A Line is a fold in words. It says all that a format may show; a format only escapes and sets
// it, and chooses how much of the long lists it has room for.
type Line struct {
	Severity rules.Severity
	Rule     string // its id
	Anchor   string
	Count    int    // of the entries that it stands for
	Subject  api.ID // of the first of them

	// These are read in order: "shop.Widget size removed, was string (input) at 3 paths".
	Named  bool // the subject's name comes first
	Label  string
	Phrase []rules.Part
	Extent string

	Proof   apidiff.Location // no file if there is none, or if each place has its own
	Notice  string           // a deprecation message
	Summary string           // the docs of an addition, as Markdown
	Edit    []textdiff.Span  // how the docs changed
	AlsoAt  []string

	Places    []Place // where a fold of several entries applies
	PlacesAre PlaceKind

	Inside       []Line // how a successor differs
	InsideCounts Counts
}

// A Place is a subject or a path to which a fold applies.
type Place struct {
	Subject api.ID
	Path    string // empty if the line's label says it all
	Count   int    // of entries, as a subject may have the change at several paths
	Was, Is string // set if the line does not say them, as they differ from place to place
	Proof   apidiff.Location
}

// A PlaceKind says in what the places of a line differ.
type PlaceKind uint8

// The kinds of place.
const (
	Subjects PlaceKind = iota + 1
	Siblings           // properties of one object, which nothing but the places names
	Paths              // ways to properties of one name
)

// Line words the fold. heading is the subject that the reader already knows it to be about, if any.
func (f Fold) Line(heading api.ID) Line {
	e := f.Entry()
	line := Line{
		Severity: e.Severity, Rule: e.Rule.ID, Anchor: f[0].Anchor(), Count: len(f), Subject: e.ID,
		Label: f.Label(), Phrase: e.Phrase(), Notice: e.Notice(), Summary: e.Summary(), AlsoAt: e.AlsoAt,
	}
	if e.Verb == apidiff.DocsChanged {
		line.Edit = e.Docs.Spans
	}
	if f.isTypeNames() {
		line.Phrase = slices.Insert(line.Phrase, 0, rules.Part{Text: "a property"})
	}
	if len(f) > 1 {
		line.Extent = f.Extent()
		line.Places, line.PlacesAre = f.places(line.Label)
	} else {
		line.Proof = e.Proof()
		line.InsideCounts = Count(e.Inside)
		for _, inside := range FoldAll(e.Inside) {
			line.Inside = append(line.Inside, inside.Line(inside[0].ID))
		}
	}
	line.Named = line.PlacesAre != Subjects && e.Name != heading.Name
	return line
}

func (f Fold) places(label string) (places []Place, kind PlaceKind) {
	groups := f.BySubject()
	switch {
	case len(groups) > 1:
		kind = Subjects
	case api.Leaf(f[0].Path) != api.Leaf(f[1].Path):
		kind = Siblings
	default:
		kind = Paths
	}
	if kind != Subjects {
		groups = slices.Collect(slices.Chunk([]*Entry(f), 1))
	}

	places = make([]Place, len(groups))
	wholeSubjects := f.IsModule() // their own pages have the rest
	for i, entries := range groups {
		e := entries[0]
		place := Place{Subject: e.ID, Count: len(entries)}
		if !wholeSubjects {
			place.Proof = e.Proof()
		}
		if kind != Subjects || e.Path != label {
			place.Path = e.Path
		}
		if f.isTypeNames() {
			place.Was, place.Is = e.Was, e.Is
		}
		places[i] = place
	}
	return places, kind
}
