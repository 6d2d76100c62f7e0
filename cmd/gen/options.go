package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"

	"github.com/spf13/pflag"

	"sdklog/internal/app/config"
	"sdklog/internal/app/progress"
	"sdklog/internal/history"
	"sdklog/internal/history/cache"
	"sdklog/internal/source/npm"
)

// options holds the flags of every command, and where output goes.
type options struct {
	stdout   io.Writer
	progress *progress.Reporter

	help, version, quiet bool

	config, cache, registry string
	configGiven, offline    bool
	jobs                    int

	out, bundle, baseURL string
	keepGoing            bool
	shard                string
	port                 int
	previewing           bool

	format, stack, failOn string
	resources             []string
	maxBytes              int
}

// maxDefaultJobs bounds memory on machines with many cores, as each job holds a version or two.
const maxDefaultJobs = 8

func (o *options) siteFlags(f *pflag.FlagSet) {
	f.StringVar(&o.config, "config", filepath.Join("content", "site.toml"), "the settings `file`")
	f.StringVar(&o.cache, "cache", "", "the cache `folder` (default: sdklog in the user's cache folder)")
	f.StringVar(&o.registry, "registry", "", "the npm registry's `URL` (default: from site.toml, then npm's configuration)")
	f.BoolVar(&o.offline, "offline", false, "use only the cache")
	f.IntVarP(&o.jobs, "jobs", "j", min(runtime.GOMAXPROCS(0), maxDefaultJobs), "how many versions to work on at once")
}

func (o *options) check(f *pflag.FlagSet) error {
	o.configGiven = f.Changed("config")
	if f.Changed("jobs") && (o.jobs < 1 || o.jobs > 1024) {
		return fmt.Errorf("--jobs must be from 1 to 1024, not %d", o.jobs)
	}
	if o.registry != "" {
		if err := npm.ValidRegistry(o.registry); err != nil {
			return fmt.Errorf("--registry: %w", err)
		}
	}
	return nil
}

// settings returns those of the named packages, or without any those in the config file.
func (o *options) settings(packages []string) (settings *config.Site, err error) {
	switch {
	case len(packages) == 0:
		settings, err = config.Load(o.config)
	case o.configGiven:
		err = errors.New("give either --config or package names, not both")
	default:
		settings, err = config.ForPackages(packages)
	}
	if err == nil && o.baseURL != "" {
		if settings.BaseURL, err = config.BaseURL(o.baseURL); err != nil {
			err = fmt.Errorf("--base-url: %w", err)
		}
	}
	return settings, err
}

// open opens the cache, which the caller closes, and the packages' sources.
func (o *options) open(settings *config.Site) (*cache.Cache, []history.Spec, error) {
	store, err := o.openCache()
	if err != nil {
		return nil, nil, err
	}
	specs, err := o.specs(store, settings)
	if err != nil {
		return nil, nil, errors.Join(err, store.Close())
	}
	return store, specs, nil
}

func (o *options) openCache() (*cache.Cache, error) {
	if o.cache != "" {
		return cache.Open(o.cache)
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return nil, fmt.Errorf("%w; name a cache folder with --cache", err)
	}
	return cache.Open(filepath.Join(dir, "sdklog"))
}

// specs says where each package comes from.
func (o *options) specs(store *cache.Cache, settings *config.Site) (specs []history.Spec, err error) {
	var registry *npm.Registry
	folders := map[string]*npm.Folder{}
	for _, p := range settings.Packages {
		spec := history.Spec{Name: p.Name, Versions: p.Versions, Prereleases: p.Prereleases, Exclude: p.Exclude, Sources: history.Sources(p.Sources)}
		if p.Tarballs != "" {
			if folders[p.Tarballs] == nil {
				folders[p.Tarballs] = npm.NewFolder(store, p.Tarballs)
			}
			spec.Source = folders[p.Tarballs]
		} else {
			if registry == nil {
				if registry, err = npm.NewRegistry(store, npm.Options{Registry: cmp.Or(o.registry, settings.Registry), Offline: o.offline, Dir: "."}); err != nil {
					return nil, err
				}
			}
			spec.Source = registry
		}
		specs = append(specs, spec)
	}
	return specs, nil
}
