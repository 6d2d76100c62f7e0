//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/Masterminds/semver/v3"

	"sdklog/internal/history/cache"
	"sdklog/internal/source"
	"sdklog/internal/source/npm"
)

// serve publishes a package's stable versions on loopback, and returns them with their tarballs, in order.
func (b *bench) serve(name, folder string) (versions, tarballs []string, err error) {
	home, err := os.UserCacheDir()
	if err != nil {
		return nil, nil, err
	}
	store, err := cache.Open(filepath.Join(home, "sdklog-bench"))
	if err != nil {
		return nil, nil, err
	}
	defer store.Close()
	var from source.Source = npm.NewFolder(store, folder)
	if folder == "" {
		if from, err = npm.NewRegistry(store, npm.Options{Dir: "."}); err != nil {
			return nil, nil, err
		}
	}
	listing, err := from.List(b.ctx, name)
	if err != nil {
		return nil, nil, err
	}
	stable := slices.DeleteFunc(listing.Versions, func(v source.Version) bool {
		parsed, err := semver.StrictNewVersion(v.Number)
		return err != nil || parsed.Prerelease() != ""
	})
	if len(stable) < 3 {
		return nil, nil, fmt.Errorf("%s has fewer than three stable versions", name)
	}
	slices.SortFunc(stable, func(a, b source.Version) int { return semver.MustParse(a.Number).Compare(semver.MustParse(b.Number)) })
	for _, v := range stable {
		file, err := from.Fetch(b.ctx, v)
		if err == nil {
			file, err = filepath.Abs(file)
		}
		if err == nil {
			err = b.registry.PublishFile(name, v.Number, file)
		}
		if err != nil {
			return nil, nil, fmt.Errorf("%s %s: %w", name, v.Number, err)
		}
		versions, tarballs = append(versions, v.Number), append(tarballs, file)
	}
	return versions, tarballs, nil
}

func (b *bench) real(name, folder string) error {
	versions, tarballs, err := b.serve(name, folder)
	if err != nil {
		return err
	}
	fmt.Printf("%s: %d stable versions, %d jobs\n\n", name, len(versions), b.jobs)
	floor, err := timed(func() error { return b.inflate(tarballs) })
	if err != nil {
		return err
	}
	b.row("inflating only", floor, "")
	baseline, err := timed(func() error { return b.tarAndGit(tarballs) })
	if err != nil {
		return err
	}
	b.row("tar + git diff", baseline, "")

	if err := b.configure("site", []string{name}, ""); err != nil {
		return err
	}
	cold, err := b.gen("site")
	if err != nil {
		return err
	}
	b.row("cold build", cold, "%.1f times as fast as tar + git diff; %.1f times inflating only", ratio(baseline, cold), ratio(cold, floor))
	built, err := b.measure("site", time.Now())
	if err != nil {
		return err
	}
	fmt.Fprintf(b.table, "the site\t\t\t%d files, %d MiB, of which data %d MiB; the largest %.1f MiB\n", built.files, built.bytes>>20, built.data>>20, float64(built.largest)/(1<<20))

	if err := b.rebuilds(name, versions[len(versions)-1], cold); err != nil {
		return err
	}
	return b.diffs(versions[len(versions)-2:], tarballs[len(tarballs)-2:])
}

func (b *bench) rebuilds(name, newest string, cold cost) error {
	same, err := fastest(func() (cost, error) { return b.gen("site") })
	if err != nil {
		return err
	}
	b.row("rebuild, nothing new", same, "%.1f%% of the cold build", 100*ratio(same, cold))

	// Take the site and its cache back to before the newest release.
	err = b.configure("site", []string{name}, fmt.Sprintf("exclude = [%q]\n", newest))
	for _, command := range []string{"build", "prune"} {
		if err == nil {
			_, err = b.gen("site", command)
		}
	}
	if err == nil {
		err = b.configure("site", []string{name}, "")
	}
	if err != nil {
		return err
	}
	start := time.Now()
	one, err := b.gen("site")
	if err != nil {
		return err
	}
	built, err := b.measure("site", start)
	b.row("rebuild, one new release", one, "%.1f%% of the cold build; %d files written", 100*ratio(one, cold), built.written)
	return err
}

func (b *bench) diffs(versions, tarballs []string) error {
	baseline, err := fastest(func() (cost, error) { return timed(func() error { return b.tarAndGit(tarballs) }) })
	if err != nil {
		return err
	}
	b.row(fmt.Sprintf("tar + git diff, %s to %s", versions[0], versions[1]), baseline, "")
	for _, format := range []string{"json", "text", "markdown", "patch", "html"} {
		c, err := fastest(func() (cost, error) { return b.gen("site", "diff", tarballs[0], tarballs[1], "--format", format) })
		if err != nil {
			return err
		}
		b.row("gen diff, "+format, c, "%.1f times as fast", ratio(baseline, c))
	}
	return nil
}
