package output

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/klauspost/compress/flate"
	"github.com/zeebo/xxh3"
	"golang.org/x/sync/errgroup"
)

// disk reads the output folder as it was before the build. It follows no link below the folder:
// os.Root alone would follow one that stays inside, such as into .git.
type disk struct {
	dir     string
	folders sync.Map // path → found; it spares a cold build any look at its files
}

// found is what is at a path. If a file or link is in the place of a folder on the way there, it is
// that instead, and not exact. Its info is nil if there is nothing.
type found struct {
	path string
	info fs.FileInfo
	// exact says that path is the one asked for.
	exact bool
}

func (f found) isFile() bool   { return f.exact && f.info.Mode().IsRegular() }
func (f found) isFolder() bool { return f.exact && f.info.Mode().Type() == fs.ModeDir }

func (d *disk) path(name string) string { return filepath.Join(d.dir, filepath.FromSlash(name)) }

func (d *disk) lookup(name string) (found, error) {
	if dir := path.Dir(name); dir != "." {
		if above, err := d.lookupFolder(dir); err != nil || !above.isFolder() {
			above.exact = false
			return above, err
		}
	}
	info, err := os.Lstat(d.path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return found{}, nil
	}
	return found{name, info, err == nil}, err
}

func (d *disk) lookupFolder(dir string) (found, error) {
	if known, ok := d.folders.Load(dir); ok {
		return known.(found), nil
	}
	f, err := d.lookup(dir)
	if err == nil {
		d.folders.Store(dir, f)
	}
	return f, err
}

// holds reports whether f is a file with the content that e describes, and leaves that in w.stored.
func (d *disk) holds(w *worker, f found, e entry) bool {
	if !f.isFile() || f.info.Size() != e.Size {
		return false
	}
	file, err := os.Open(d.path(f.path))
	if err != nil {
		return false
	}
	defer file.Close()
	w.stored = slices.Grow(w.stored[:0], int(e.Size))[:e.Size]
	_, err = io.ReadFull(file, w.stored)
	return err == nil && xxh3.Hash(w.stored) == e.Hash
}

// verify checks one file against the memo, and leaves its content in w.stored.
func (d *disk) verify(w *worker, name string, m Memo) error {
	f, err := d.lookup(name)
	if err == nil && !d.holds(w, f, m.files[name]) {
		return fmt.Errorf("%s changed after the site was built; build again", d.path(name))
	}
	return err
}

// A worker is the buffers that one goroutine reuses.
type worker struct {
	page    bytes.Buffer
	stored  []byte
	deflate *flate.Writer
}

// each calls do for 0 to n-1 on a goroutine per worker, and stops at the first error.
func each(ctx context.Context, workers []worker, n int, do func(w *worker, i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	for w := range workers {
		group.Go(func() error {
			for ctx.Err() == nil {
				i := int(next.Add(1)) - 1
				if i >= n {
					return nil
				}
				if err := do(&workers[w], i); err != nil {
					return err
				}
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}
