package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/zeebo/xxh3"

	"sdklog/internal/app/config"
	"sdklog/internal/app/content"
	"sdklog/internal/changelog"
	"sdklog/internal/history"
	"sdklog/internal/history/cache"
	"sdklog/internal/output"
	"sdklog/internal/render/site"
)

// BuildOptions are those of [Build].
type BuildOptions struct {
	Packages  []string // none for those of the config file
	Out       string
	Bundle    string // a zip file to write too
	BaseURL   string // replaces the one in the settings
	KeepGoing bool   // publish although downloads failed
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
	w, err := env.openWalk(ctx, settings)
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
	failures := w.failures()
	if failures != nil && !o.KeepGoing {
		outcome := fmt.Errorf("%s was left as it was; finished work is cached, and --keep-going publishes with the holes marked", o.Out)
		return errors.Join(append(failures, outcome)...)
	}
	for _, failure := range failures {
		env.Progress.Warnf("warning: published with a hole: %v", failure)
	}
	files, err := w.publish(ctx, pages, o)
	if err != nil {
		return err
	}
	env.Progress.Notef("%s. %s written, %s unchanged, %s removed (%s in all). Took %s.", versionsSummary(versions),
		changelog.Plural(files.Written, "file"), changelog.Number(files.Unchanged), changelog.Number(files.Removed), mebibytes(files.Bytes), since(start))
	return nil
}

// newSite reads the owner's content and theme, and reports pages that have no place.
func (w *walk) newSite(out string) (*site.Site, error) {
	options := site.Options{Title: w.settings.Title, BaseURL: w.settings.BaseURL, Packages: packageNames(w.settings), Content: &content.Content{}}
	var err error
	if dir := w.settings.Dir; dir != "" {
		options.ThemeDir = filepath.Join(dir, "..")
		if options.Content, err = content.Load(dir, out, w.Cache.Dir()); err != nil {
			return nil, err
		}
	}
	versions := map[string][]string{}
	for _, p := range w.packages {
		versions[p.Name] = p.Numbers()
	}
	for _, page := range options.Content.Orphans(versions) {
		w.Progress.Warnf("warning: %s is not shown: the site has no such package or version", filepath.Join(w.settings.Dir, page.File))
	}
	if options.Program, err = programKey(); err != nil {
		return nil, err
	}
	pages, err := site.New(options)
	if err != nil {
		return nil, err
	}
	for _, name := range pages.UnusedTemplates() {
		w.Progress.Warnf("warning: %s is not used: no built-in template has that name", name)
	}
	return pages, nil
}

// programKey identifies this build of gen, so that pages made by another are made again.
func programKey() (string, error) {
	name, err := os.Executable()
	if err != nil {
		return "", err
	}
	f, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer f.Close()
	hash := xxh3.New()
	_, err = io.Copy(hash, f)
	return fmt.Sprint(hash.Sum128()), err
}

// publish makes the output folder hold the site. Nothing in it changes until every page is rendered.
func (w *walk) publish(ctx context.Context, pages *site.Site, o BuildOptions) (output.Stats, error) {
	parts := []string{pages.Key}
	for _, p := range w.packages {
		parts = append(parts, string(p.Key()))
	}
	key := string(cache.KeyOf(parts...))
	saved, _ := w.Cache.Get(cache.Results, memoKey(w.settings))
	memo := output.ParseMemo(saved)
	if memo.Site == key {
		if stats, ok := output.Intact(o.Out, memo, w.Jobs); ok {
			return stats, w.zip(ctx, memo, o)
		}
	}

	folder, err := output.Open(o.Out, memo, w.Jobs)
	if err != nil {
		return output.Stats{}, err
	}
	defer folder.Close()
	bar := w.Progress.Start("Rendering packages", len(w.packages))
	defer bar.Done()
	for _, p := range w.packages { // one at a time, so that memory follows the largest
		log, err := w.Load(ctx, p)
		if err == nil {
			err = folder.Add(ctx, pages.Package(log))
		}
		if err != nil {
			return output.Stats{}, err
		}
		bar.Step()
	}
	if err := folder.Add(ctx, pages.Finish()); err != nil {
		return output.Stats{}, err
	}
	stats, memo, err := folder.Commit()
	if err != nil {
		return stats, err
	}
	memo.Site = key
	return stats, errors.Join(w.Cache.Put(cache.Results, memoKey(w.settings), memo.Marshal()), w.zip(ctx, memo, o))
}

func (w *walk) zip(ctx context.Context, memo output.Memo, o BuildOptions) error {
	if o.Bundle == "" {
		return nil
	}
	return output.Zip(ctx, o.Out, memo, o.Bundle, w.Jobs)
}
