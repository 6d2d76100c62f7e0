package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/pflag"
	"github.com/zeebo/xxh3"

	"sdklog/internal/app/config"
	"sdklog/internal/app/content"
	"sdklog/internal/changelog"
	"sdklog/internal/history"
	"sdklog/internal/history/cache"
	"sdklog/internal/output"
	"sdklog/internal/render/site"
)

func (o *options) buildFlags(f *pflag.FlagSet) {
	f.StringVarP(&o.out, "out", "o", "public", "the `folder` to write the site to")
	f.StringVar(&o.bundle, "bundle", "", "also pack the site into this zip `file`, for offline use")
	f.StringVar(&o.baseURL, "base-url", "", "the `URL` at which the site is published; feeds and the sitemap need it")
	f.BoolVar(&o.keepGoing, "keep-going", false, "publish although some downloads failed, with the holes marked")
	o.siteFlags(f)
}

func runBuild(ctx context.Context, o *options, args []string) error {
	if o.out == "" {
		return errors.New("--out needs a folder")
	}
	settings, err := o.settings(args)
	if err != nil {
		return err
	}
	return o.build(ctx, settings)
}

// build is the pipeline: settings → history → site → output.
func (o *options) build(ctx context.Context, settings *config.Site) error {
	start := time.Now()
	return o.withWalk(ctx, settings, func(w *walk) error {
		// The owner's mistakes should show before the long part.
		pages, err := o.newSite(w)
		if err != nil {
			return err
		}
		versions, err := w.analyze(ctx, history.Shard{})
		if err != nil {
			return err
		}
		failures := w.failures()
		if failures != nil && !o.keepGoing {
			return errors.Join(append(failures, fmt.Errorf("%s was left as it was; finished work is cached, and --keep-going publishes with the holes marked", o.out))...)
		}
		for _, failure := range failures {
			o.progress.Warnf("warning: published with a hole: %v", failure)
		}
		files, err := o.publish(ctx, w, pages)
		if err != nil {
			return err
		}
		o.progress.Notef("%s. %s written, %s unchanged, %s removed (%s in all). Took %s.", versionsSummary(versions),
			changelog.Plural(files.Written, "file"), changelog.Number(files.Unchanged), changelog.Number(files.Removed), mebibytes(files.Bytes), since(start))
		if !o.previewing {
			o.progress.Notef("Open %s", filepath.Join(o.out, "index.html"))
		}
		return nil
	})
}

// newSite reads the owner's content and theme, and reports pages that have no place.
func (o *options) newSite(w *walk) (*site.Site, error) {
	options := site.Options{Title: w.settings.Title, BaseURL: w.settings.BaseURL, Packages: packageNames(w.settings), Content: &content.Content{}}
	var err error
	if dir := w.settings.Dir; dir != "" {
		options.ThemeDir = filepath.Join(dir, "..")
		if options.Content, err = content.Load(dir, o.out, w.Cache.Dir()); err != nil {
			return nil, err
		}
	}
	versions := map[string][]string{}
	for _, p := range w.packages {
		versions[p.Name] = p.Numbers()
	}
	for _, page := range options.Content.Orphans(versions) {
		o.progress.Warnf("warning: %s is not shown: the site has no such package or version", filepath.Join(w.settings.Dir, page.File))
	}
	if options.Program, err = programKey(); err != nil {
		return nil, err
	}
	pages, err := site.New(options)
	if err != nil {
		return nil, err
	}
	for _, name := range pages.UnusedTemplates() {
		o.progress.Warnf("warning: %s is not used: no built-in template has that name", name)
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
func (o *options) publish(ctx context.Context, w *walk, pages *site.Site) (output.Stats, error) {
	parts := []string{pages.Key}
	for _, p := range w.packages {
		parts = append(parts, string(p.Key()))
	}
	key := string(cache.KeyOf(parts...))
	saved, _ := w.Cache.Get(cache.Results, memoKey(w.settings))
	memo := output.ParseMemo(saved)
	if memo.Site == key {
		if stats, ok := output.Intact(o.out, memo, o.jobs); ok {
			return stats, o.zip(ctx, memo)
		}
	}

	folder, err := output.Open(o.out, memo, o.jobs)
	if err != nil {
		return output.Stats{}, err
	}
	defer folder.Close()
	bar := o.progress.Start("Rendering packages", len(w.packages))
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
	return stats, errors.Join(w.Cache.Put(cache.Results, memoKey(w.settings), memo.Marshal()), o.zip(ctx, memo))
}

func (o *options) zip(ctx context.Context, memo output.Memo) error {
	if o.bundle == "" {
		return nil
	}
	return output.Zip(ctx, o.out, memo, o.bundle, o.jobs)
}
