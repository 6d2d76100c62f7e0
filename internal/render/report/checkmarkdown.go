package report

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"sdklog/internal/changelog"
	"sdklog/internal/project/verdict"
	"sdklog/internal/render/markup"
	"sdklog/internal/rules"
)

// CheckMarkdown writes the outcome of a check for a pull request, in at most maxBytes if that is above
// zero. To fit, it drops the release notes and the lines to accept, then warnings, then breaking
// changes, and says what it left out. Every package's answer stays, and what was not checked.
func CheckMarkdown(r *verdict.Report, maxBytes int) (string, error) {
	c := checkComment{report: r}
	for _, p := range r.TouchedFirst() {
		c.lists = append(c.lists, [2][]string{findingItems(p, rules.Breaking), findingItems(p, rules.Warning)})
	}
	all := c.count(rules.Breaking) + c.count(rules.Warning)
	whole := c.write(all, true)
	if maxBytes == 0 || len(whole) <= maxBytes {
		return whole, nil
	}
	tooMany := sort.Search(all+1, func(rows int) bool { return len(c.write(rows, false)) > maxBytes })
	if tooMany == 0 {
		return "", fmt.Errorf("--max-bytes %d is too small: the summary alone takes %d bytes", maxBytes, len(c.write(0, false)))
	}
	return c.write(tooMany-1, false), nil
}

type checkComment struct {
	report *verdict.Report
	lists  [][2][]string // of each package: the list items of its breaking changes and its warnings
}

func (c checkComment) count(severity rules.Severity) (rows int) {
	for _, lists := range c.lists {
		rows += len(lists[severity])
	}
	return rows
}

func findingItems(p *verdict.Package, severity rules.Severity) []string {
	var items []string
	for _, row := range findingRows(p, severity) {
		item := "- " + markup.Code(row.place()) + " " + row.words(Markdown{})
		if row.since() != "" {
			item += ", " + markup.Text(row.since())
		}
		if row.isFirst {
			item += join(row.advice(Markdown{}), "", func(advice string) string { return "\n  - " + advice })
		}
		items = append(items, item)
	}
	return items
}

// write writes the comment with only some rows, of which breaking changes get theirs first.
func (c checkComment) write(rows int, withExtras bool) string {
	left := [2]int{rows, max(rows-c.count(rules.Breaking), 0)}
	take := func(items []string, severity rules.Severity) string {
		count := min(len(items), left[severity])
		left[severity] -= count
		return strings.Join(items[:count], "\n")
	}
	var paragraphs []string
	for i, p := range c.report.TouchedFirst() {
		paragraphs = append(paragraphs, "## "+markup.Text(p.Title()), "**"+sentence(c.report.Answer(p))+"**")
		paragraphs = append(paragraphs, take(c.lists[i][rules.Breaking], rules.Breaking))
		if p.Counts[rules.Warning] > 0 {
			paragraphs = append(paragraphs, p.WarningsAnswer()+".", take(c.lists[i][rules.Warning], rules.Warning))
		}
		if p.Rest() != "" {
			paragraphs = append(paragraphs, p.Rest()+" To list them: "+markup.Code(p.Command()))
		}
		paragraphs = append(paragraphs, quotes(p.Cautions())...)
		if withExtras {
			paragraphs = append(paragraphs, notesMarkdown(p.Notes, "###"))
		}
	}
	paragraphs = append(paragraphs, quotes(uncheckedSentences(c.report))...)
	for _, remark := range c.report.Remarks {
		paragraphs = append(paragraphs, markup.Text(remark))
	}
	if withExtras {
		paragraphs = append(paragraphs, acceptBlock(c.report.ToAccept))
	} else {
		paragraphs = append(paragraphs, "_Left out to fit: "+c.leftOut(rows)+"._")
	}
	return join(withoutEmpty(paragraphs), "\n\n", func(text string) string { return strings.Trim(text, "\n") }) + "\n"
}

func (c checkComment) leftOut(rows int) string {
	var parts []string
	breaking := c.count(rules.Breaking)
	if rows < breaking {
		parts = append(parts, changelog.Plural(breaking-rows, "place")+" with a breaking change")
	}
	warnings := c.count(rules.Warning) - max(rows-breaking, 0)
	if warnings > 0 {
		parts = append(parts, changelog.Plural(warnings, "place")+" with a warning")
	}
	if slices.ContainsFunc(c.report.Packages, func(p *verdict.Package) bool { return len(p.Notes) > 0 }) {
		parts = append(parts, "the release notes")
	}
	if c.report.ToAccept != nil {
		parts = append(parts, "the lines to accept")
	}
	return strings.Join(parts, ", ")
}

func sentence(clause string) string { return strings.ToUpper(clause[:1]) + clause[1:] + "." }

func quotes(sentences []string) (quoted []string) {
	for _, text := range sentences {
		quoted = append(quoted, "> "+markup.Text(text))
	}
	return quoted
}
