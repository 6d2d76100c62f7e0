package content

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A folder lists the files that may be published.
type folder struct {
	dir      string
	resolved string // dir without symbolic links
	skip     []fs.FileInfo
	files    []string            // with forward slashes, sorted
	byKey    map[string][]string // more than one where names differ only in case
}

// listFolder leaves out hidden files, node_modules, and the files and folders in skip.
func listFolder(dir string, skip []string) (*folder, error) {
	resolved, err := realPath(dir)
	if err != nil {
		return nil, err
	}
	f := &folder{dir: dir, resolved: resolved, byKey: map[string][]string{}}
	settings := f.path("site.toml") // which may hold a registry's password
	for _, name := range append(skip, settings) {
		if info, err := os.Stat(name); err == nil {
			f.skip = append(f.skip, info)
		}
	}
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		unwanted := isHidden(entry.Name()) || entry.Name() == "node_modules" || f.skips(name)
		if unwanted && entry.IsDir() {
			return fs.SkipDir
		}
		if !unwanted && !entry.IsDir() {
			f.files = append(f.files, name)
			f.byKey[keyOf(name)] = append(f.byKey[keyOf(name)], name)
		}
		return nil
	})
	return f, err
}

func realPath(name string) (string, error) {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") }

func (f *folder) path(file string) string { return filepath.Join(f.dir, filepath.FromSlash(file)) }

func (f *folder) skips(file string) bool {
	info, err := os.Stat(f.path(file))
	return err == nil && slices.ContainsFunc(f.skip, func(other fs.FileInfo) bool { return os.SameFile(info, other) })
}

// find returns a file's own spelling, or nothing if the folder does not have it.
func (f *folder) find(file string) string {
	spellings := f.byKey[keyOf(file)]
	switch {
	case len(spellings) == 0:
		return ""
	case slices.Contains(spellings, file):
		return file
	}
	return spellings[0]
}

// errLeftOut marks a file that is not published, which is no reason to stop the build.
var errLeftOut = errors.New("is not published")

// check says why a file cannot be read into the site.
func (f *folder) check(file string, limit int64) error {
	target, err := realPath(f.path(file))
	if err != nil {
		return fmt.Errorf("%s %w: it is a link to nothing", f.path(file), errLeftOut)
	}
	inside, err := filepath.Rel(f.resolved, target)
	if err != nil || f.find(filepath.ToSlash(inside)) == "" {
		return fmt.Errorf("%s %w: it is a link to something outside the content folder, or hidden; copy the file in", f.path(file), errLeftOut)
	}
	info, err := os.Stat(target)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s %w: it is not a regular file", f.path(file), errLeftOut)
	case info.Size() > limit:
		return fmt.Errorf("%s: it is over the limit of %d MiB", f.path(file), limit>>20)
	}
	return nil
}
