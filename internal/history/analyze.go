package history

import (
	"context"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"sdklog/internal/cache"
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
		p.recall(results)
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

// recall gives each version that is still unknown its cached probe, if there is one.
func (p *Package) recall(results store) {
	for _, v := range p.versions {
		if v.get().known {
			continue
		}
		var cached probe
		if _, err := results.get(needOf(probed, v).key, &cached); err == nil {
			v.set(status{probe: cached, known: true})
		}
	}
}

func isPresent(results store, key cache.Key, present *sync.Map) bool {
	_, ok := present.Load(key)
	if !ok && results.has(key) {
		present.Store(key, struct{}{})
		return true
	}
	return ok
}

// tasks returns the steps with the needs that fall to a shard.
func (p *Package) tasks(own map[*version]bool) (tasks []task) {
	steps := p.plan()
	// The latest good version is known only to whoever learns that those after it are gaps.
	ownsLatest := false
	for _, s := range steps {
		if s.timeline {
			ownsLatest = own[s.version]
		}
	}
	var unknown *step // the nearest earlier version that no one here has read
	for i, s := range steps {
		if !own[s.version] {
			latestOnly := func(n need) bool { return n.product == described || n.product == packed && p.Sources == LatestSources }
			s.needs = slices.DeleteFunc(s.needs, func(n need) bool { return !ownsLatest || !latestOnly(n) })
		} else if unknown != nil && s.get().SDK && s.base != nil && s.base.get().known && !s.base.get().SDK {
			// Whether a base without resources is a broken publish depends on what came before it.
			tasks = append(tasks, task{p, step{version: unknown.version, needs: []need{needOf(probed, unknown.version)}}})
		}
		if !s.get().known && !own[s.version] {
			unknown = &steps[i]
		}
		tasks = append(tasks, task{p, s})
	}
	return tasks
}
