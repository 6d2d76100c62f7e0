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
	Unnamed int     // entries past even those
}

// Folded reports whether the section starts closed.
func (s changeSection) Folded() bool { return s.Severity == rules.Docs }

// Outline returns the section's lists, and one block that stands for all those of single subjects.
func (s changeSection) Outline() []block {
	first := slices.IndexFunc(s.Blocks, func(b block) bool { return b.IsSubject() })
	if first < 0 {
		return s.Blocks
	}
	subjects := block{Block: &changelog.Block{Title: "By name"}, ID: s.Blocks[first].ID, Count: len(s.Section.Blocks) - first}
	return append(s.Blocks[:first:first], subjects)
}

// A block is entries under a heading.
type block struct {
	*changelog.Block
	ID, URL string
	Count   int // of the subjects in a list, and otherwise of lines
	Entries template.HTML
}

// InColumns reports whether the block is a list so long that it would push the rest out of sight.
func (b block) InColumns() bool {
	const long = 50
	return b.Listed > 0 && len(b.Folds) > long
}

// Size counts the block's entries.
func (b block) Size() int { return changelog.Size(b.Folds) }

// sections draws each section in about maxBytes.
func (v entryView) sections(r *changelog.Release, maxBytes int) (sections changeSections) {
	for _, s := range changelog.Sections(r.Entries) {
		if r.Lists(s.Severity) {
			v.sheet = &sheet{limit: maxBytes}
			sections = append(sections, v.section(&s, r.Timeline))
		}
	}
	return sections
}

// section draws a section until the sheet is full. Then it only names the subjects whose own pages
// have its entries, which those of a prerelease do not.
func (v entryView) section(s *changelog.Section, onOwnPages bool) changeSection {
	section := changeSection{Section: s}
	ids := slugs{}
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
		case !v.sheet.full() || !b.IsSubject() || b.Subject.Kind == api.Manifest:
			b.Entries = v.block(b.Block)
			section.Blocks = append(section.Blocks, b)
		case onOwnPages && b.URL != "" && len(section.Rest) < maxNamed:
			section.Rest = append(section.Rest, b)
		default:
			section.Unnamed += b.Size()
		}
	}
	return section
}

func (v entryView) block(b *changelog.Block) template.HTML {
	if b.Listed > maxSubjects { // its modules share the room, or the first would leave none for what follows
		v.maxPlaces = max(maxSubjects/len(b.Folds)/4, 1)
	}
	if b.Subject.Kind == api.Manifest { // it comes last, has no page of its own, and may hold an install script
		v.sheet = &sheet{limit: maxSectionBytes / 16}
	}
	return v.sheet.add(v.list(b.Folds, b.Subject))
}
