package site

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/rules"
)

// maxSectionBytes is where a section of a release page stops listing entries and only names the
// remaining subjects, whose own pages have them. It keeps the largest releases quick to open.
const maxSectionBytes = 1 << 20

// changeSections are all entries of a release.
type changeSections []changeSection

// Long reports whether what starts open fills enough screens to need an outline.
func (sections changeSections) Long() bool {
	const enough = 40
	lines := 0
	for _, s := range sections {
		for _, b := range s.Blocks {
			if !s.Folded() {
				lines += b.Count
			}
		}
	}
	return lines > enough
}

// A changeSection is the entries of one severity.
type changeSection struct {
	*changelog.Section
	Blocks  []block
	Rest    []block // subjects that are only named
	Unnamed int     // those past even that
}

// Folded reports whether the section starts closed.
func (s changeSection) Folded() bool { return s.Severity == rules.Docs }

// Outline returns the section's lists, and one block that stands for all those of single subjects.
func (s changeSection) Outline() []block {
	first := slices.IndexFunc(s.Blocks, func(b block) bool { return b.IsSubject() })
	if first < 0 {
		return s.Blocks
	}
	subjects := block{Block: &changelog.Block{Title: "By resource"}, ID: s.Blocks[first].ID, Count: len(s.Section.Blocks) - first}
	return append(s.Blocks[:first:first], subjects)
}

// A block is entries under a heading.
type block struct {
	*changelog.Block
	ID, URL string
	Count   int // of the subjects in a list, and otherwise of lines
	Entries template.HTML
}

// Size counts the block's entries.
func (b block) Size() int { return changelog.Size(b.Folds) }

func (v entryView) sections(r *changelog.Release) (sections changeSections) {
	for _, s := range changelog.Sections(r.Entries) {
		if r.Lists(s.Severity) {
			sections = append(sections, v.section(&s, r.Timeline))
		}
	}
	return sections
}

// section draws a section. If the subjects' own pages have its entries too, it may leave some to them.
func (v entryView) section(s *changelog.Section, onOwnPages bool) changeSection {
	section := changeSection{Section: s}
	ids := slugs{}
	size := 0
	for i := range s.Blocks {
		b := block{Block: &s.Blocks[i]}
		name := strings.ReplaceAll(b.Title, " ", "-")
		if b.IsSubject() && b.Subject.Kind != api.Resource {
			name += "-" + string(b.Subject.Kind)
		}
		b.ID = ids.claim(s.Severity.String()+"-", name)
		b.URL = v.pages.html(b.Subject)
		b.Count = cmp.Or(b.Listed, len(b.Folds))
		switch {
		case size <= maxSectionBytes || b.URL == "" || !onOwnPages:
			b.Entries = toHTML(v.list(b.Folds, b.Subject))
			size += len(b.Entries)
			section.Blocks = append(section.Blocks, b)
		case len(section.Rest) < maxSubjects:
			section.Rest = append(section.Rest, b)
		default:
			section.Unnamed++
		}
	}
	return section
}
