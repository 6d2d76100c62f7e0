// Package history walks the versions of packages. It picks the versions and their bases, works out
// whatever the cache lacks on several workers, and hands over the stored results as a changelog.
//
// It owns the failure policy. A version that can never be read is a gap. One that failed for now is
// a [Failure], after which everything else is still finished and cached. So is one that an earlier
// run read, whatever is wrong with it now: what a site has shown is never traded for a gap.
package history

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/Masterminds/semver/v3"
	"golang.org/x/sync/errgroup"

	"sdklog/internal/app/progress"
	"sdklog/internal/history/cache"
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
	Sources        Sources
}

// Sources says which versions' files are kept for browsing.
type Sources string

// The choices.
const (
	LatestSources Sources = "latest"
	AllSources    Sources = "all"
	NoSources     Sources = "none"
)

// A Walker holds what all walks share.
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

// A Failure is something that may work on another try.
type Failure struct {
	Package string
	Version string // empty if the listing failed
	Err     error
}

func (f Failure) Error() string {
	if f.Version == "" {
		return fmt.Sprintf("%s: %v", f.Package, f.Err)
	}
	return fmt.Sprintf("%s %s: %v", f.Package, f.Version, f.Err)
}

// List finds the versions to walk. A listing that fails is among the package's Failures.
func (w *Walker) List(ctx context.Context, specs []Spec) ([]*Package, error) {
	const atOnce = 8
	packages := make([]*Package, len(specs))
	var g errgroup.Group
	g.SetLimit(atOnce)
	for i, spec := range specs {
		packages[i] = &Package{Spec: spec}
		g.Go(func() error {
			w.list(ctx, packages[i])
			if err := packages[i].listErr; errors.Is(err, cache.ErrUnwritable) {
				return err
			}
			return ctx.Err()
		})
	}
	return packages, g.Wait()
}

// builtKey holds the listing of a package's last complete walk. Offline builds repeat that one: a
// later listing may name versions that never arrived.
func builtKey(p *Package) cache.Key { return cache.KeyOf("built listing", p.Source.ID(p.Name), p.Name) }

func (w *Walker) lastBuilt(p *Package) (last *source.Listing) {
	data, _ := w.Cache.Get(cache.Results, builtKey(p))
	if err := json.Unmarshal(data, &last); err != nil {
		return nil
	}
	return last
}

func (w *Walker) list(ctx context.Context, p *Package) {
	var listing *source.Listing
	if w.Offline && p.Source.Remote() {
		listing = w.lastBuilt(p)
	}
	if listing == nil {
		listing, p.listErr = p.Source.List(ctx, p.Name)
	}
	if p.listErr == nil && p.Source.Remote() {
		p.listErr = checkShrinkage(w.lastBuilt(p), listing, p.Spec)
	}
	if p.listErr != nil {
		// With --keep-going, what was published before stays, marked as perhaps out of date.
		listing = cmp.Or(w.lastBuilt(p), &source.Listing{Name: p.Name})
	}
	w.choose(p, listing)
	if len(p.versions) == 0 && p.listErr == nil {
		p.listErr = fmt.Errorf("no version to show: of the %d listed, the settings leave none", len(listing.Versions))
	}
}

// choose gives the package its versions, with what the cache knows of each.
func (w *Walker) choose(p *Package, listing *source.Listing) {
	p.listing = listing
	p.versions, p.notes = pick(listing, p.Spec)
	for _, v := range p.versions {
		v.recall(store{w.Cache})
	}
}

// remember stores the listing of a walk that had no failure.
func (w *Walker) remember(p *Package) error {
	if len(p.Failures()) > 0 {
		return nil
	}
	data, err := json.Marshal(p.listing)
	if err != nil {
		return err
	}
	if old, _ := w.Cache.Get(cache.Results, builtKey(p)); slices.Equal(old, data) {
		return nil
	}
	return cache.Optional(w.Cache.Put(cache.Results, builtKey(p), data))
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

// Failures returns what could not be had this time.
func (p *Package) Failures() (failures []Failure) {
	if p.listErr != nil {
		failures = append(failures, Failure{Package: p.Name, Err: p.listErr})
	}
	gone := 0
	for _, v := range p.versions {
		status := v.get()
		if status.failure != nil {
			failures = append(failures, Failure{p.Name, v.Number, status.failure})
		}
		if status.Gone {
			gone++
		}
	}
	if gone > 0 && gone == len(p.versions) {
		failures = append(failures, Failure{Package: p.Name, Err: errAllGone})
	}
	return failures
}

// errAllGone is far more likely to be the registry's bad night than the truth about a package.
var errAllGone = errors.New("the registry has the tarball of none of its versions; try again later, or check the registry's address")

// Lost returns the versions that an earlier run analysed, and that would now be holes.
func (p *Package) Lost() (numbers []string) {
	for _, v := range p.versions {
		if status := v.get(); status.hole && status.analysed {
			numbers = append(numbers, v.Number)
		}
	}
	return numbers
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
