// Package output takes paths and bytes, and makes a folder or a zip of them.
//
// A folder changes only at Commit, and only where its bytes differ. A manifest in it names the files
// that we wrote; no other is ever replaced or deleted. After a kill at any moment, the next build
// ends with the same folder as if there had been none.
package output

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"syscall"

	"github.com/zeebo/xxh3"
)

// A File is one file of the site.
type File struct {
	Path   string // relative, with forward slashes
	Key    string // a hash of everything the content depends on, or empty
	Render func(*bytes.Buffer) error
}

// Stats count what a build did to the folder.
type Stats struct {
	Written, Unchanged, Removed int
	Bytes                       int64 // of the whole site
}

// A Folder is an output folder being built. Its methods must not be called concurrently.
type Folder struct {
	disk     *disk
	previous Memo
	workers  []worker

	claim  *claim   // nil until the first Add
	owned  manifest // as found on disk
	names  names
	failed error // a batch is incomplete, so Commit would delete pages that should stay

	mu      sync.Mutex
	memo    Memo
	staged  int
	folders sync.Map // a folder in staging → the function that makes it once
}

// Open prepares to build into dir. The memo of the previous build, if any, saves rendering.
func Open(dir string, previous Memo, jobs int) (*Folder, error) {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("the output folder %s is a file; choose another with --out", dir)
	}
	return &Folder{
		disk: &disk{dir: dir}, previous: previous, workers: make([]worker, max(jobs, 1)),
		names: names{}, memo: Memo{files: map[string]entry{}},
	}, nil
}

// begin takes the folder from other runs. It is not part of Open so that the wait can be cancelled.
func (f *Folder) begin(ctx context.Context) (err error) {
	if f.failed != nil || f.claim != nil {
		return f.failed
	}
	f.claim, err = claimFolder(ctx, f.disk.dir)
	if err != nil {
		return err
	}
	f.owned, err = readManifest(f.disk)
	if err != nil {
		return err
	}
	return f.claim.root.RemoveAll(stagingName) // left by a killed run
}

// Add renders a batch of files and stages those that differ from the folder. A path may be added
// again only with the same non-empty key. After an error, the folder can only be closed.
func (f *Folder) Add(ctx context.Context, files []File) error {
	f.failed = f.explain(f.add(ctx, files))
	return f.failed
}

func (f *Folder) add(ctx context.Context, files []File) error {
	if err := f.begin(ctx); err != nil {
		return err
	}
	fresh := make([]File, 0, len(files))
	for _, file := range files {
		if known, added := f.memo.files[file.Path]; added && file.Key != "" && known.Key == file.Key {
			continue
		}
		if err := f.names.add(file.Path); err != nil {
			return err
		}
		f.memo.files[file.Path] = entry{Key: file.Key}
		fresh = append(fresh, file)
	}
	return each(ctx, f.workers, len(fresh), func(w *worker, i int) error {
		e, changed, err := f.build(w, fresh[i])
		f.mu.Lock()
		defer f.mu.Unlock()
		f.memo.files[fresh[i].Path] = e
		if changed {
			f.staged++
		}
		return err
	})
}

// build does the least that will bring one file up to date.
func (f *Folder) build(w *worker, file File) (e entry, changed bool, err error) {
	found, err := f.disk.lookup(file.Path)
	if err != nil {
		return e, false, err
	}
	// A name that differs only in case is the same file on some systems, and will be deleted as stale.
	respelled := f.owned.respelled(f.disk, file.Path, found)
	e = f.previous.files[file.Path]
	sameInput := file.Key != "" && e.Key == file.Key
	if sameInput && !respelled && f.disk.holds(w, found, e) {
		return e, false, nil
	}
	w.page.Reset()
	if err := file.Render(&w.page); err != nil {
		return e, false, fmt.Errorf("%s: %w", file.Path, err)
	}
	e = entry{Key: file.Key, Hash: xxh3.Hash(w.page.Bytes()), Size: int64(w.page.Len())}
	if !respelled && f.disk.holds(w, found, e) {
		return e, false, nil
	}
	if found.info != nil && !respelled {
		if err := f.checkOurs(found.path); err != nil {
			return e, false, err
		}
	}
	return e, true, f.stage(file.Path, w.page.Bytes())
}

// checkOurs fails unless we wrote what is at name and everything below it.
func (f *Folder) checkOurs(name string) error {
	return filepath.WalkDir(f.disk.path(name), func(full string, d fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		inner := name + filepath.ToSlash(strings.TrimPrefix(full, f.disk.path(name)))
		if d.Type().IsRegular() && f.owned.has(inner) || d.IsDir() && f.owned.hasBelow(inner) {
			return nil
		}
		return fmt.Errorf("%s is in the way, and sdklog did not write it; move it, or choose another folder with --out", full)
	})
}

// stage writes into a mirror of the site, so that a new folder can be published by one rename.
func (f *Folder) stage(name string, data []byte) error {
	name = stagingName + "/" + name
	mkdir, _ := f.folders.LoadOrStore(path.Dir(name), sync.OnceValue(func() error {
		return f.claim.root.MkdirAll(path.Dir(name), 0o777)
	}))
	if err := mkdir.(func() error)(); err != nil {
		return err
	}
	// Staging is new and ours, so it has no links, and os.Root's walk down each path can be spared.
	return os.WriteFile(f.disk.path(name), data, 0o666)
}

// Close drops whatever is staged and lets other runs have the folder.
func (f *Folder) Close() error {
	f.failed = errors.New("the output folder is closed")
	if f.claim == nil {
		return nil
	}
	claim := f.claim
	f.claim = nil
	return errors.Join(claim.root.RemoveAll(stagingName), claim.release())
}

func (f *Folder) explain(err error) error {
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) {
		return fmt.Errorf("the disk that holds %s is full; free some space and build again: %w", f.disk.dir, err)
	}
	return err
}
