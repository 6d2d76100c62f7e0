package output

import (
	"archive/zip"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
)

func TestZip(t *testing.T) {
	dir := t.TempDir()
	name := filepath.Join(t.TempDir(), "new", "site.zip")
	past := time.Unix(1e9, 0)
	s := site{"index.html": strings.Repeat("page ", 1000), "a/é": "x", "a/empty": ""}
	write(t, dir, site{"CNAME": "mine"})
	_, memo := build(t, dir, s)
	must(t, Zip(t.Context(), dir, memo, name, 1))

	archive, err := zip.OpenReader(name)
	must(t, err)
	for _, f := range archive.File {
		data, err := fs.ReadFile(archive, f.Name)
		if err != nil || string(data) != s[f.Name] || f.Mode() != 0o644 || f.Modified.Year() != 2000 || f.NonUTF8 {
			t.Errorf("%+v: %v", f.FileHeader, err)
		}
	}
	if len(archive.File) != len(s) {
		t.Errorf("%d entries", len(archive.File))
	}
	must(t, archive.Close())

	must(t, os.Chtimes(name, past, past))
	write(t, filepath.Dir(name), site{reservedPrefix + "site.zip-KILLED": ""})
	must(t, Zip(t.Context(), dir, memo, name, 3))
	write(t, dir, site{"a/é": "y"})
	if err := Zip(t.Context(), dir, memo, name, 3); err == nil {
		t.Error("an edited file was bundled")
	}
	if info, _ := os.Stat(name); !info.ModTime().Equal(past) {
		t.Error("the archive was rewritten")
	}
	if left, _ := os.ReadDir(filepath.Dir(name)); len(left) != 1 {
		t.Errorf("left %v", left)
	}
}

func TestBuildsMayShareABundle(t *testing.T) {
	dir := t.TempDir()
	name := filepath.Join(t.TempDir(), "site.zip")
	_, memo := build(t, dir, site{"index.html": strings.Repeat("page ", 100_000)})
	for range 10 {
		must(t, os.RemoveAll(name))
		var builds errgroup.Group
		for range 8 {
			builds.Go(func() error { return Zip(t.Context(), dir, memo, name, 1) })
		}
		must(t, builds.Wait())
	}
}
