package history

import (
	"context"
	"errors"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"sdklog/internal/changelog"
	"sdklog/internal/source"
)

// Stats count the versions of a run.
type Stats struct{ Analysed, Reused, Gaps int }

// Analyze fills the cache with all that the shard's versions need. Failures to download are not its
// error: see [Package.Failures].
//
// It works in rounds. The first assumes that every version can be read; where that proves wrong,
// the next compares the version after the gap with the last good one.
func (w *Walker) Analyze(ctx context.Context, packages []*Package, shard Shard) (Stats, error) {
	recheck(ctx, packages)
	own := shard.share(packages)
	var present sync.Map // cache.Key → struct{}
	analysed := map[*version]bool{}
	for {
		steps, err := w.unfinished(ctx, packages, own, &present)
		if err != nil {
			return Stats{}, err
		}
		if len(steps) == 0 {
			break
		}
		if len(analysed) == 0 {
			w.announceDownloads(steps)
		}
		for _, s := range steps {
			analysed[s.version] = true
		}
		if err := w.run(ctx, steps, &present); err != nil {
			return Stats{}, err
		}
	}
	if shard.Count == 0 {
		for _, p := range packages {
			if err := w.remember(p); err != nil {
				return Stats{}, err
			}
		}
	}
	return count(packages, own, analysed), nil
}

func count(packages []*Package, own, analysed map[*version]bool) (stats Stats) {
	for _, p := range packages {
		for _, s := range p.plan() {
			switch {
			case !own[s.version]:
			case s.gap != "":
				stats.Gaps++
			case analysed[s.version]:
				stats.Analysed++
			default:
				stats.Reused++
			}
		}
	}
	return stats
}

// unfinished returns the steps of the next round, in order, each with the needs that the cache lacks.
func (w *Walker) unfinished(ctx context.Context, packages []*Package, own map[*version]bool, present *sync.Map) ([]step, error) {
	results := store{w.Cache}
	isPresent := func(n need) bool {
		if _, seen := present.Load(n.key); seen {
			return true
		}
		found := results.has(n.key)
		if found {
			present.Store(n.key, struct{}{})
		}
		return found
	}
	var steps []step
	for _, p := range packages {
		steps = append(steps, p.stepsFor(own)...)
	}
	var g errgroup.Group
	g.SetLimit(w.Jobs)
	for i := range steps {
		g.Go(func() error {
			steps[i].needs = slices.DeleteFunc(steps[i].needs, isPresent)
			return ctx.Err()
		})
	}
	if err := g.Wait(); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(steps, func(s step) bool { return len(s.needs) == 0 && s.get().tried() }), nil
}

// announceDownloads lets the user stop a run that is far larger than they meant.
func (w *Walker) announceDownloads(steps []step) {
	absent := map[*version]bool{}
	for _, s := range steps {
		if !s.pkg.Source.Has(s.Version) {
			absent[s.version] = true
		}
		if s.needsBase() && !s.pkg.Source.Has(s.base.Version) {
			absent[s.base] = true
		}
	}
	if len(absent) > 0 && !w.Offline {
		w.Progress.Notef("Downloading %s.", changelog.Plural(len(absent), "version"))
	}
}

// recheck asks for the tarballs that were gone last time, and forgets that of any that may be back.
// Leaving this to the rounds would read the neighbours of each gap again in every run.
func recheck(ctx context.Context, packages []*Package) {
	var wg sync.WaitGroup // the source bounds its requests
	for _, p := range packages {
		for _, v := range p.versions {
			if !v.get().Gone {
				continue
			}
			wg.Go(func() {
				_, err := p.Source.Fetch(ctx, v.Version)
				if !errors.Is(err, source.ErrGone) && !errors.Is(err, source.ErrNotCached) {
					v.update(func(s *status) { *s = status{} })
				}
			})
		}
	}
	wg.Wait()
}
