package changelog

import (
	"slices"

	"github.com/Masterminds/semver/v3"

	"sdklog/internal/source/notes"
)

// An Author is who wrote a note.
type Author string

// The authors.
const (
	Owner       Author = "owner" // of the site
	Maintainers Author = "maintainers"
)

// A Note is what a person wrote about one release.
type Note struct {
	Version string
	Author  Author
	Text    string // Markdown, not yet made safe
	URL     string // of the release in its repository; empty for the owner's, or if that is unknown
}

// Links lead to a release in its repository. Each is empty if it is unknown.
type Links struct {
	Release    string
	Comparison string // with the base
	Files      string // what relative links in the maintainers' notes start from
}

// A Notebook is all the notes on one package.
type Notebook struct {
	Owner       notes.Log
	Maintainers notes.Log
	Repository  notes.Repository
}

// Annotate gives a release its own notes, and its links.
func (b Notebook) Annotate(r *Release) {
	r.Notes = b.notesOf([]string{r.Version})
	r.Links = b.linksOf(r)
}

// AnnotateRange gives a comparison of any two versions the notes of all releases that it takes in.
func (b Notebook) AnnotateRange(r *Release) {
	r.Notes = b.notesOf(b.versionsBetween(r.Base.Version, r.Version))
	r.Links = b.linksOf(r)
}

// notesOf lists the owner's notes first, as they were written for the site's own readers.
func (b Notebook) notesOf(versions []string) (found []Note) {
	for _, version := range versions {
		if text := b.Owner.Find(version).Text; text != "" {
			found = append(found, Note{Version: version, Author: Owner, Text: text})
		}
	}
	for _, version := range versions {
		if text := b.Maintainers.Find(version).Text; text != "" {
			address := b.Repository.Release(b.Maintainers.Tag(version))
			found = append(found, Note{Version: version, Author: Maintainers, Text: text, URL: address})
		}
	}
	return found
}

func (b Notebook) linksOf(r *Release) Links {
	tag := b.Maintainers.Tag(r.Version)
	links := Links{Release: b.Repository.Release(tag), Files: b.Repository.Files()}
	if r.Base != nil {
		links.Comparison = b.Repository.Comparison(b.Maintainers.Tag(r.Base.Version), tag)
	}
	return links
}

// versionsBetween returns those with notes that come after from, up to and including to, newest first.
func (b Notebook) versionsBetween(from, to string) (numbers []string) {
	low, errLow := semver.NewVersion(from)
	high, errHigh := semver.NewVersion(to)
	if errLow != nil || errHigh != nil {
		return nil
	}
	var between []*semver.Version
	for _, section := range slices.Concat(b.Owner, b.Maintainers) {
		v, err := semver.NewVersion(section.Version)
		if err == nil && v.GreaterThan(low) && !v.GreaterThan(high) {
			between = append(between, v)
		}
	}
	slices.SortStableFunc(between, func(a, b *semver.Version) int { return b.Compare(a) })
	for _, v := range between {
		numbers = append(numbers, v.Original())
	}
	return slices.Compact(numbers)
}

// Label names a note in a list, as in "2.0.0, upgrade notes".
func (n Note) Label() string {
	if n.Author == Owner {
		return n.Version + ", upgrade notes"
	}
	return n.Version
}
