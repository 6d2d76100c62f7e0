package app

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/zeebo/xxh3"

	"sdklog/internal/app/content"
	"sdklog/internal/render/site"
)

// newSite reads the owner's content and theme, and reports pages that have no place.
func (w *walk) newSite(out string) (*site.Site, error) {
	options := site.Options{Title: w.settings.Title, BaseURL: w.settings.BaseURL, Packages: packageNames(w.settings), Content: &content.Content{}}
	var err error
	if dir := w.settings.Dir; dir != "" {
		options.ThemeDir = w.settings.ThemeDir()
		// The config file may hold a registry's password.
		options.Content, err = content.Load(dir, out, w.Cache.Dir(), w.config)
		if err != nil {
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
	options.Program, err = programKey()
	if err != nil {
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
