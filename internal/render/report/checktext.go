package report

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"sdklog/internal/changelog"
	"sdklog/internal/plain"
	"sdklog/internal/project/verdict"
	"sdklog/internal/rules"
)

// CheckText writes the outcome of a check for a terminal.
func CheckText(out *bytes.Buffer, r *verdict.Report) {
	var paragraphs []string
	for _, p := range r.TouchedFirst() {
		paragraphs = append(paragraphs, packageText(r, p))
	}
	paragraphs = append(paragraphs, linesOf(uncheckedSentences(r)), linesOf(r.Remarks))
	if r.ToAccept != nil {
		paragraphs = append(paragraphs, howToAccept+"\n"+linesOf(r.ToAccept))
	}
	out.WriteString(strings.Join(withoutEmpty(paragraphs), "\n"))
}

func withoutEmpty(paragraphs []string) []string {
	return slices.DeleteFunc(paragraphs, func(text string) bool { return text == "" })
}

func linesOf(lines []string) string {
	return join(lines, "", func(line string) string { return plain.Line(line) + "\n" })
}

// uncheckedSentences words the first parts that were not checked, and counts the rest.
func uncheckedSentences(r *verdict.Report) []string {
	const listed = 10
	var sentences []string
	for _, part := range r.Unchecked[:min(len(r.Unchecked), listed)] {
		sentences = append(sentences, "Not checked: "+part.String()+".")
	}
	if len(r.Unchecked) > listed {
		sentences = append(sentences, "Not checked: "+changelog.Number(len(r.Unchecked)-listed)+" more.")
	}
	return sentences
}

func packageText(r *verdict.Report, p *verdict.Package) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s: %s\n", plain.Line(p.Title()), r.Answer(p))
	writeColumns(&out, findingRows(p, rules.Breaking))
	if p.Counts[rules.Warning] > 0 {
		fmt.Fprintf(&out, "%s:\n", p.WarningsAnswer())
		writeColumns(&out, findingRows(p, rules.Warning))
	}
	if rest := p.Rest(); rest != "" {
		fmt.Fprintf(&out, "%s To list them: %s\n", rest, plain.Line(p.Command()))
	}
	out.WriteString(linesOf(p.Cautions()))
	out.WriteString(notesText(p.Notes))
	return out.String()
}

// writeColumns lines up places, changes and releases. One long entry does not widen the rest.
func writeColumns(out *strings.Builder, rows []findingRow) {
	const widest = 80
	widthOf := func(cell func(findingRow) string) (width int) {
		for _, row := range rows {
			if length := utf8.RuneCountInString(cell(row)); length <= widest {
				width = max(width, length)
			}
		}
		return width
	}
	place := func(row findingRow) string { return plain.Line(row.place()) }
	words := func(row findingRow) string { return row.words(terminal{}) }
	placeWidth := widthOf(place)
	wordsWidth := widthOf(words)
	for _, row := range rows {
		line := fmt.Sprintf("  %-*s   %-*s   %s", placeWidth, place(row), wordsWidth, words(row), plain.Line(row.since()))
		out.WriteString(strings.TrimRight(line, " ") + "\n")
		if row.isFirst {
			for _, advice := range row.advice(terminal{}) {
				fmt.Fprintf(out, "  %*s     %s\n", placeWidth, "", advice)
			}
		}
	}
}
