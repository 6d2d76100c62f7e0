// Package history walks the versions of packages. It picks the versions and their bases, works out
// whatever the cache lacks on several workers, and hands over the stored results as a changelog.
//
// It owns the failure policy. A version that can never be read is a gap. One that failed for now is
// a [Failure], after which everything else is still finished and cached. So is one that an earlier
// run read, whatever is wrong with it now: what a site has shown is never traded for a gap.
package history

import (
	"slices"
	"strconv"

	"github.com/Masterminds/semver/v3"

	"sdklog/internal/history/cache"
	"sdklog/internal/progress"
	"sdklog/internal/source"
)

// A Spec says which versions of a package to walk.
type Spec struct {
	Name           string
	Source         source.Source
	Versions       *semver.Constraints // nil admits all
	Prereleases    bool
	MaxPrereleases int // only so many of the newest; 0 for all
	Exclude        []string
	Browse         Browse
}

// Browse says which versions' files are kept for browsing.
type Browse string

// The choices.
const (
	BrowseLatest Browse = "latest"
	BrowseAll    Browse = "all"
	BrowseNone   Browse = "none"
)

// A Walker goes through the versions of packages: [Walker.List], then [Walker.Analyze], then
// [Walker.Load] for each.
type Walker struct {
	Cache    *cache.Cache
	Progress *progress.Reporter
	Jobs     int
	Offline  bool
}

// A Package is the walk of one package.
type Package struct {
	Spec

	notes    []string // why versions were left out
	listing  *source.Listing
	listErr  error
	versions []*version // in semver order
}

// Numbers returns the versions that are walked.
func (p *Package) Numbers() []string {
	numbers := make([]string, len(p.versions))
	for i, v := range p.versions {
		numbers[i] = v.Number
	}
	return numbers
}

// Remarks says which versions of an analysed package are left out or can never be read.
func (p *Package) Remarks() []string {
	remarks := slices.Clone(p.notes)
	for _, s := range p.plan() {
		if s.gap != "" && !s.get().hole {
			remarks = append(remarks, s.Number+" is a gap: "+s.gap+".")
		}
	}
	return remarks
}

// Key identifies all that [Walker.Load] would return for an analysed package.
func (p *Package) Key() cache.Key {
	parts := []string{p.Name, p.listing.Description, p.listing.Repository, strconv.FormatBool(p.listErr != nil)}
	parts = append(parts, p.notes...)
	for _, s := range p.plan() {
		parts = append(parts, string(s.releaseKey()))
		for _, n := range s.needs {
			parts = append(parts, string(n.key))
		}
	}
	return cache.KeyOf(parts...)
}
