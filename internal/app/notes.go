package app

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"

	"sdklog/internal/app/config"
	"sdklog/internal/app/content"
	"sdklog/internal/app/progress"
	"sdklog/internal/changelog"
	"sdklog/internal/history"
	"sdklog/internal/history/cache"
	"sdklog/internal/plain"
	"sdklog/internal/reader"
	"sdklog/internal/render/markup"
	"sdklog/internal/source/notes"
)

// A noteReader reads the notes that a package's `notes` setting names.
type noteReader struct {
	github   notes.GitHub
	progress *progress.Reporter
}

// read fails only on a file, which the owner can mend. Trouble with GitHub is a warning.
func (n noteReader) read(ctx context.Context, p config.Package, repository string) (notes.Log, error) {
	if p.Notes != config.NotesFromGitHub {
		log, err := readNotesFile(p.Notes, p.Name)
		if err != nil {
			return nil, fmt.Errorf("the notes of %s: %w", p.Name, err)
		}
		if log == nil {
			n.progress.Warnf("warning: %s has no heading that names a version of %s", p.Notes, p.Name)
		}
		return log, nil
	}
	log, err := n.github.Releases(ctx, notes.ParseRepository(repository), p.Name)
	if err != nil && ctx.Err() == nil {
		n.progress.Warnf("warning: %s: the notes on GitHub were not fetched, and any from earlier runs are kept: %v", p.Name, err)
	}
	return log, ctx.Err()
}

// notesFiles returns the files that the packages' `notes` settings name.
func notesFiles(settings *config.Site) (files []string) {
	for _, p := range settings.Packages {
		if p.Notes != "" && p.Notes != config.NotesFromGitHub {
			files = append(files, p.Notes)
		}
	}
	return files
}

func readNotesFile(name, pkg string) (notes.Log, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, err
	}
	if info.Size() > notes.MaxFile {
		return nil, fmt.Errorf("%s is over the limit of %d MiB", name, notes.MaxFile>>20)
	}
	text, err := plain.ReadFile(name)
	if err != nil {
		return nil, err
	}
	log := notes.Split(string(text), pkg)
	for i := range log {
		log[i].Text = markup.WithoutComments(log[i].Text) // the file is the owner's, whose remarks are private
	}
	return log, nil
}

func ownerNotes(pages []*content.Page) (log notes.Log) {
	for _, page := range pages {
		log = append(log, notes.Section{Version: page.Version(), Text: page.Body})
	}
	return log
}

// siteNotes are the notes that settings name, by package. They take the place of the shipped ones.
type siteNotes map[string]notes.Log

func (w *walk) readNotes(ctx context.Context) (siteNotes, error) {
	from := noteReader{notes.NewGitHub(w.Cache, w.Offline), w.Progress}
	named := siteNotes{}
	for i, p := range w.settings.Packages {
		if p.Notes == "" {
			continue
		}
		log, err := from.read(ctx, p, w.Repository(w.packages[i]))
		if err != nil {
			return nil, err
		}
		named[p.Name] = log
	}
	return named, nil
}

func (s siteNotes) key() string {
	encoded, _ := json.Marshal(s) // it holds only strings, and a map is written in order
	return string(encoded)
}

// annotate gives each release of a package its notes.
func (s siteNotes) annotate(log *changelog.Package, own *content.Content) {
	book := changelog.Notebook{Owner: ownerNotes(own.Notes(log.Name)), Maintainers: log.Shipped, Repository: notes.ParseRepository(log.Repository)}
	if named, ok := s[log.Name]; ok {
		book.Maintainers = named
	}
	for _, r := range log.Releases {
		book.Annotate(r)
	}
}

// notesKeys are the entries of the cache that hold the packages' releases on GitHub.
func (w *walk) notesKeys() (keys []cache.Key) {
	for i, p := range w.settings.Packages {
		if p.Notes == config.NotesFromGitHub {
			keys = append(keys, notes.ParseRepository(w.Repository(w.packages[i])).CacheKey())
		}
	}
	return keys
}

// annotate gives the pair's comparison the notes of the releases that it takes in. Notes that cannot
// be read are only a warning here, as they do not bear on the verdict.
func (p *pair) annotate(ctx context.Context, env Env, r *changelog.Release) error {
	shipped, err := cached(ctx, p, "changelog "+notes.Revision, func(old, now *reader.Version) (history.Shipped, error) {
		shipped := history.ShippedIn(now)
		shipped.Repository = cmp.Or(shipped.Repository, history.ShippedIn(old).Repository)
		return shipped, nil
	})
	if err != nil {
		return err
	}
	book := changelog.Notebook{Maintainers: shipped.Log, Repository: notes.ParseRepository(shipped.Repository)}
	if err := p.catalog.addConfiguredNotes(ctx, env, r.Package, shipped.Repository, &book); err != nil {
		env.Progress.Warnf("warning: %v", err)
	}
	book.AnnotateRange(r)
	return ctx.Err()
}

// addConfiguredNotes adds what the site's settings and content, if there are any, hold on a package.
func (c *catalog) addConfiguredNotes(ctx context.Context, env Env, pkg, repository string, book *changelog.Notebook) error {
	if c.settings == nil || c.settings.Dir == "" {
		return nil
	}
	own, err := content.LoadNotes(c.settings.Dir, pkg)
	if err != nil {
		return err
	}
	book.Owner = ownerNotes(own)
	i := slices.IndexFunc(c.settings.Packages, func(p config.Package) bool { return p.Name == pkg && p.Notes != "" })
	if i >= 0 {
		from := noteReader{notes.NewGitHub(c.cache, env.Offline), env.Progress}
		book.Maintainers, err = from.read(ctx, c.settings.Packages[i], repository)
	}
	return err
}
