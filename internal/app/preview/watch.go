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

// Watch sends on the channel after anything changes in the folders, which need not exist yet, except
// in skip. It closes the channel when ctx ends.
func Watch(ctx context.Context, folders []string, skip string) (<-chan struct{}, error) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	within := func(name, folder string) bool {
		name, _ = filepath.Abs(name)
		folder, _ = filepath.Abs(folder)
		rel, err := filepath.Rel(folder, name)
		return err == nil && filepath.IsLocal(rel)
	}
	matters := func(name string) bool {
		base := filepath.Base(name)
		hidden := strings.HasPrefix(base, ".") && !slices.Contains(folders, name)
		return !hidden && base != "node_modules" && (skip == "" || !within(name, skip)) &&
			slices.ContainsFunc(folders, func(folder string) bool { return within(name, folder) })
	}
	// A folder that cannot be watched, or has just gone, only means no reload for it.
	addTree := func(root string) {
		_ = filepath.WalkDir(root, func(name string, entry fs.DirEntry, _ error) error {
			if entry == nil || !entry.IsDir() {
				return nil
			} else if !matters(name) {
				return fs.SkipDir
			}
			return watcher.Add(name)
		})
	}
	for _, folder := range folders {
		_ = watcher.Add(filepath.Dir(folder)) // to see the folder itself appear
		addTree(folder)
	}

	changes := make(chan struct{}, 1)
	go func() {
		defer close(changes)
		defer watcher.Close()
		var quiet <-chan time.Time
		for {
			select {
			case <-ctx.Done():
				return
			case <-watcher.Errors: // events were lost
				quiet = time.After(settle)
			case event := <-watcher.Events:
				if event.Op != fsnotify.Chmod && matters(event.Name) {
					addTree(event.Name)
					quiet = time.After(settle)
				}
			case <-quiet:
				select {
				case changes <- struct{}{}:
				default: // one is already waiting
				}
			}
		}
	}()
	return changes, nil
}
