package report

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"sdklog/internal/changelog"
	"sdklog/internal/project/findings"
	"sdklog/internal/project/stack"
	"sdklog/internal/project/verdict"
	"sdklog/internal/rules"
)

// A findingRow is one place that a change touches.
type findingRow struct {
	item    *verdict.Item
	use     findings.Use
	more    int  // further places, which have no row
	isFirst bool // of its item's rows, so it has the advice
}

// How many rows one change has for lines, and for resources that are known only from a stack.
const (
	listedLines     = 25
	listedResources = 3
)

// findingRows returns the rows of one severity in the order of the files, as a compiler lists its errors.
func findingRows(p *verdict.Package, severity rules.Severity) []findingRow {
	var rows []findingRow
	for _, item := range p.Items {
		if item.Severity == severity {
			rows = append(rows, rowsOf(item)...)
		}
	}
	slices.SortStableFunc(rows, func(a, b findingRow) int { return findings.CompareUses(a.use, b.use) })
	return rows
}

func rowsOf(item *verdict.Item) []findingRow {
	var rows []findingRow
	resources := 0
	for _, use := range item.Uses {
		last := len(rows) - 1
		if use.File == "" {
			resources++
		}
		switch {
		case last >= 0 && use.File != "" && use.Place == rows[last].use.Place: // a line that makes several resources
			rows[last].use.Certainty = max(rows[last].use.Certainty, use.Certainty)
		case len(rows) >= listedLines || resources > listedResources:
			rows[last].more++
		default:
			rows = append(rows, findingRow{item: item, use: use, isFirst: last < 0})
		}
	}
	return rows
}

// place names a line, or else a resource by the last part of its URN.
func (r findingRow) place() string {
	if r.use.File != "" {
		return r.use.File + ":" + strconv.Itoa(r.use.Line)
	}
	parts := strings.Split(r.use.URN, "::")
	return "stack: " + cmp.Or(parts[len(parts)-1], "provider")
}

// words says what changed.
func (r findingRow) words(s style) string {
	words := s.name(r.item.ID) + " "
	if r.item.Path != "" {
		words += s.code(r.item.Path) + " "
	}
	words += phrase(s, r.item.Entry)
	if r.use.Certainty != stack.Certain {
		words = "possibly: " + words
	}
	if r.more > 0 {
		words += ", and at " + changelog.Plural(r.more, "more place")
	}
	return words
}

func (r findingRow) since() string {
	if r.item.Since == "" {
		return ""
	}
	return "since " + r.item.Since
}

// advice says what to use instead, and what breaks in a successor.
func (r findingRow) advice(s style) []string {
	var lines []string
	if notice := r.item.Notice(); notice != "" {
		lines = append(lines, s.message(notice))
	}
	var breaks []string
	for _, inside := range r.item.Inside {
		if inside.Severity == rules.Breaking {
			breaks = append(breaks, s.code(inside.Path)+" "+phrase(s, &inside))
		}
	}
	if breaks != nil {
		lines = append(lines, "In the successor: "+changelog.Enumerate(breaks, listedPaths, strings.Clone))
	}
	return lines
}
