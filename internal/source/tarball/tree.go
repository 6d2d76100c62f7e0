// Package tarball reads an npm tarball, or the folder that one would be packed from, into memory,
// by npm's rules for names and within fixed limits.
// Nothing is unpacked to disk, so no name in an archive can reach the file system.
package tarball

import (
	"cmp"
	"slices"
	"strings"
)

// A File is one regular file of a package. It never changes once read, so trees share files,
// and two equal pointers mean equal content.
type File struct {
	Path       string // below the archive's root folder, with forward slashes
	Text       string // the bytes, which need not be UTF-8
	Executable bool
	// Omitted is the size of a source map, archive, image or the like of which Text is only a
	// stand-in, and otherwise 0. Only a tree that is read with [Options.Brief] has such files.
	Omitted int
}

// Size returns the size of the file's content.
func (f *File) Size() int { return cmp.Or(f.Omitted, len(f.Text)) }

// A Tree is the files of one version of a package.
type Tree struct {
	Files  []*File // sorted by path
	byPath map[string]*File
}

// NewTree returns a tree of the files. Of two with the same path the later wins, as in npm.
func NewTree(files ...*File) *Tree {
	t := &Tree{Files: make([]*File, 0, len(files)), byPath: make(map[string]*File, len(files))}
	for _, f := range files {
		t.byPath[f.Path] = f
	}
	for _, f := range files {
		if t.byPath[f.Path] == f {
			t.Files = append(t.Files, f)
		}
	}
	slices.SortFunc(t.Files, func(a, b *File) int { return strings.Compare(a.Path, b.Path) })
	t.Files = slices.Compact(t.Files)
	return t
}

// File returns the file at path, or nil. A nil tree has no files.
func (t *Tree) File(path string) *File {
	if t == nil {
		return nil
	}
	return t.byPath[path]
}

// Sharing returns an equal tree that shares with other, which may be nil, the files that both have.
func (t *Tree) Sharing(other *Tree) *Tree {
	files := slices.Clone(t.Files)
	for i, f := range files {
		if same := other.File(f.Path); same != nil && *same == *f {
			files[i] = same
		}
	}
	return NewTree(files...)
}
