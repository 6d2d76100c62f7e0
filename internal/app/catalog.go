package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"sdklog/internal/app/config"
	"sdklog/internal/history"
	"sdklog/internal/history/cache"
	"sdklog/internal/source"
	"sdklog/internal/source/npm"
	"sdklog/internal/source/tarball"
)

// A catalog knows where each package comes from, and holds the cache open until it is closed.
// It is safe for concurrent use.
type catalog struct {
	cache    *cache.Cache
	settings *config.Site
	folders  map[string]*npm.Folder // by path
	locals   sync.Map               // source.Version → *tarball.Tree
	// everyByte makes trees keep source maps and binaries too, for the formats that show files' lines.
	everyByte bool
	// registry is opened on first use, since a site of folders alone needs no .npmrc.
	registry func() (*npm.Registry, error)
}

// openCatalog is for commands that take any package. They find it where the site would: the config
// file, if there is one, may name a registry, or a folder for the package.
func (e Env) openCatalog() (*catalog, error) {
	settings, err := config.Load(e.Config)
	if errors.Is(err, fs.ErrNotExist) && !e.ConfigGiven {
		return e.openCatalogOf(&config.Site{})
	}
	if err != nil {
		return nil, err
	}
	return e.openCatalogOf(settings)
}

// openLocalCatalog is for tarballs and folders alone. They need no settings, and can do without a cache.
func (e Env) openLocalCatalog() *catalog {
	store, _ := e.openCache()
	return &catalog{cache: store}
}

func (e Env) openCatalogOf(settings *config.Site) (*catalog, error) {
	store, err := e.openCache()
	if err != nil {
		return nil, err
	}
	c := &catalog{cache: store, settings: settings, folders: map[string]*npm.Folder{}}
	for _, p := range settings.Packages {
		if p.Tarballs != "" {
			c.folders[p.Tarballs] = npm.NewFolder(store, p.Tarballs)
		}
	}
	c.registry = sync.OnceValues(func() (*npm.Registry, error) {
		return npm.NewRegistry(store, npm.Options{Registry: cmp.Or(e.Registry, settings.Registry), Offline: e.Offline, Dir: "."})
	})
	return c, nil
}

func (e Env) openCache() (*cache.Cache, error) {
	dir, err := e.cacheDir()
	if err != nil {
		return nil, err
	}
	return cache.Open(dir)
}

func (e Env) cacheDir() (string, error) {
	if e.Cache != "" {
		return e.Cache, nil
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("%w; name a cache folder with --cache", err)
	}
	return filepath.Join(dir, "sdklog"), nil
}

func (c *catalog) Close() error {
	if c.cache == nil {
		return nil
	}
	return c.cache.Close()
}

func (c *catalog) sourceOf(name string) (source.Source, error) {
	if dir := c.settings.Package(name).Tarballs; dir != "" {
		return c.folders[dir], nil
	}
	return c.registry()
}

// list returns a package's versions and tags as they are now. [history.Find] picks one.
func (c *catalog) list(ctx context.Context, name string) (*source.Listing, error) {
	if err := npm.ValidName(name); err != nil {
		return nil, err
	}
	from, err := c.sourceOf(name)
	if err != nil {
		return nil, err
	}
	listing, err := from.List(ctx, name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return listing, nil
}

// local returns the version in a tarball or a package's folder.
func (c *catalog) local(ctx context.Context, path string) (source.Version, error) {
	v, tree, err := npm.ReadLocal(ctx, path, c.treeOptions())
	if err != nil {
		return source.Version{}, about(path, err)
	}
	c.locals.Store(v, tree)
	return v, nil
}

// label names a version in a message.
func (c *catalog) label(v source.Version) string {
	if _, isLocal := c.locals.Load(v); isLocal {
		return v.Location
	}
	return v.Package + " " + v.Number
}

// about says what an error concerns, unless it names a file itself.
func about(label string, err error) error {
	if _, named := errors.AsType[*fs.PathError](err); named || err == nil {
		return err
	}
	return fmt.Errorf("%s: %w", label, err)
}

// tree returns the files of a listed or local version.
func (c *catalog) tree(ctx context.Context, v source.Version) (*tarball.Tree, error) {
	if tree, isLocal := c.locals.Load(v); isLocal {
		return tree.(*tarball.Tree), nil
	}
	from, err := c.sourceOf(v.Package)
	if err != nil {
		return nil, err
	}
	return from.Tree(ctx, v, c.treeOptions())
}

func (c *catalog) treeOptions() tarball.Options { return tarball.Options{Brief: !c.everyByte} }

// specs says which versions of the configured packages to walk.
func (c *catalog) specs() ([]history.Spec, error) {
	var specs []history.Spec
	for _, p := range c.settings.Packages {
		from, err := c.sourceOf(p.Name)
		if err != nil {
			return nil, err
		}
		p.Source = from
		specs = append(specs, p.Spec)
	}
	return specs, nil
}
