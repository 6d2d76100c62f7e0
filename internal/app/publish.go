package app

import (
	"context"
	"strings"

	"sdklog/internal/app/config"
	"sdklog/internal/history/cache"
	"sdklog/internal/output"
	"sdklog/internal/render/site"
)

// publish makes the output folder hold the site, and packs the bundle. Nothing in the folder changes
// until every page is rendered.
func (w *walk) publish(ctx context.Context, pages *site.Site, notes siteNotes, o BuildOptions) (output.Stats, output.Memo, error) {
	key := w.siteKey(pages, notes)
	saved, _ := w.Cache.Get(cache.Results, memoKey(w.settings))
	memo := output.ParseMemo(saved)
	if memo.Site == key {
		if stats, ok := output.Intact(o.Out, memo, w.Jobs); ok {
			return stats, memo, w.zip(ctx, memo, o)
		}
	}

	folder, err := output.Open(o.Out, memo, w.Jobs)
	if err != nil {
		return output.Stats{}, memo, err
	}
	defer folder.Close()
	if err := w.render(ctx, pages, notes, folder); err != nil {
		return output.Stats{}, memo, err
	}
	stats, memo, err := folder.Commit()
	if err != nil {
		return stats, memo, err
	}
	memo.Site = key
	if err := w.Cache.Put(cache.Results, memoKey(w.settings), memo.Marshal()); err != nil {
		w.Progress.Warnf("warning: the next build will be slower: %v", err)
	}
	return stats, memo, w.zip(ctx, memo, o)
}

// siteKey identifies all that the site is made from.
func (w *walk) siteKey(pages *site.Site, notes siteNotes) string {
	parts := []string{pages.Key, notes.key()}
	for _, p := range w.packages {
		parts = append(parts, string(p.Key()))
	}
	return string(cache.KeyOf(parts...))
}

// memoKey is where the cache keeps the memo of a site's last build.
func memoKey(settings *config.Site) cache.Key {
	return cache.KeyOf("memo", strings.Join(settings.Names(), " "))
}

// render takes one package at a time, so that memory follows the largest.
func (w *walk) render(ctx context.Context, pages *site.Site, notes siteNotes, folder *output.Folder) error {
	bar := w.Progress.Start("Rendering packages", len(w.packages))
	defer bar.Done()
	for _, p := range w.packages {
		log, err := w.Load(ctx, p)
		if err != nil {
			return err
		}
		notes.annotate(log, pages.Content)
		for files := range pages.Package(log) {
			if err := folder.Add(ctx, files); err != nil {
				return err
			}
		}
		bar.Step()
	}
	return folder.Add(ctx, pages.Finish())
}

func (w *walk) zip(ctx context.Context, memo output.Memo, o BuildOptions) error {
	if o.Bundle == "" {
		return nil
	}
	return output.Zip(ctx, o.Out, memo, o.Bundle, w.Jobs)
}
