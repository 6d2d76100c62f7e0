// Package checkout finds where a project's folder lies in its git repository. It runs no git.
package checkout

import (
	"os"
	"path/filepath"
)

// A Folder is a project's folder, and the tree of files around it.
type Folder struct {
	Path         string // absolute, and without links: the folders above a link are not those above its target
	Top          string // of the repository, or else of the whole disk
	FromTop      string // the way from Top to Path, with slashes; "." if they are the same
	InRepository bool
}

// Locate finds the repository around dir.
func Locate(dir string) (Folder, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return Folder{}, err
	}
	resolved, err := filepath.EvalSymlinks(absolute)
	if err != nil {
		return Folder{}, err
	}
	top := resolved
	for !isRepository(top) && top != filepath.Dir(top) {
		top = filepath.Dir(top)
	}
	fromTop, err := filepath.Rel(top, resolved)
	if err != nil {
		return Folder{}, err
	}
	return Folder{Path: resolved, Top: top, FromTop: filepath.ToSlash(fromTop), InRepository: isRepository(top)}, nil
}

// isRepository also takes a file called .git, which a worktree or a submodule has.
func isRepository(folder string) bool {
	_, err := os.Lstat(filepath.Join(folder, ".git"))
	return err == nil
}
