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
	first := slices.IndexFunc(s.Blocks, func(b block) bool { return b.Kind != "" })
	if first < 0 {
		return s.Blocks
	}
	return append(s.Blocks[:first:first], block{Title: "By resource", ID: s.Blocks[first].ID, Count: len(s.Groups)})
}

// A block is entries under a heading.
type block struct {
	Title, URL, ID string
	Kind           api.Kind // of the subject; empty for a list of several
	Module         string
	Count          int
	Entries        template.HTML
}

// Remark follows the title: how many a list has, or what a subject is if not a resource.
func (b block) Remark() string {
	switch b.Kind {
	case "":
		return changelog.Number(b.Count)
	case api.Resource, api.Manifest:
		return ""
	}
	return string(b.Kind)
}

func (w *entryWriter) sections(r *changelog.Release) (sections changeSections) {
	ids := slugs{}
	for _, s := range changelog.Sections(r.Entries) {
		section, size := changeSection{Section: &s}, 0
		add := func(b block, folds []changelog.Fold) {
			name := strings.ReplaceAll(b.Title, " ", "-")
			if b.Kind != "" && b.Kind != api.Resource {
				name += "-" + string(b.Kind)
			}
			b.ID, b.Count = ids.claim(s.Severity.String()+"-", name), cmp.Or(b.Count, len(folds))
			// Subjects' pages do not show prereleases.
			if size > maxSectionBytes && b.URL != "" && r.Timeline {
				if len(section.Rest) < maxSubjects {
					section.Rest = append(section.Rest, b)
				} else {
					section.Unnamed++
				}
				return
			}
			w.list(folds)
			b.Entries = w.take()
			section.Blocks, size = append(section.Blocks, b), size+len(b.Entries)
		}
		w.owner = api.ID{}
		for _, list := range s.Lists {
			add(block{Title: list.Title, Count: list.Count}, list.Folds)
		}
		if s.Shared != nil {
			add(block{Title: "In many places"}, s.Shared)
		}
		for _, g := range s.Groups {
			w.owner = g.ID
			add(block{Title: g.Name, URL: w.subject(g.ID), Kind: g.Kind, Module: g.Module()}, g.Folds)
		}
		sections = append(sections, section)
	}
	return sections
}
