package app

import (
	"context"
	"errors"
	"fmt"

	"sdklog/internal/app/config"
	"sdklog/internal/history"
)

// A walk is one run over the packages of a site, whose versions are listed. It holds the cache open
// until it is closed.
type walk struct {
	history.Walker
	settings   *config.Site
	packages   []*history.Package
	configFile string // for messages
}

// openWalk opens the cache and lists the site's packages, unless they are too private to publish.
func (e Env) openWalk(ctx context.Context, settings *config.Site, from Visibility) (*walk, error) {
	c, err := e.openCatalogOf(settings)
	if err != nil {
		return nil, err
	}
	w := &walk{
		Walker:     history.Walker{Cache: c.cache, Progress: e.Progress, Jobs: e.Jobs, Offline: e.Offline},
		settings:   settings,
		configFile: e.Config,
	}
	if err := w.list(ctx, c, from); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return w, nil
}

func (w *walk) list(ctx context.Context, c *catalog, from Visibility) error {
	if err := c.checkPublic(from, w.configFile); err != nil {
		return err
	}
	specs, err := c.specs()
	if err != nil {
		return err
	}
	w.packages, err = w.List(ctx, specs)
	return err
}

func (w *walk) Close() error { return w.Cache.Close() }

// failures returns all that could not be had. One about a whole package names its line in the config.
func (w *walk) failures() (failures []error) {
	for i, p := range w.packages {
		line := w.settings.Packages[i].Line
		for _, f := range p.Failures() {
			if f.Version == "" && line > 0 {
				failures = append(failures, fmt.Errorf("%s:%d: %w", w.configFile, line, f))
			} else {
				failures = append(failures, f)
			}
		}
	}
	return failures
}

// analyze fills the cache, and says what was left out or could not be read.
func (w *walk) analyze(ctx context.Context, shard history.Shard) (history.Stats, error) {
	stats, err := w.Analyze(ctx, w.packages, shard)
	if err != nil {
		return stats, err
	}
	for _, p := range w.packages {
		for _, note := range p.Remarks() {
			w.Progress.Notef("%s: %s", p.Name, note)
		}
	}
	return stats, nil
}
