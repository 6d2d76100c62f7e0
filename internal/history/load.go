package history

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"sdklog/internal/changelog"
	"sdklog/internal/compare/release"
	"sdklog/internal/history/cache"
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
	var current release.Snapshot
	releases := map[*version]*changelog.Release{}
	g, ctx := errgroup.WithContext(ctx)
	g.SetLimit(w.Jobs)
	steps := p.plan()
	for _, s := range steps {
		releases[s.version] = &changelog.Release{
			Package: p.Name, Version: s.Number, Published: s.Published, Deprecated: s.Deprecated,
			Stable: s.stable(), Timeline: s.timeline, Gap: s.gap, Base: releases[s.base], Key: string(s.key()),
		}
		log.Releases = append(log.Releases, releases[s.version])
	}
	for _, s := range slices.Backward(steps) { // the largest results first
		for _, n := range s.needs {
			g.Go(func() error {
				if err := ctx.Err(); err != nil {
					return err
				}
				return results.fill(n, releases[s.version], &current)
			})
		}
	}
	if err := g.Wait(); err != nil {
		return nil, err
	}
	log.Link(&current)
	return log, nil
}

func (s store) fill(n need, r *changelog.Release, current *release.Snapshot) (err error) {
	switch n.product {
	case diffed:
		var diff release.Diff
		r.Chunks, err = s.get(n.key, &diff)
		r.SetDiff(&diff)
	case listed:
		var inventory release.Snapshot
		_, err = s.get(n.key, &inventory)
		r.Inventory, r.Problems, r.NoAPI = inventory.Subjects, inventory.Problems, inventory.Subjects == nil
	case described:
		_, err = s.get(n.key, current)
	case packed:
		r.SourceChunks, err = s.get(n.key, &r.SourceIndex)
	}
	return err
}

// Prune drops from the cache all that the packages do not need, except the results named in keep.
func (w *Walker) Prune(ctx context.Context, packages []*Package, keep ...cache.Key) (cache.Pruned, error) {
	results := store{w.Cache}
	needed := map[cache.Key]bool{}
	for _, p := range packages {
		keep = append(append(keep, builtKey(p)), p.Source.Keys(p.Name)...)
		for _, s := range p.plan() {
			keep = append(keep, s.Key())
			for _, n := range s.needs {
				chunks, _, _ := results.entry(n.key)
				keep = append(keep, n.key)
				for _, name := range chunks {
					keep = append(keep, chunkKey(name))
				}
			}
		}
	}
	for _, key := range keep {
		needed[key] = true
	}
	return w.Cache.Prune(ctx, func(_ cache.Area, key cache.Key) bool { return needed[key] })
}
