package app

import (
	"context"
	"errors"

	"sdklog/internal/changelog"
)

// Prune drops from the cache what the packages, or without any those of the config file, do not need.
func Prune(ctx context.Context, env Env, packages []string) error {
	settings, err := env.settings(packages)
	if err != nil {
		return err
	}
	w, err := env.openWalk(ctx, settings, Unpublished)
	if err != nil {
		return err
	}
	defer w.Close()
	if failures := w.failures(); failures != nil {
		return errors.Join(append(failures, errors.New("nothing was removed, as it is not known what is needed"))...)
	}
	pruned, err := w.Prune(ctx, w.packages, append(w.notesKeys(), memoKey(settings))...)
	if err != nil {
		return err
	}
	env.Progress.Notef("Removed %s (%s) from %s.", changelog.Plural(pruned.Files, "file"), mebibytes(pruned.Bytes), w.Cache.Dir())
	return nil
}
