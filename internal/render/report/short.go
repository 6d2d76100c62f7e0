package report

import (
	"sdklog/internal/changelog"
	"sdklog/internal/rules"
)

// People read a report in a terminal or a pull request, so its harmless parts are short by default.

// How much is listed before a section is folded.
const (
	fewCompatible = 40 // lines
	fewDocs       = 10 // entries
	fewShared     = 10 // lines of a folded section
)

// report draws a release's entries as its reader asked, or else with the long harmless sections folded.
func (o *outline) report(r *changelog.Release) {
	for _, s := range changelog.Sections(r.Entries) {
		o.severity = s.Severity
		byDefault := r.Least == nil
		switch {
		case !r.Lists(s.Severity), byDefault && s.Severity == rules.Docs && s.Count > fewDocs:
			o.add(aside, counted(s.Title(), s.Count)+" are listed by "+o.flagFor(s.Severity)+".")
		case byDefault && s.Severity == rules.Compatible && len(s.Folds()) > fewCompatible:
			o.folded(&s)
			o.add(aside, o.flagFor(s.Severity)+" lists them in full.")
		default:
			o.section(&s)
		}
	}
}

func (o *outline) flagFor(severity rules.Severity) string {
	return o.code("--severity " + severity.String())
}

// folded draws a section in a few lines, which name the subjects but not what changed in each.
func (o *outline) folded(s *changelog.Section) {
	o.add(sectionHeading, counted(s.Title(), s.Count))
	var changed []changelog.Block
	for _, block := range s.Blocks {
		switch {
		case block.IsSubject():
			changed = append(changed, block)
		case block.Listed > 0:
			o.addItem(o.heading(&block)+": "+changelog.Enumerate(block.Folds, listedNames, o.listed), block.Listed)
		default:
			o.widest(block.Folds)
		}
	}
	if changed == nil {
		return
	}
	count := 0
	for _, block := range changed {
		count += changelog.Size(block.Folds)
	}
	names := changelog.Enumerate(changed, listedNames, func(b changelog.Block) string { return o.name(b.Subject) })
	o.addItem(changelog.Plural(count, "change")+" to "+names, count)
}

// listed names an item of a list of subjects.
func (o *outline) listed(f changelog.Fold) string {
	if f.IsModule() {
		return o.code(f.Label()) + " " + f.Extent()
	}
	return o.name(f[0].ID)
}

// widest draws the first of the changes that many subjects share, and counts the rest.
func (o *outline) widest(folds []changelog.Fold) {
	for _, f := range folds[:min(len(folds), fewShared)] {
		line := f.Line(f[0].ID)
		o.addItem(headline(o.style, "", &line), line.Count)
	}
	if len(folds) > fewShared {
		rest := folds[fewShared:]
		o.addItem(changelog.Plural(len(rest), "more change")+" in many places", changelog.Size(rest))
	}
}
