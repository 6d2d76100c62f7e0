package history

import (
	"context"
	"errors"
	"sync"

	"golang.org/x/sync/errgroup"

	"sdklog/internal/compare/chunk"
	"sdklog/internal/compare/release"
	"sdklog/internal/history/cache"
	"sdklog/internal/reader"
	"sdklog/internal/source"
	"sdklog/internal/source/tarball"
)

// lookahead is how many of a worker's coming versions are downloaded while it works.
const lookahead = 6

func (w *Walker) run(ctx context.Context, tasks []task, present *sync.Map) error {
	bar := w.Progress.Start("Analysing versions", len(tasks))
	defer bar.Done()
	workers := min(w.Jobs, len(tasks))
	q := newQueue(tasks, workers)
	var requested sync.Map
	g, ctx := errgroup.WithContext(ctx)
	for i := range workers {
		g.Go(func() error {
			worker := worker{results: store{w.Cache}, present: present}
			for run := q.next(i); len(run) > 0; run = q.next(i) {
				for _, t := range run[:min(len(run), 1+lookahead)] {
					if _, started := requested.LoadOrStore(t.version, true); !started {
						g.Go(func() error {
							_, _ = t.pkg.Source.Fetch(ctx, t.Version) // the source remembers the outcome for the worker
							return nil
						})
					}
				}
				if err := worker.do(ctx, run[0]); err != nil {
					return err
				}
				bar.Step()
			}
			return nil
		})
	}
	return g.Wait()
}

// A worker holds the two versions that can be the next one's base, and no more.
type worker struct {
	results      store
	present      *sync.Map
	last, stable loaded
}

type loaded struct {
	version *version
	sdk     *reader.Version
}

// do stores what a task lacks. If a version turns out to be a gap, it leaves the rest to the next round.
func (w *worker) do(ctx context.Context, t task) error {
	if w.last.version != nil && w.last.version.Package != t.Package {
		w.last, w.stable = loaded{}, loaded{}
	}
	var base *reader.Version
	var err error
	if t.has(diffed) {
		if base, err = w.load(ctx, t.pkg.Source, t.base); err != nil {
			return err
		}
	}
	sdk, err := w.load(ctx, t.pkg.Source, t.version)
	if sdk == nil {
		return err
	}
	if base != nil && base.API.IsSDK() && !sdk.API.IsSDK() {
		return nil
	}

	// Only the latest version needs several, and in a rebuild it is all there is to do.
	var g errgroup.Group
	for _, n := range t.needs {
		g.Go(func() error { return w.produce(n, base, sdk) })
	}
	return g.Wait()
}

func (w *worker) produce(n need, base, sdk *reader.Version) error {
	switch {
	case n.product == diffed && base != nil:
		diff, lines := release.Compare(base, sdk)
		return w.put(n, diff, diff.Pack(lines))
	case n.product == listed:
		return w.put(n, release.Inventory(sdk.API), nil)
	case n.product == described:
		return w.put(n, release.Describe(sdk.API), nil)
	case n.product == packed:
		chunks, index := chunk.Sources(sdk.Tree)
		return w.put(n, index, chunks)
	}
	return nil
}

func (w *worker) put(n need, value any, chunks []chunk.Chunk) error {
	err := w.results.put(n.key, value, chunks)
	if err == nil {
		w.present.Store(n.key, struct{}{})
	}
	return err
}

// load reads a version and records its status. It returns nil if that is a gap or a failure.
func (w *worker) load(ctx context.Context, from source.Source, v *version) (*reader.Version, error) {
	for _, held := range []loaded{w.last, w.stable} {
		if held.version == v {
			return held.sdk, nil
		}
	}
	if gapCause(v.get(), chain{}) != "" {
		return nil, nil
	}
	sdk, err := w.read(ctx, from, v)

	s := status{known: true}
	unreadable, isUnreadable := errors.AsType[*tarball.UnreadableError](err)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, cache.ErrUnwritable):
		return nil, err
	case errors.Is(err, source.ErrGone):
		s.Gone, s.Unreadable = true, source.ErrGone.Error()
	case isUnreadable:
		s.Unreadable = unreadable.Cause
	case err != nil:
		v.set(status{known: true, failure: err})
		return nil, nil //nolint:nilerr // the rest of the walk goes on; see Package.Failures
	default:
		s.SDK = sdk.API.IsSDK()
		if w.last = (loaded{v, sdk}); v.stable() {
			w.stable = w.last
		}
	}
	v.set(s)
	return sdk, w.put(needOf(probed, v), s.probe, nil)
}

// read reads a tarball, and shares what it can with the last version.
func (w *worker) read(ctx context.Context, from source.Source, v *version) (*reader.Version, error) {
	var previous *tarball.Tree
	if w.last.sdk != nil {
		previous = w.last.sdk.Tree
	}
	tree, err := from.Tree(ctx, v.Version, previous)
	if err != nil {
		return nil, err
	}
	return reader.Read(tree, w.last.sdk)
}
