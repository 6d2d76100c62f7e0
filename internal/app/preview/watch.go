package preview

import (
	"context"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settle is how long the files must be quiet, since an editor saves in several steps.
const settle = 80 * time.Millisecond

// Watch sends on the channel after anything changes in the files and folders, which need not exist
// yet, except in skip. It closes the channel when ctx ends.
func Watch(ctx context.Context, paths []string, skip string) (<-chan struct{}, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := watcher{events: events, paths: paths, skip: skip}
	w.renew()
	changes := make(chan struct{}, 1)
	go w.run(ctx, changes)
	return changes, nil
}

type watcher struct {
	events *fsnotify.Watcher
	paths  []string
	skip   string
}

func (w watcher) run(ctx context.Context, changes chan<- struct{}) {
	defer close(changes)
	defer w.events.Close()
	var quiet <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-w.events.Errors: // events were lost
			quiet = time.After(settle)
		case event := <-w.events.Events:
			if event.Op != fsnotify.Chmod && w.matters(event.Name) {
				quiet = time.After(settle)
			}
		case <-quiet:
			w.renew() // first, so that what changes after the rebuild has read it is seen
			select {
			case changes <- struct{}{}:
			default: // one is already waiting
			}
		}
	}
}

// renew watches the folders as they lie now. It starts afresh, since the watch on a folder that was
// renamed is dropped, and those below it keep their old names. A folder that cannot be watched, or has
// just gone, only means no reload for it.
func (w watcher) renew() {
	for _, folder := range w.events.WatchList() {
		_ = w.events.Remove(folder)
	}
	for _, root := range w.paths {
		_ = w.events.Add(filepath.Dir(root)) // to see the root itself come and go
		_ = filepath.WalkDir(root, func(name string, entry fs.DirEntry, _ error) error {
			if entry == nil || !entry.IsDir() {
				return nil
			}
			if !w.matters(name) {
				return fs.SkipDir
			}
			_ = w.events.Add(name)
			return nil
		})
	}
}

func (w watcher) matters(name string) bool {
	base := filepath.Base(name)
	hidden := strings.HasPrefix(base, ".") && !slices.Contains(w.paths, name)
	skipped := w.skip != "" && isWithin(name, w.skip)
	if hidden || skipped || base == "node_modules" {
		return false
	}
	return slices.ContainsFunc(w.paths, func(root string) bool { return isWithin(name, root) })
}

// isWithin goes by the names alone, since an event may be about a file that is gone.
func isWithin(name, folder string) bool {
	name, _ = filepath.Abs(name)
	folder, _ = filepath.Abs(folder)
	rel, err := filepath.Rel(folder, name)
	return err == nil && filepath.IsLocal(rel)
}
