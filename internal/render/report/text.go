package report

import (
	"bytes"
	"fmt"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/compare/textdiff"
	"sdklog/internal/plain"
	"sdklog/internal/rules"
)

type terminal struct{}

func (terminal) text(s string) string  { return plain.Line(s) }
func (terminal) code(s string) string  { return plain.Line(s) }
func (terminal) name(id api.ID) string { return plain.Line(id.Name) }
func (terminal) doc(string) string     { return "" }

func (terminal) span(s textdiff.Span) string {
	return fmt.Sprintf([...]string{textdiff.Equal: "%s", textdiff.Delete: "[-%s-]", textdiff.Insert: "{+%s+}"}[s.Op], plain.Line(s.Text))
}

// fewDocs is how many docs changes a terminal lists. It cannot fold more away.
const fewDocs = 10

// Text writes a release for a terminal.
func Text(out *bytes.Buffer, r *changelog.Release) {
	fmt.Fprintln(out, plain.Line(r.Title()))
	for _, sentence := range append([]string{r.Sentence(), r.FilesSentence()}, r.Cautions()...) {
		fmt.Fprintln(out, plain.Line(sentence))
	}
	o := outline{style: terminal{}}
	for _, s := range changelog.Sections(r.Entries) {
		if s.Severity == rules.Docs && s.Count > fewDocs {
			o.add(sectionHeading, counted(s.Title(), s.Count)+" are listed by --format markdown, html and json.")
		} else {
			o.section(&s)
		}
	}
	starts := [...]string{sectionHeading: "\n", blockHeading: "  ", item: "    ", notice: "        ", detail: "        "}
	for _, row := range o.rows {
		fmt.Fprintln(out, starts[row.role]+row.text)
	}
}
