package tarball

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// ReadFolder returns the files that `npm pack` would take from a package's folder, without running
// any of its scripts.
func (o Options) ReadFolder(ctx context.Context, dir string) (*Tree, error) {
	folder := os.DirFS(dir)
	list, err := newPacklist(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, &UnreadableError{"the folder has no package.json; name the folder that `npm publish` runs in"}
	}
	if err != nil {
		return nil, err
	}

	// All is measured before any is read, so that a folder over a limit costs no memory.
	var files []*File
	var size measure
	err = fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && !list.enter(name):
			return fs.SkipDir
		case !entry.Type().IsRegular() || !list.takes(name):
			return ctx.Err()
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		files = append(files, &File{Path: name, Executable: info.Mode()&0o100 != 0})
		return size.add(name, info.Size())
	})
	if err != nil {
		return nil, err
	}
	for i, f := range files {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		data, err := os.ReadFile(filepath.Join(dir, filepath.FromSlash(f.Path)))
		if err != nil {
			return nil, err
		}
		files[i] = o.file(f.Path, data, f.Executable)
	}
	tree := NewTree(files...)
	if tree.File("package.json") == nil {
		return nil, &UnreadableError{"its package.json is a link, which npm would leave out"}
	}
	return tree, nil
}

// A measure counts a package's entries against the limits.
type measure struct {
	files int
	bytes int64
}

func (m *measure) add(name string, size int64) error {
	m.files++
	m.bytes += size + int64(len(name))
	switch {
	case m.files > MaxFiles:
		return &UnreadableError{"the archive is over the limit of 200,000 files"}
	case size > MaxFileSize:
		return &UnreadableError{fmt.Sprintf("%.200q is over the limit of 128 MiB for one file", name)}
	case m.bytes > MaxUnpacked:
		return errTooLarge
	}
	return nil
}
