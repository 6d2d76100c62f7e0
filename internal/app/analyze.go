package app

import (
	"context"
	"errors"
	"time"

	"sdklog/internal/history"
)

// AnalyzeOptions are those of [Analyze].
type AnalyzeOptions struct {
	Packages    []string // none for those of the config file
	Shard       history.Shard
	PublishFrom Visibility
}

// Analyze fills the cache with what a build needs, and renders nothing.
func Analyze(ctx context.Context, env Env, o AnalyzeOptions) error {
	start := time.Now()
	settings, err := env.settings(o.Packages)
	if err != nil {
		return err
	}
	w, err := env.openWalk(ctx, settings, o.PublishFrom)
	if err != nil {
		return err
	}
	defer w.Close()
	stats, err := w.analyze(ctx, o.Shard)
	if err != nil {
		return err
	}
	env.Progress.Notef("%s in %s. The results are in %s.", versionsSummary(stats), since(start), w.Cache.Dir())
	return errors.Join(w.failures()...)
}
