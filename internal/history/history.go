// Package history walks the versions of packages. It picks the versions and their bases, works out
// whatever the cache lacks on several workers, and hands over the stored results as a changelog.
// It owns the failure policy: a version that can never be read is a gap, and one that failed for
// now is a [Failure], after which everything else is still finished and cached.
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
	Name        string
	Source      source.Source
	Versions    *semver.Constraints // nil admits all
	Prereleases bool
	Exclude     []string
	Sources     Sources
}

// Sources says which versions' files are kept for browsing.
type Sources string

// The choices; any other value keeps none.
const (
	LatestSources Sources = "latest"
	AllSources    Sources = "all"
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
	if data, ok := w.Cache.Get(cache.Results, builtKey(p)); !ok || json.Unmarshal(data, &last) != nil {
		return nil
	}
	return last
}

func (w *Walker) list(ctx context.Context, p *Package) {
	if w.Offline && p.Source.Remote() {
		p.listing = w.lastBuilt(p)
	}
	if p.listing == nil {
		p.listing, p.listErr = p.Source.List(ctx, p.Name)
	}
	if p.listErr != nil {
		// With --keep-going, what was published before stays, marked as perhaps out of date.
		p.listing = cmp.Or(w.lastBuilt(p), &source.Listing{Name: p.Name})
	}
	p.versions, p.notes = pick(p.listing, p.Spec)
	if len(p.versions) == 0 && p.listErr == nil {
		p.listErr = fmt.Errorf("no version to show: of the %d listed, the settings leave none", len(p.listing.Versions))
	}
	for _, v := range p.versions {
		var cached probe
		if _, err := (store{w.Cache}).get(needOf(probed, v).key, &cached); err == nil {
			v.set(status{probe: cached, known: true})
		}
	}
}

// remember stores the listing of a walk that had no failure.
func (w *Walker) remember(p *Package) error {
	if len(p.Failures()) > 0 {
		return nil
	}
	data, err := json.Marshal(p.listing)
	if old, _ := w.Cache.Get(cache.Results, builtKey(p)); err != nil || slices.Equal(old, data) {
		return err
	}
	return w.Cache.Put(cache.Results, builtKey(p), data)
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
		if s.gap != "" && s.get().failure == nil {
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
	for _, v := range p.versions {
		if err := v.get().failure; err != nil {
			failures = append(failures, Failure{p.Name, v.Number, err})
		}
	}
	return failures
}

// Key identifies all that [Walker.Load] would return for an analysed package.
func (p *Package) Key() cache.Key {
	parts := []string{p.Name, p.listing.Description, p.listing.Repository, strconv.FormatBool(p.listErr != nil)}
	parts = append(parts, p.notes...)
	for _, s := range p.plan() {
		parts = append(parts, string(s.key()))
		for _, n := range s.needs {
			parts = append(parts, string(n.key))
		}
	}
	return cache.KeyOf(parts...)
}
