package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"sdklog/internal/app/config"
	"sdklog/internal/changelog"
	"sdklog/internal/history"
	"sdklog/internal/history/cache"
)

// A walk is the listed packages of a site, with the cache open.
type walk struct {
	history.Walker
	settings *config.Site
	packages []*history.Package
	config   string
}

// withWalk opens the cache and lists the packages for use.
func (o *options) withWalk(ctx context.Context, settings *config.Site, use func(*walk) error) error {
	store, specs, err := o.open(settings)
	if err != nil {
		return err
	}
	defer store.Close()
	w := &walk{Walker: history.Walker{Cache: store, Progress: o.progress, Jobs: o.jobs, Offline: o.offline}, settings: settings, config: o.config}
	if w.packages, err = w.List(ctx, specs); err != nil {
		return err
	}
	return use(w)
}

// failures returns all that could not be had. One about a whole package names its line in the config.
func (w *walk) failures() (failures []error) {
	for i, p := range w.packages {
		for _, f := range p.Failures() {
			if line := w.settings.Packages[i].Line; f.Version == "" && line > 0 {
				failures = append(failures, fmt.Errorf("%s:%d: %w", w.config, line, f))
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

func versionsSummary(stats history.Stats) string {
	summary := fmt.Sprintf("%s analysed, %s reused", changelog.Plural(stats.Analysed, "version"), changelog.Number(stats.Reused))
	if stats.Gaps > 0 {
		summary += ", " + changelog.Plural(stats.Gaps, "gap")
	}
	return summary
}

func since(start time.Time) string { return fmt.Sprintf("%.1f s", time.Since(start).Seconds()) }

func mebibytes(n int64) string { return fmt.Sprintf("%.1f MiB", float64(n)/(1<<20)) }

func (o *options) analyzeFlags(f *pflag.FlagSet) {
	f.StringVar(&o.shard, "shard", "", "do only part `I/N` of the work, such as 2/3")
	o.siteFlags(f)
}

func runAnalyze(ctx context.Context, o *options, args []string) error {
	start := time.Now()
	var shard history.Shard
	if o.shard != "" {
		_, _ = fmt.Sscanf(o.shard, "%d/%d", &shard.Index, &shard.Count) // whatever it misreads fails below
		if shard.Index < 1 || shard.Index > shard.Count || o.shard != fmt.Sprintf("%d/%d", shard.Index, shard.Count) {
			return fmt.Errorf("--shard must be I/N with I from 1 to N, such as 2/3, not %q", o.shard)
		}
	}
	settings, err := o.settings(args)
	if err != nil {
		return err
	}
	return o.withWalk(ctx, settings, func(w *walk) error {
		stats, err := w.analyze(ctx, shard)
		if err != nil {
			return err
		}
		o.progress.Notef("%s in %s. The results are in %s.", versionsSummary(stats), since(start), w.Cache.Dir())
		return errors.Join(w.failures()...)
	})
}

func runPrune(ctx context.Context, o *options, args []string) error {
	settings, err := o.settings(args)
	if err != nil {
		return err
	}
	return o.withWalk(ctx, settings, func(w *walk) error {
		if failures := w.failures(); failures != nil {
			return errors.Join(append(failures, errors.New("nothing was removed, as it is not known what is needed"))...)
		}
		pruned, err := w.Prune(ctx, w.packages, memoKey(settings))
		if err == nil {
			o.progress.Notef("Removed %s (%s) from %s.", changelog.Plural(pruned.Files, "file"), mebibytes(pruned.Bytes), w.Cache.Dir())
		}
		return err
	})
}

func packageNames(settings *config.Site) (names []string) {
	for _, p := range settings.Packages {
		names = append(names, p.Name)
	}
	return names
}

// memoKey is where the cache keeps the memo of a site's last build.
func memoKey(settings *config.Site) cache.Key {
	return cache.KeyOf("memo", strings.Join(packageNames(settings), " "))
}
