package locks

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"syscall"

	"sdklog/internal/plain"
	"sdklog/internal/project/checkout"
)

// A project is a folder inside a tree of files, which is a repository or else the whole disk.
// Paths have slashes, and start at the top of the tree.
type project struct {
	dir      string
	readFile func(name string) ([]byte, error)
}

// onDisk returns the project in dir as it is now.
func onDisk(dir string) (project, error) {
	folder, err := checkout.Locate(dir)
	if err != nil {
		return project{}, err
	}
	readFile := func(name string) ([]byte, error) { return os.ReadFile(filepath.Join(folder.Top, name)) }
	return project{dir: folder.FromTop, readFile: readFile}, nil
}

// parse hands the text of a file to use, and reports whether there is such a file.
func (p project) parse(name string, use func(text []byte) error) (found bool, err error) {
	data, err := p.readFile(name)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return false, nil
	}
	if err == nil {
		data, err = plain.Decode(data)
	}
	if err == nil {
		err = use(data)
	}
	if err != nil {
		return true, fmt.Errorf("%s: %w", p.shown(name), err)
	}
	return true, nil
}

// shown returns a file's path as seen from the project's folder.
func (p project) shown(name string) string { return relative(p.dir, name) }

func relative(from, to string) string {
	way, err := filepath.Rel(from, to)
	if err != nil {
		return to
	}
	return filepath.ToSlash(way)
}

// upward returns a folder and those above it, nearest first.
func upward(folder string) []string {
	folders := []string{folder}
	for path.Dir(folder) != folder {
		folder = path.Dir(folder)
		folders = append(folders, folder)
	}
	return folders
}
