package app

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"sdklog/internal/app/config"
	"sdklog/internal/changelog"
	"sdklog/internal/history"
)

// BuildOptions are those of [Build].
type BuildOptions struct {
	Packages    []string // none for those of the config file
	Out         string
	Bundle      string // a zip file to write too
	BaseURL     string // replaces the one in the settings
	KeepGoing   bool   // publish although downloads failed
	PublishFrom Visibility
}

// Build makes a folder hold the site.
func Build(ctx context.Context, env Env, o BuildOptions) error {
	if o.Out == "" {
		return errors.New("--out needs a folder")
	}
	settings, err := o.settings(env)
	if err != nil {
		return err
	}
	if err := build(ctx, env, o, settings); err != nil {
		return err
	}
	env.Progress.Notef("Open %s", filepath.Join(o.Out, "index.html"))
	return nil
}

func (o BuildOptions) settings(env Env) (*config.Site, error) {
	settings, err := env.settings(o.Packages)
	if err != nil || o.BaseURL == "" {
		return settings, err
	}
	settings.BaseURL, err = config.BaseURL(o.BaseURL)
	if err != nil {
		return nil, fmt.Errorf("--base-url: %w", err)
	}
	return settings, nil
}

// build is the pipeline: settings → history → site → output.
func build(ctx context.Context, env Env, o BuildOptions, settings *config.Site) error {
	start := time.Now()
	if err := checkOutputs(env, o, settings); err != nil {
		return err
	}
	w, err := env.openWalk(ctx, settings, o.PublishFrom)
	if err != nil {
		return err
	}
	defer w.Close()
	pages, err := w.newSite(o.Out) // first, so that the owner's mistakes show before the long part
	if err != nil {
		return err
	}
	versions, err := w.analyze(ctx, history.Shard{})
	if err != nil {
		return err
	}
	if err := w.checkFailures(o); err != nil {
		return err
	}
	notes, err := w.readNotes(ctx)
	if err != nil {
		return err
	}
	files, memo, err := w.publish(ctx, pages, notes, o)
	if err != nil {
		return err
	}
	w.review(pages, memo.Sizes())
	env.Progress.Notef("%s. %s written, %s unchanged, %s removed (%s in all). Took %s.", versionsSummary(versions),
		changelog.Plural(files.Written, "file"), changelog.Number(files.Unchanged), changelog.Number(files.Removed), mebibytes(files.Bytes), since(start))
	return nil
}

// checkFailures returns an error unless the site may be published.
func (w *walk) checkFailures(o BuildOptions) error {
	failures := w.failures()
	if failures == nil {
		return nil
	}
	for _, p := range w.packages {
		if lost := p.Lost(); lost != nil {
			outcome := fmt.Errorf("%s was left as it was, since publishing would lose the analysis of %s %s", o.Out, p.Name, someOf(lost))
			return errors.Join(append(failures, outcome)...)
		}
	}
	if !o.KeepGoing {
		outcome := fmt.Errorf("%s was left as it was; finished work is cached, and --keep-going publishes with the holes marked", o.Out)
		return errors.Join(append(failures, outcome)...)
	}
	for _, failure := range failures {
		w.Progress.Warnf("warning: published with a hole: %v", failure)
	}
	return nil
}

func someOf(versions []string) string {
	if len(versions) == 1 {
		return versions[0]
	}
	return versions[0] + " and " + changelog.Plural(len(versions)-1, "other version")
}
