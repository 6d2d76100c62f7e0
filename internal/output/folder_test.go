package output

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// A site maps paths to content. In a snapshot a folder is a path that ends in a slash.
type site map[string]string

func (s site) files() (files []File) {
	for name, text := range s {
		files = append(files, File{name, text, func(b *bytes.Buffer) error { b.WriteString(text); return nil }})
	}
	return files
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func try(ctx context.Context, dir string, previous Memo, files []File) (Stats, Memo, error) {
	f, err := Open(dir, previous, 2)
	if err != nil {
		return Stats{}, Memo{}, err
	}
	defer f.Close()
	_ = f.Add(ctx, files) // Commit must repeat the error
	return f.Commit()
}

func build(t testing.TB, dir string, s site) (Stats, Memo) {
	t.Helper()
	stats, memo, err := try(t.Context(), dir, Memo{}, s.files())
	must(t, err)
	return stats, memo
}

func write(t *testing.T, dir string, s site) {
	for name, text := range s {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
}

func snapshot(t *testing.T, dir string) site {
	s := site{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, d fs.DirEntry, err error) error {
		if err == nil && d.IsDir() {
			s[name+"/"] = ""
		} else {
			data, _ := os.ReadFile(filepath.Join(dir, name))
			s[name] = string(data)
		}
		return err
	}))
	return s
}

// clean returns the snapshot of a site that is built in an empty folder.
func clean(t *testing.T, s site) site {
	dir := t.TempDir()
	build(t, dir, s)
	return snapshot(t, dir)
}

func expect(t *testing.T, dir string, want site) {
	t.Helper()
	if got := snapshot(t, dir); !maps.Equal(got, want) {
		t.Errorf("the folder holds\n%.2000q\nwant\n%.2000q", got, want)
	}
}

func TestRebuildTouchesOnlyWhatChanged(t *testing.T) {
	dir := t.TempDir()
	past := time.Unix(1e9, 0)
	foreign := site{"CNAME": "mine", ".git/HEAD": "mine", "shared/notes": "mine"}
	write(t, dir, foreign)
	build(t, dir, site{"same": "s", "a/edit": "old", "gone/deep/x": "x", "shared/x": "x", "f": "file", "d/x": "x", "Case": "c"})
	must(t, os.Chtimes(filepath.Join(dir, "same"), past, past))

	next := site{"same": "s", "a/edit": "new", "a/b/new": "n", "f/x": "x", "d": "file", "case": "c"}
	if stats, _ := build(t, dir, next); stats != (Stats{Written: 5, Unchanged: 1, Removed: 5, Bytes: 11}) {
		t.Errorf("got %+v", stats)
	}
	want := clean(t, next)
	maps.Copy(want, foreign)
	want[".git/"], want["shared/"] = "", ""
	expect(t, dir, want)
	if info, _ := os.Stat(filepath.Join(dir, "same")); !info.ModTime().Equal(past) {
		t.Error("an unchanged file was rewritten")
	}
}

func TestMemoSkipsRenderingOnlyWhileTheFileIsRight(t *testing.T) {
	dir := t.TempDir()
	_, memo := build(t, dir, site{"a/page": "one"})
	memo.Site = "key"
	memo = ParseMemo(memo.Marshal())
	if memo.Site != "key" || ParseMemo([]byte("junk")).Site != "" {
		t.Fatalf("the memo came back as %+v", memo)
	}
	renders := 0
	page := File{"a/page", "one", func(b *bytes.Buffer) error { renders++; b.WriteString("one"); return nil }}
	// The first is what the memo knows, and needs no render. The second needs one.
	for want, onDisk := range []string{"one", "two"} {
		write(t, dir, site{"a/page": onDisk})
		if stats, _, err := try(t.Context(), dir, memo, []File{page, page}); err != nil || renders != want || stats.Written != want {
			t.Errorf("with %q on disk: %d renders, %+v, %v", onDisk, renders, stats, err)
		}
	}
}

