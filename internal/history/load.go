package history

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"sdklog/internal/changelog"
)

// Load returns the changelog of an analysed package.
func (w *Walker) Load(ctx context.Context, p *Package) (*changelog.Package, error) {
	results := store{w.Cache}
	log := &changelog.Package{
		Name: p.Name, Description: p.listing.Description, Repository: p.listing.Repository,
		Notes: p.notes, Key: string(p.Key()), Chunk: results.chunk,
	}
	if p.listErr != nil {
		log.Notes = append(slices.Clone(log.Notes), "The list of versions could not be fetched for this build, so releases may be missing.")
	}
	steps := p.plan()
	// This comes first, as the memory that it works in is free again afterwards.
	upgrades, err := w.upgrades(ctx, p, steps)
	if err != nil {
		return nil, err
	}
	log.Upgrades = upgrades
	var into loading
	releases := map[*version]*changelog.Release{}
	g, ctx := errgroup.WithContext(ctx)
	g.SetLimit(w.Jobs)
	for _, s := range steps {
		releases[s.version] = &changelog.Release{
			Package: p.Name, Version: s.Number, Published: s.Published, Deprecated: s.Deprecated,
			Stable: s.stable(), Timeline: s.timeline, Gap: s.gap, Base: releases[s.base], Key: string(s.releaseKey()),
		}
		log.Releases = append(log.Releases, releases[s.version])
	}
	for _, s := range slices.Backward(steps) { // the largest results first
		for _, n := range s.needs {
			g.Go(func() error {
				if err := ctx.Err(); err != nil {
					return err
				}
				return n.product.load(result{results, n.key}, releases[s.version], &into)
			})
		}
	}
	if err := g.Wait(); err != nil {
		return nil, err
	}
	into.notes.addTo(log)
	log.Link(&into.current)
	return log, nil
}
