package npm

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/Masterminds/semver/v3"

	"sdklog/internal/history/cache"
	"sdklog/internal/source"
	"sdklog/internal/source/tarball"
)

// A Folder is the [source.Source] that reads the files `npm pack` writes. It knows no dates and no tags.
type Folder struct {
	cache *cache.Cache
	dir   string
	key   cache.Key

	scanning sync.Mutex // the packages of one folder share a scan's work through the cache
	hashed   sync.Map   // path → the digest that this process computed
	fetched  once[source.Version, string]
}

// NewFolder returns the source for the .tgz files directly in dir.
func NewFolder(c *cache.Cache, dir string) *Folder {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		absolute = dir
	}
	return &Folder{cache: c, dir: dir, key: cache.KeyOf("folder 1", absolute)}
}

// Remote implements [source.Source].
func (f *Folder) Remote() bool { return false }

// Has implements [source.Source].
func (f *Folder) Has(source.Version) bool { return true }

// Tree implements [source.Source].
func (f *Folder) Tree(ctx context.Context, v source.Version, o tarball.Options) (*tarball.Tree, error) {
	return fetchTree(ctx, f, v, o)
}

// ID implements [source.Source].
func (f *Folder) ID(string) string { return string(f.key) }

// Keys implements [source.Source].
func (f *Folder) Keys(string) []cache.Key { return []cache.Key{f.key} }

// List implements [source.Source].
func (f *Folder) List(ctx context.Context, name string) (*source.Listing, error) {
	files, err := f.scan(ctx)
	if err != nil {
		return nil, err
	}
	l := &source.Listing{Name: name, Tags: map[string]string{}}
	fileOf := map[string]string{}
	var highest *semver.Version
	for _, file := range slices.Sorted(maps.Keys(files)) {
		p := files[file]
		number := p.versionOf(name, file)
		if number == "" {
			continue
		}
		if other, taken := fileOf[number]; taken {
			if files[other].Digest == p.Digest {
				continue
			}
			return nil, fmt.Errorf("%s and %s in %s are both version %s but differ; remove one", other, file, f.dir, number)
		}
		fileOf[number] = file
		l.Versions = append(l.Versions, source.Version{Package: name, Number: number, Digest: p.Digest, Location: filepath.Join(f.dir, file)})
		// The highest version that can be read describes the package.
		v, err := semver.NewVersion(number)
		if err == nil && p.Name != "" && (highest == nil || v.GreaterThan(highest)) {
			highest = v
			l.Description = p.Description
			l.Repository = p.Repository
		}
	}
	if len(l.Versions) == 0 {
		return nil, fmt.Errorf("%w in %s: no .tgz file there has that name in its package.json", source.ErrNoPackage, f.dir)
	}
	sortVersions(l)
	return l, nil
}

// versionOf returns which version of the package the file is, or "". A broken file is known by the
// name that `npm pack` gave it, so that it shows as a gap and does not vanish.
func (p packed) versionOf(name, file string) string {
	if p.Name != "" && p.Name != name {
		return ""
	}
	if p.Name != "" && p.Version != "" {
		return asPublished(p.Version)
	}
	stem := strings.ReplaceAll(strings.TrimPrefix(name, "@"), "/", "-")
	number, ok := strings.CutPrefix(strings.TrimSuffix(file, filepath.Ext(file)), stem+"-")
	number = strings.TrimPrefix(number, "v")
	if _, err := semver.StrictNewVersion(number); !ok || err != nil {
		return ""
	}
	return number
}

// Fetch implements [source.Source].
func (f *Folder) Fetch(ctx context.Context, v source.Version) (string, error) {
	return f.fetched.do(ctx, v, func() (string, error) {
		path, err := f.pathOf(ctx, v)
		if err != nil {
			return "", err
		}
		digest, _ := f.hashed.Load(path)
		if digest == v.Digest || fileMatches(ctx, path, v.Digest) {
			return path, nil
		}
		if ctx.Err() != nil {
			return "", ctx.Err()
		}
		// It may have kept its size and time, so the saved scan cannot be trusted again.
		forgotten := f.cache.Put(cache.Listings, f.key, nil)
		return "", errors.Join(fmt.Errorf("%s changed after it was listed; run again", path), forgotten)
	})
}

// pathOf also finds a version that was decoded from JSON, and so lost its location.
func (f *Folder) pathOf(ctx context.Context, v source.Version) (string, error) {
	if v.Location != "" {
		return v.Location, nil
	}
	files, err := f.scan(ctx)
	if err != nil {
		return "", err
	}
	for file, p := range files {
		if p.Digest == v.Digest {
			return filepath.Join(f.dir, file), nil
		}
	}
	return "", fmt.Errorf("the tarball is no longer in %s, and is %w", f.dir, source.ErrNotCached)
}
