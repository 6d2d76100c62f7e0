package history

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"sdklog/internal/history/cache"
	"sdklog/internal/source"
)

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

// checkShrinkage refuses a listing that has lost most of the stable releases that the last complete
// run had. One or two may be unpublished, but this is a mirror that cannot reach its upstream.
func checkShrinkage(last, now *source.Listing, spec Spec) error {
	if last == nil {
		return nil
	}
	listed := map[string]bool{}
	for _, v := range now.Versions {
		listed[v.Number] = true
	}
	spec.Prereleases = false
	had, _ := pick(last, spec)
	total := len(had)
	lost := slices.DeleteFunc(had, func(v *version) bool { return listed[v.Number] })
	if len(lost) <= max(2, total/2) {
		return nil
	}
	return fmt.Errorf("the registry no longer lists %d of the %d releases that the last run had, from %s to %s; "+
		"try again later, or if they are gone for good, leave them out with versions in site.toml",
		len(lost), total, lost[0].Number, lost[len(lost)-1].Number)
}
