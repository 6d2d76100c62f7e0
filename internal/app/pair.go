package app

import (
	"cmp"
	"context"
	"strings"
	"sync"

	"sdklog/internal/compare/release"
	"sdklog/internal/history"
	"sdklog/internal/reader"
	"sdklog/internal/source"
	"sdklog/internal/source/tarball"
)

// A pair is two versions to compare. They are read only if the cache lacks what is asked of them.
type pair struct {
	catalog *catalog
	ends    [2]source.Version

	reading  sync.Once
	versions [2]*reader.Version
	err      error
}

func (c *catalog) pair(from, to source.Version) *pair {
	return &pair{catalog: c, ends: [2]source.Version{from, to}}
}

// cached returns what compute gives for the pair, from the cache if it is there. The label names the
// kind of result, and must change whenever compute or T does.
func cached[T any](ctx context.Context, p *pair, label string, compute func(old, now *reader.Version) (T, error)) (T, error) {
	return history.Cached(p.catalog.cache, label, p.ends[0], p.ends[1], func() (T, error) {
		old, now, err := p.read(ctx)
		if err != nil {
			var none T
			return none, err
		}
		return compute(old, now)
	})
}

// diff returns what changed. A site's build may have stored that already.
func (p *pair) diff(ctx context.Context) (*release.Diff, error) {
	if diff, ok := history.StoredDiff(p.catalog.cache, p.ends[0], p.ends[1]); ok {
		return diff, nil
	}
	return cached(ctx, p, "diff without lines", func(old, now *reader.Version) (*release.Diff, error) {
		diff, _ := release.Compare(old, now)
		return diff, nil
	})
}

// read reads both versions, once.
func (p *pair) read(ctx context.Context) (old, now *reader.Version, err error) {
	p.reading.Do(func() { p.err = p.readBoth(ctx) })
	return p.versions[0], p.versions[1], p.err
}

func (p *pair) readBoth(ctx context.Context) error {
	var trees [2]*tarball.Tree
	err := p.atBothEnds(func(i int) (err error) {
		trees[i], err = p.catalog.tree(ctx, p.ends[i])
		return err
	})
	if err != nil {
		return err
	}
	trees[1] = trees[1].Sharing(trees[0])
	if !areClose(trees[0], trees[1]) {
		return p.atBothEnds(func(i int) (err error) {
			p.versions[i], err = reader.Read(trees[i], nil)
			return err
		})
	}
	// Given the first end, little is left to read of the second, and less to compare.
	var previous *reader.Version
	for i, tree := range trees {
		p.versions[i], err = reader.Read(tree, previous)
		if err != nil {
			return about(p.catalog.label(p.ends[i]), err)
		}
		previous = p.versions[i]
	}
	return nil
}

// areClose reports whether nine in ten declaration files are unchanged. Versions that differ more
// are read sooner side by side than one with the help of the other.
func areClose(old, now *tarball.Tree) bool {
	var declarations, unchanged int
	for _, f := range now.Files {
		if !strings.HasSuffix(f.Path, ".d.ts") {
			continue
		}
		declarations++
		if old.File(f.Path) == f {
			unchanged++
		}
	}
	return unchanged*10 >= declarations*9
}

// atBothEnds runs do for both at once. If both fail, the error is the older end's.
func (p *pair) atBothEnds(do func(end int) error) error {
	var errs [2]error
	var wg sync.WaitGroup
	for i, v := range p.ends {
		wg.Go(func() { errs[i] = about(p.catalog.label(v), do(i)) })
	}
	wg.Wait()
	return cmp.Or(errs[:]...)
}
