// Package changelog is the finished data that pages and reports show: releases with their graded
// entries, a timeline for each subject, entries folded for reading, and the net
// changes of every range of versions. It reads and writes nothing.
package changelog

import (
	"time"

	"github.com/Masterminds/semver/v3"

	"sdklog/internal/api"
	"sdklog/internal/compare/ranges"
	"sdklog/internal/compare/release"
	"sdklog/internal/rules"
	"sdklog/internal/source/notes"
)

// A Package is the whole history of one package.
type Package struct {
	Name        string
	Description string
	Repository  string
	Shipped     notes.Log // the sections of the changelogs that its versions ship
	Notes       []string
	Key         string     // identifies all of the package's data
	Releases    []*Release // oldest first, with prereleases and gaps
	Chunk       func(name string) ([]byte, error)
	Upgrades    ranges.Table // between each two releases of the Timeline, which it knows by position

	// Link sets the rest.
	Timeline []*Release // the releases that resources' histories follow, oldest first, without gaps
	Subjects []*Subject // all that the timeline ever had, by name
	byName   map[string]*Subject
}

// A Release is one version, compared with its base.
type Release struct {
	Package    string
	Version    string
	Published  time.Time // zero if unknown
	Deprecated string
	Stable     bool
	Timeline   bool     // it is stable, or the package has only prereleases
	Hollow     bool     // it looks like a broken publish, but was compared on request
	Gap        string   // why it could not be read
	Base       *Release // nil for a baseline or a gap
	Key        string   // identifies the analysis that gave the fields below
	Counts     Counts
	Notes      []Note // the owner's first
	Links      Links
	Review

	// Key stands for these in the keys of pages, as they are what the cache holds under it.
	release.Diff `fingerprint:"-"`
	Entries      []Entry           `fingerprint:"-"` // by subject and path
	Inventory    []release.Subject `fingerprint:"-"` // of a baseline

	Chunks       []string // of the file diffs
	SourceIndex  string   // empty unless its files can be browsed
	SourceChunks []string
}

// Counts are numbers of entries by severity.
type Counts [rules.Severities]int

// Count counts entries.
func Count(entries []Entry) (counts Counts) {
	for i := range entries {
		counts[entries[i].Severity]++
	}
	return counts
}

// Total is the number of all entries.
func (c Counts) Total() int { return c.Changes() + c[rules.Docs] }

// Changes is the number of entries that are more than docs.
func (c Counts) Changes() int {
	return c[rules.Breaking] + c[rules.Warning] + c[rules.Compatible]
}

// SetDiff gives the release its changes.
func (r *Release) SetDiff(diff *release.Diff) {
	r.Diff = *diff
	r.SetEntries(Entries(diff.Deltas))
}

// SetEntries puts entries in the place of the release's own, and counts them.
func (r *Release) SetEntries(entries []Entry) {
	r.Entries = entries
	r.Counts = Count(entries)
}

// Breaks reports whether the release has a breaking change.
func (r *Release) Breaks() bool { return r.Counts[rules.Breaking] > 0 }

// Unannounced reports whether the release breaks the API although its number promises not to: the
// major version is that of its base, and below 1.0 so is the minor.
func (r *Release) Unannounced() bool {
	if !r.Breaks() {
		return false
	}
	base, err1 := semver.NewVersion(r.Base.Version)
	now, err2 := semver.NewVersion(r.Version)
	if err1 != nil || err2 != nil || !now.GreaterThan(base) {
		return false
	}
	// The prereleases of a new major version are free to break one another.
	if base.Prerelease() != "" && base.Patch() == 0 && (base.Minor() == 0 || base.Major() == 0) {
		return false
	}
	return now.Major() == base.Major() && (now.Major() > 0 || now.Minor() == base.Minor())
}

// OtherFiles counts the changed files that are hand-written or were not understood.
func (r *Release) OtherFiles() (count int) {
	for i := range r.Files {
		if r.Files[i].Class == release.Other {
			count++
		}
	}
	return count
}

// First returns the oldest release of the timeline, or nil if there is none.
func (p *Package) First() *Release {
	if len(p.Timeline) == 0 {
		return nil
	}
	return p.Timeline[0]
}

// Latest returns the newest release of the timeline, or nil if there is none.
func (p *Package) Latest() *Release {
	if len(p.Timeline) == 0 {
		return nil
	}
	return p.Timeline[len(p.Timeline)-1]
}

// Dialect is that of the latest release.
func (p *Package) Dialect() api.Dialect {
	if len(p.Timeline) == 0 {
		return api.Plain
	}
	return p.Latest().Dialect
}

// runs splits a list where neighbours do not belong together.
func runs[T any](list []T, together func(a, b *T) bool) (parts [][]T) {
	start := 0
	for end := 1; end <= len(list); end++ {
		if end == len(list) || !together(&list[end-1], &list[end]) {
			parts = append(parts, list[start:end:end])
			start = end
		}
	}
	return parts
}
