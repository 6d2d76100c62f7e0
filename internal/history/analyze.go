package history

import (
	"context"
	"errors"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"sdklog/internal/history/cache"
	"sdklog/internal/source"
)

// Stats count the versions of a run.
type Stats struct{ Analysed, Reused, Gaps int }

// A task is the results that one version lacks.
type task struct {
	pkg *Package
	step
}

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
		tasks, err := w.missing(ctx, packages, own, &present)
		if err != nil {
			return Stats{}, err
		} else if len(tasks) == 0 {
			break
		}
		for _, t := range tasks {
			analysed[t.version] = true
		}
		if err := w.run(ctx, tasks, &present); err != nil {
			return Stats{}, err
		}
	}

	var stats Stats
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
		if shard.Count == 0 {
			if err := w.remember(p); err != nil {
				return stats, err
			}
		}
	}
	return stats, nil
}

// missing returns the tasks of the next round, in order.
func (w *Walker) missing(ctx context.Context, packages []*Package, own map[*version]bool, present *sync.Map) ([]task, error) {
	results := store{w.Cache}
	var tasks []task
	for _, p := range packages {
		tasks = append(tasks, p.tasks(own)...)
	}

	var g errgroup.Group
	g.SetLimit(w.Jobs)
	for i := range tasks {
		g.Go(func() error {
			t := &tasks[i]
			t.needs = slices.DeleteFunc(t.needs, func(n need) bool {
				if n.product == probed {
					return t.get().known
				}
				return isPresent(results, n.key, present)
			})
			return ctx.Err()
		})
	}
	err := g.Wait()
	return slices.DeleteFunc(tasks, func(t task) bool { return len(t.needs) == 0 }), err
}

// recheck asks for the tarballs that were gone last time, and forgets that of any that may be back.
// Leaving this to the rounds would read the neighbours of each gap again in every run.
func recheck(ctx context.Context, packages []*Package) {
	var wg sync.WaitGroup // the source bounds its requests
	for _, p := range packages {
		for _, v := range p.versions {
			if v.get().Gone {
				wg.Go(func() {
					if _, err := p.Source.Fetch(ctx, v.Version); !errors.Is(err, source.ErrGone) && !errors.Is(err, source.ErrNotCached) {
						v.set(status{})
					}
				})
			}
		}
	}
	wg.Wait()
}

func isPresent(results store, key cache.Key, present *sync.Map) bool {
	_, ok := present.Load(key)
	if !ok && results.has(key) {
		present.Store(key, struct{}{})
		return true
	}
	return ok
}
