package history

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"sdklog/internal/changelog"
	"sdklog/internal/compare/chunk"
	"sdklog/internal/compare/ranges"
	"sdklog/internal/history/cache"
)

// shapeSteps are what each release of the timeline did to the shapes of the subjects.
var shapeSteps = &product{
	name:   "shapes",
	paired: true,
	wanted: func(s step) bool { return s.timeline },
	make: func(base, v *reading) (any, []chunk.Chunk) {
		if base == nil {
			return ranges.NewStep(nil, &v.shapes), nil
		}
		return ranges.NewStep(&base.shapes, &v.shapes), nil
	},
	// They are read only if the table of upgrades lacks a release.
	load: func(result, *changelog.Release, *loading) error { return nil },
}

// A storedTable is the one result that is changed in place, so that a new release only extends it.
type storedTable struct {
	Steps []cache.Key // those that it was made from
	Table ranges.Table
}

func tableKey(p *Package) cache.Key { return cache.KeyOf("upgrades", p.Source.ID(p.Name), p.Name) }

// upgrades returns the changes between each two releases of a package's timeline.
func (w *Walker) upgrades(ctx context.Context, p *Package, plan []step) (ranges.Table, error) {
	var keys []cache.Key
	for _, s := range plan {
		if s.timeline && s.gap == "" {
			keys = append(keys, s.needOf(shapeSteps).key)
		}
	}
	results := store{w.Cache}
	var stored storedTable
	_, err := results.get(tableKey(p), &stored)
	// A backport, other settings or a new analyser change the earlier steps, and the work starts over.
	if err != nil || len(stored.Steps) > len(keys) || !slices.Equal(stored.Steps, keys[:len(stored.Steps)]) {
		stored = storedTable{}
	}
	if len(stored.Steps) < len(keys) {
		if err := w.extend(ctx, &stored, keys); err != nil {
			return ranges.Table{}, err
		}
		if err := cache.Optional(results.put(tableKey(p), &stored, nil)); err != nil {
			return ranges.Table{}, err
		}
	}
	return stored.Table, nil
}

func (w *Walker) extend(ctx context.Context, stored *storedTable, keys []cache.Key) error {
	steps := make([]ranges.Step, len(keys))
	var g errgroup.Group
	g.SetLimit(w.Jobs)
	for i, key := range keys {
		g.Go(func() error {
			_, err := store{w.Cache}.get(key, &steps[i])
			return err
		})
	}
	if err := g.Wait(); err != nil {
		return err
	}
	stored.Steps = keys
	return stored.Table.Extend(ctx, steps, w.Jobs)
}