func TestIntact(t *testing.T) {
	for name, harm := range map[string]site{
		"unharmed": {"CNAME": "mine"}, "edited": {"a/page": "two"}, "longer": {"a/page": "one!"},
		"killed": {stagingName + "/x": ""}, "manifest": {manifestName: formatManifest([]string{"a/page", "b"})},
	} {
		dir := t.TempDir()
		_, memo := build(t, dir, site{"a/page": "one"})
		write(t, dir, harm)
		if stats, ok := Intact(dir, memo, 2); ok != (name == "unharmed") || ok && stats != (Stats{Unchanged: 1, Bytes: 3}) {
			t.Errorf("%q: %+v, %v", name, stats, ok)
		}
	}
}

func TestFailedBuildChangesNothing(t *testing.T) {
	parent := t.TempDir()
	build(t, filepath.Join(parent, "old"), site{"a": "old"})
	before := snapshot(t, parent)
	failure := errors.New("no such template")
	files := append(site{"a": "new", "b/c": "new"}.files(), File{Path: "z", Render: func(*bytes.Buffer) error { return failure }})
	for _, dir := range []string{"old", "not/yet"} {
		if _, _, err := try(t.Context(), filepath.Join(parent, dir), Memo{}, files); !errors.Is(err, failure) {
			t.Errorf("got %v", err)
		}
	}
	expect(t, parent, before)
}

func TestForeignFilesAreNotOverwritten(t *testing.T) {
	for ours, theirs := range map[string]string{"index.html": "index.html", "a/b": "a", "c": "c/d"} {
		dir := t.TempDir()
		write(t, dir, site{theirs: "mine"})
		before := snapshot(t, dir)
		if _, _, err := try(t.Context(), dir, Memo{}, site{"first": "x", ours: "x"}.files()); err == nil || !strings.Contains(err.Error(), "did not write") {
			t.Errorf("%s over %s gave %v", ours, theirs, err)
		}
		expect(t, dir, before)
	}
}

func TestManifestAndLinksCannotReachOutside(t *testing.T) {
	parent := t.TempDir()
	dir := filepath.Join(parent, "out")
	precious := site{"outside/x": "mine", "out/.git/x": "mine"}
	write(t, parent, precious)
	if errors.Join(os.Symlink("../outside", filepath.Join(dir, "away")), os.Symlink(".git", filepath.Join(dir, "git"))) != nil {
		t.Skip("no symbolic links here")
	}
	tampered := site{manifestName: formatManifest([]string{"../outside/x", filepath.Join(parent, "outside/x"), ".git/x", "away/x", "git/x", "git"})}
	for _, name := range []string{"away/x", "git/x", "git", "page"} {
		write(t, dir, tampered)
		if _, _, err := try(t.Context(), dir, Memo{}, site{name: "new"}.files()); (err == nil) != (name == "page") {
			t.Errorf("writing %s gave %v", name, err)
		}
	}
	for name := range precious {
		if got := snapshot(t, parent)[name]; got != "mine" {
			t.Errorf("%s holds %q", name, got)
		}
	}
}

func TestUnportablePathsAreRefused(t *testing.T) {
	for _, paths := range []string{
		"", "../x", "/x", "a//b", `a\b`, "c:x", "a\nb", "a./b", "a ", "NUL.html", "a/com1", ".GIT/x", manifestName, "\xff",
		strings.Repeat("x", 256), "a,a", "a,A", "a/x,A/y", "a,a/b", "a/b,a", "\u00e9,e\u0301",
	} {
		var files []File
		for name := range strings.SplitSeq(paths, ",") {
			files = append(files, site{name: ""}.files()...)
		}
		if _, _, err := try(t.Context(), t.TempDir(), Memo{}, files); err == nil {
			t.Errorf("%q is accepted", paths)
		}
	}
	if stats, _ := build(t, t.TempDir(), site{"@a/console.html": "", "@a/com12": "", ".gitignore": ""}); stats.Written != 3 {
		t.Errorf("got %+v", stats)
	}
}
