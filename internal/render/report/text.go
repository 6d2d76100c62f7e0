package report

import (
	"bytes"
	"fmt"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/compare/textdiff"
	"sdklog/internal/plain"
)

// terminal is the [style] of plain text. It leaves out summaries of docs.
type terminal struct{}

func (terminal) code(s string) string    { return plain.Line(s) }
func (terminal) name(id api.ID) string   { return plain.Line(id.Name) }
func (terminal) message(s string) string { return plain.Line(s) }
func (terminal) doc(string) string       { return "" }

func (terminal) span(s textdiff.Span) string {
	formats := [...]string{textdiff.Equal: "%s", textdiff.Delete: "[-%s-]", textdiff.Insert: "{+%s+}"}
	return fmt.Sprintf(formats[s.Op], plain.Line(s.Text))
}

// Text writes a release for a terminal.
func Text(out *bytes.Buffer, r *changelog.Release) {
	opening := []string{r.Title(), r.Sentence(), r.FilesSentence(), r.ScopeSentence()}
	for _, sentence := range append(opening, r.Cautions()...) {
		if sentence != "" {
			fmt.Fprintln(out, plain.Line(sentence))
		}
	}
	o := outline{style: terminal{}}
	o.report(r)
	starts := [...]string{sectionHeading: "\n", blockHeading: "  ", item: "    ", notice: "        ", detail: "        ", aside: "\n"}
	for _, row := range o.rows {
		fmt.Fprintln(out, starts[row.role]+row.text)
	}
	out.WriteString(notesText(r.Notes))
	if r.ToAccept != nil {
		fmt.Fprintf(out, "\n%s\n", howToAccept)
	}
	for _, line := range r.ToAccept {
		fmt.Fprintln(out, plain.Line(line))
	}
}

const howToAccept = "To accept these changes, add these lines to the file given with --accept:"
