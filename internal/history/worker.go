package history

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"golang.org/x/sync/errgroup"

	"sdklog/internal/compare/ranges"
	"sdklog/internal/history/cache"
	"sdklog/internal/reader"
	"sdklog/internal/source"
	"sdklog/internal/source/tarball"
)

// lookahead is how many of a worker's coming versions are downloaded while it works.
const lookahead = 6

// run stores what the steps need.
func (w *Walker) run(ctx context.Context, steps []step, present *sync.Map) error {
	bar := w.Progress.Start("Analysing versions", len(steps))
	defer bar.Done()
	workers := min(w.Jobs, len(steps))
	q := newQueue(steps, workers, int64(w.Jobs)*bytesPerJob)
	var requested sync.Map
	g, ctx := errgroup.WithContext(ctx)
	prefetch := func(coming []step) {
		for _, s := range coming[:min(len(coming), 1+lookahead)] {
			if _, started := requested.LoadOrStore(s.version, true); !started {
				g.Go(func() error {
					_, _ = s.pkg.Source.Fetch(ctx, s.Version) // the source remembers the outcome for the worker
					return nil
				})
			}
		}
	}
	for i := range workers {
		g.Go(func() error {
			worker := worker{results: store{w.Cache}, present: present}
			for run := q.next(i); len(run) > 0; run = q.next(i) {
				prefetch(run)
				if retry, ok := q.admit(i, run[0], sizeOf(ctx, run[0])); !ok {
					worker.forget()
					select {
					case <-retry:
						continue
					case <-ctx.Done():
						return ctx.Err()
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
	last, stable *reading // each may be nil
}

// A reading is a version in memory.
type reading struct {
	*reader.Version
	of     *version
	shapes ranges.Release
}

func (w *worker) forget() {
	w.last = nil
	w.stable = nil
}

// do stores what a step needs. If its base turns out to be a gap, that is left to the next round.
func (w *worker) do(ctx context.Context, s step) error {
	if w.last != nil && w.last.of.Package != s.Package {
		w.forget()
	}
	var base *reading
	if s.needsBase() {
		var err error
		base, err = w.load(ctx, s.pkg.Source, s.base)
		if err != nil {
			return err
		}
		// A base that has its own results keeps its place, so this version has to wait for it.
		if known := s.base.get(); known.failure != nil && known.analysed {
			s.update(func(s *status) { s.hole = true })
			return nil
		}
	}
	read, err := w.load(ctx, s.pkg.Source, s.version)
	if read == nil {
		s.update(func(s *status) { s.hole = s.hole || s.failure != nil })
		return err
	}
	if base != nil && probeOf(read.API).looksBroken(probeOf(base.API)) {
		return nil
	}

	// The latest version has the most needs, and in a rebuild it is all there is to do.
	var g errgroup.Group
	for _, n := range s.needs {
		switch {
		case !n.product.paired:
			g.Go(func() error { return w.produce(n, nil, read) })
		case base != nil || s.base == nil: // otherwise its base is a gap
			g.Go(func() error { return w.produce(n, base, read) })
		}
	}
	return g.Wait()
}

func (w *worker) produce(n need, base, read *reading) error {
	value, chunks := n.product.make(base, read)
	if err := w.results.put(n.key, value, chunks); err != nil {
		return err
	}
	w.present.Store(n.key, struct{}{})
	return nil
}

// load reads a version and records its status. It returns nil if the version cannot be read.
func (w *worker) load(ctx context.Context, from source.Source, v *version) (*reading, error) {
	for _, held := range []*reading{w.last, w.stable} {
		if held != nil && held.of == v {
			return held, nil
		}
	}
	if v.get().unusable() {
		return nil, nil
	}
	read, err := w.read(ctx, from, v)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, w.recordError(v, err)
	}
	w.last = &reading{Version: read, of: v, shapes: ranges.Release{API: read.API}}
	if v.stable() {
		w.stable = w.last
	}
	return w.last, w.record(v, probeOf(read.API))
}

// recordError decides what an error in reading a version means. It returns one only if the run must stop.
func (w *worker) recordError(v *version, err error) error {
	unreadable, isUnreadable := errors.AsType[*tarball.UnreadableError](err)
	isGone := errors.Is(err, source.ErrGone)
	switch {
	case errors.Is(err, cache.ErrUnwritable):
		return err
	case (isGone || isUnreadable) && v.get().analysed:
		err = fmt.Errorf("%w, although an earlier run read it; try again later, or exclude this version in site.toml", err)
	case isGone:
		return w.record(v, probe{Gone: true, Unreadable: source.ErrGone.Error()})
	case isUnreadable:
		return w.record(v, probe{Unreadable: unreadable.Cause})
	}
	v.update(func(s *status) {
		s.failure = err
		// A version that was analysed before is a hole only if it turns out to lack a result.
		s.hole = s.hole || !s.analysed
	})
	return nil
}

func (w *worker) record(v *version, p probe) error {
	v.update(func(s *status) {
		s.probe = p
		s.probed = true
	})
	return w.results.put(v.probeKey(), p, nil)
}

// read shares what it can with the last version.
func (w *worker) read(ctx context.Context, from source.Source, v *version) (*reader.Version, error) {
	options := tarball.Options{Brief: true}
	var previous *reader.Version
	if w.last != nil {
		previous = w.last.Version
		options.Previous = previous.Tree
	}
	tree, err := from.Tree(ctx, v.Version, options)
	if err != nil {
		return nil, err
	}
	return reader.Read(tree, previous)
}
