package app

import (
	"context"
	"fmt"
	"os"

	"sdklog/internal/app/config"
	"sdklog/internal/app/content"
	"sdklog/internal/plain"
	"sdklog/internal/progress"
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
	if p.Notes == config.NotesFromGitHub {
		return n.fromGitHub(ctx, p.Name, repository)
	}
	log, err := readNotesFile(p.Notes, p.Name)
	if err != nil {
		return nil, fmt.Errorf("the notes of %s: %w", p.Name, err)
	}
	if log == nil {
		n.progress.Warnf("warning: %s has no heading that names a version of %s", p.Notes, p.Name)
	}
	return log, nil
}

func (n noteReader) fromGitHub(ctx context.Context, pkg, repository string) (notes.Log, error) {
	log, err := n.github.Releases(ctx, notes.ParseRepository(repository), pkg)
	if err != nil && ctx.Err() == nil {
		n.progress.Warnf("warning: %s: the notes on GitHub were not fetched, and any from earlier runs are kept: %v", pkg, err)
	}
	return log, ctx.Err()
}

// notesFiles returns the files that the packages' `notes` settings name.
func notesFiles(settings *config.Site) (files []string) {
	for _, p := range settings.Packages {
		if p.NotesFile() != "" {
			files = append(files, p.NotesFile())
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
