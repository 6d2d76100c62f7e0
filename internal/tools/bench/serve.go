//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/Masterminds/semver/v3"

	"sdklog/internal/history/cache"
	"sdklog/internal/source"
	"sdklog/internal/source/npm"
)

// A served package is on the loopback registry. Its versions and their tarballs are in order.
type served struct {
	name               string
	versions, tarballs []string
}

// serve publishes the stable versions in a range. Without a folder of them, they are downloaded once.
func (b *bench) serve(name, folder, versions string) (served, error) {
	p := served{name: name}
	wanted, err := semver.NewConstraint(versions)
	if err != nil {
		return p, err
	}
	home, err := os.UserCacheDir()
	if err != nil {
		return p, err
	}
	store, err := cache.Open(filepath.Join(home, "sdklog-bench"))
	if err != nil {
		return p, err
	}
	defer store.Close()
	from, err := sourceOf(store, folder)
	if err != nil {
		return p, err
	}
	listing, err := from.List(b.ctx, name)
	if err != nil {
		return p, err
	}
	stable := slices.DeleteFunc(listing.Versions, func(v source.Version) bool {
		parsed, err := semver.StrictNewVersion(v.Number)
		return err != nil || parsed.Prerelease() != "" || !wanted.Check(parsed)
	})
	if len(stable) < 2 {
		return p, fmt.Errorf("%s has fewer than two stable versions in %s", name, versions)
	}
	slices.SortFunc(stable, func(a, b source.Version) int { return semver.MustParse(a.Number).Compare(semver.MustParse(b.Number)) })
	for _, v := range stable {
		file, err := from.Fetch(b.ctx, v)
		if err != nil {
			return p, fmt.Errorf("%s %s: %w", name, v.Number, err)
		}
		if err := b.registry.PublishFile(name, v.Number, file); err != nil {
			return p, err
		}
		p.versions = append(p.versions, v.Number)
		p.tarballs = append(p.tarballs, file)
	}
	return p, nil
}

func sourceOf(store *cache.Cache, folder string) (source.Source, error) {
	if folder == "" {
		return npm.NewRegistry(store, npm.Options{Dir: "."})
	}
	folder, err := filepath.Abs(folder)
	return npm.NewFolder(store, folder), err
}
