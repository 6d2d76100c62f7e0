package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/compare/filediff"
	"sdklog/internal/compare/release"
	"sdklog/internal/history"
	"sdklog/internal/project/gate"
	"sdklog/internal/reader"
	"sdklog/internal/source"
	"sdklog/internal/source/npm"
)

var errDiffUsage = errors.New("diff needs PACKAGE FROM TO, or two of PACKAGE@VERSION, a tarball and a package's folder")

// An end is one of the two versions as the user names it: by a path, or by a package and a version or tag.
type end struct{ path, pkg, version string }

func parseEnds(args []string) ([2]end, error) {
	switch len(args) {
	case 2:
		return [2]end{parseEnd(args[0]), parseEnd(args[1])}, nil
	case 3:
		return [2]end{{pkg: args[0], version: args[1]}, {pkg: args[0], version: args[2]}}, nil
	}
	return [2]end{}, errDiffUsage
}

// parseEnd prefers a file, as one may well be called sdk@1.0.0.tgz.
func parseEnd(arg string) end {
	at := strings.LastIndexByte(arg, '@')
	_, statErr := os.Stat(arg)
	if statErr == nil || at <= 0 || npm.ValidName(arg[:at]) != nil || strings.HasSuffix(arg, ".tgz") {
		return end{path: arg}
	}
	return end{pkg: arg[:at], version: arg[at+1:]}
}

func (e Env) openCatalogFor(ends [2]end) (*catalog, error) {
	if ends[0].path != "" && ends[1].path != "" {
		return e.openLocalCatalog(), nil
	}
	return e.openCatalog()
}

// pairOf finds the versions at both ends at once, as that means unpacking a local one.
func (c *catalog) pairOf(ctx context.Context, ends [2]end) (*pair, error) {
	listings := map[string]*source.Listing{}
	for _, e := range ends {
		if e.path != "" || listings[e.pkg] != nil {
			continue
		}
		listing, err := c.list(ctx, e.pkg)
		if err != nil {
			return nil, err
		}
		listings[e.pkg] = listing
	}
	var versions [2]source.Version
	var errs [2]error
	var wg sync.WaitGroup
	for i, e := range ends {
		wg.Go(func() { versions[i], errs[i] = c.find(ctx, e, listings[e.pkg]) })
	}
	wg.Wait()
	return c.pair(versions[0], versions[1]), cmp.Or(errs[:]...)
}

func (c *catalog) find(ctx context.Context, e end, listing *source.Listing) (source.Version, error) {
	if e.path == "" {
		return history.Find(listing, e.version)
	}
	v, err := c.local(ctx, e.path)
	if errors.Is(err, fs.ErrNotExist) {
		return v, fmt.Errorf("%w; %w", err, errDiffUsage)
	}
	return v, err
}

// A comparison is all that diff knows of a pair.
type comparison struct {
	release *changelog.Release
	lines   []*filediff.Diff // of every changed file, if they were asked for
	blind   []api.Problem    // behind which a break may hide
}

// compare compares the pair. Without the lines of the files, all of that may come from the cache.
func (p *pair) compare(ctx context.Context, withLines bool) (*comparison, error) {
	diff, lines, err := p.diffAndLines(ctx, withLines)
	if err != nil {
		return nil, err
	}
	coverage, err := cached(ctx, p, "coverage 1", func(old, now *reader.Version) (gate.Coverage, error) {
		return gate.CoverageOf(old, now), nil
	})
	if err != nil {
		return nil, err
	}

	r := releaseOf(p.ends[1])
	r.Base = releaseOf(p.ends[0])
	r.SetDiff(diff)
	r.Hollow = coverage.Hollow
	if !r.NoAPI { // which the headline says already
		r.Problems = slices.Concat(coverage.Lost, r.Problems)
	}
	if r.Base.Package != r.Package && r.Base.Package != "" && r.Package != "" {
		r.Warnings = append(r.Warnings, fmt.Sprintf("These are different packages: %s and %s.", r.Base.Package, r.Package))
	}
	return &comparison{release: r, lines: lines, blind: coverage.Blind}, nil
}

func (p *pair) diffAndLines(ctx context.Context, withLines bool) (*release.Diff, []*filediff.Diff, error) {
	if !withLines {
		diff, err := p.diff(ctx)
		return diff, nil, err
	}
	old, now, err := p.read(ctx)
	if err != nil {
		return nil, nil, err
	}
	diff, lines := release.Compare(old, now)
	return diff, lines, nil
}

func releaseOf(v source.Version) *changelog.Release {
	number := cmp.Or(v.Number, filepath.Base(v.Location))
	return &changelog.Release{Package: v.Package, Version: number, Published: v.Published, Deprecated: v.Deprecated}
}
