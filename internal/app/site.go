package app

import (
	"fmt"
	"io"
	"os"

	"github.com/zeebo/xxh3"

	"sdklog/internal/app/content"
	"sdklog/internal/app/hosts"
	"sdklog/internal/render/site"
)

// newSite reads the owner's content and theme, and warns of what has no place on the site.
func (w *walk) newSite(out string) (*site.Site, error) {
	own, err := w.loadContent(out)
	if err != nil {
		return nil, err
	}
	program, err := programKey()
	if err != nil {
		return nil, err
	}
	pages, err := site.New(site.Options{
		Title: w.settings.Title, BaseURL: w.settings.BaseURL, Packages: w.settings.Names(),
		Content: own, ThemeDir: content.ThemeDir(w.settings.Dir), Program: program,
	})
	if err != nil {
		return nil, err
	}
	for _, name := range pages.UnusedTemplates() {
		w.Progress.Warnf("warning: %s is not used: no built-in template has that name", name)
	}
	return pages, nil
}

func (w *walk) loadContent(out string) (*content.Content, error) {
	if w.settings.Dir == "" {
		return &content.Content{}, nil
	}
	notPages := notesFiles(w.settings)
	for _, file := range notPages {
		if _, err := os.Stat(file); err != nil {
			return nil, fmt.Errorf("%s: notes: %w", w.configFile, err)
		}
	}
	// The settings may hold a registry's password.
	own, err := content.Load(w.settings.Dir, append(notPages, out, w.Cache.Dir(), w.configFile)...)
	if err != nil {
		return nil, err
	}
	versions := map[string][]string{}
	for _, p := range w.packages {
		versions[p.Name] = p.Numbers()
	}
	own.KeepTo(versions)
	w.warnOf(own.Warnings)
	return own, nil
}

// review warns of what is wrong with a built site, whose files' sizes are given by path.
func (w *walk) review(pages *site.Site, sizes map[string]int64) {
	w.warnOf(pages.DeadLinks(sizes))
	w.warnOf(hosts.Exceeded(sizes))
}

func (w *walk) warnOf(warnings []string) {
	for _, warning := range warnings {
		w.Progress.Warnf("warning: %s", warning)
	}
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
