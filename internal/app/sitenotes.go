package app

import (
	"context"
	"encoding/json"

	"sdklog/internal/app/config"
	"sdklog/internal/app/content"
	"sdklog/internal/changelog"
	"sdklog/internal/history/cache"
	"sdklog/internal/source/notes"
)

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
	book := changelog.Notebook{
		Owner:       ownerNotes(own.Notes(log.Name)),
		Maintainers: log.Shipped,
		Repository:  notes.ParseRepository(log.Repository),
	}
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
