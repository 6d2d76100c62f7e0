package main

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
)

// A tree is the files of a folder, by path.
type tree map[string]string

func readTree(dir string) (tree, error) {
	files := tree{}
	folder := os.DirFS(dir)
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(folder, name)
		files[name] = string(data)
		return err
	})
	return files, err
}

// compare names the files that differ, with the text around the first difference.
func (got tree) compare(want tree) error {
	all := maps.Clone(got)
	maps.Copy(all, want)
	var problems []error
	for _, name := range slices.Sorted(maps.Keys(all)) {
		a, inGot := got[name]
		b, inWant := want[name]
		if inGot != inWant {
			problems = append(problems, fmt.Errorf("%s: present is %t, want %t", name, inGot, inWant))
		} else if a != b {
			at := 0
			for at < min(len(a), len(b)) && a[at] == b[at] {
				at++
			}
			at = max(at-60, 0)
			problems = append(problems, fmt.Errorf("%s has\n\t%.200q\nwant\n\t%.200q", name, a[at:], b[at:]))
		}
	}
	return errors.Join(problems...)
}
