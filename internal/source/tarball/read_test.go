package tarball_test

import (
	"archive/tar"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"

	"sdklog/internal/compare/filediff"
	"sdklog/internal/source/tarball"
)

type entry struct {
	tar.Header
	text string
}

func file(name, text string) entry {
	return entry{tar.Header{Name: name, Mode: 0o644, Size: int64(len(text))}, text}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// blocks returns the entries without the end of an archive. The last may claim more than it holds.
func blocks(t testing.TB, entries ...entry) []byte {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	for _, e := range entries {
		check(t, w.WriteHeader(&e.Header))
		_, err := w.Write([]byte(e.text))
		check(t, err)
	}
	return append(out.Bytes(), make([]byte, -out.Len()&511)...)
}

func zip(data []byte) []byte {
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	_, _ = w.Write(data)
	_ = w.Close()
	return out.Bytes()
}

func pack(t testing.TB, entries ...entry) []byte {
	return zip(append(blocks(t, entries...), make([]byte, 1024)...))
}

func read(archive []byte, previous *tarball.Tree) (*tarball.Tree, error) {
	return tarball.Options{Previous: previous}.Read(context.Background(), bytes.NewReader(archive))
}

func TestNamesFollowNpm(t *testing.T) {
	long := strings.Repeat("deep/", 60) + "é.js"
	special := func(name string, kind byte) entry {
		return entry{Header: tar.Header{Name: name, Typeflag: kind, Linkname: "package/a"}}
	}
	for name, c := range map[string]struct {
		entries []entry
		want    map[string]string
	}{
		"any root":       {[]entry{file("acme-1.0/a", "1"), file("other/b/c", "2"), file("./d", "3")}, map[string]string{"a": "1", "b/c": "2", "d": "3"}},
		"top-level file": {[]entry{file("stray", "1"), file("package/a", "2")}, map[string]string{"a": "2"}},
		"untidy names":   {[]entry{file("package//a", "1"), file("package/./b//c", "2"), file("/d/e", "3")}, map[string]string{"a": "1", "b/c": "2", "d/e": "3"}},
		"climbing":       {[]entry{file("package/../a", "1"), file("../b", "2"), file(`package/..\c`, "3"), file("package/d..e", "4")}, map[string]string{"d..e": "4"}},
		"duplicates":     {[]entry{file("package/a", "1"), file("package/a", "2"), file("x/./a", "3")}, map[string]string{"a": "3"}},
		"long name":      {[]entry{file("package/"+long, "1")}, map[string]string{long: "1"}},
		"links, folders and devices": {
			[]entry{file("package/a", ""), special("package/s", tar.TypeSymlink), special("package/h", tar.TypeLink), special("package/d/", tar.TypeDir), special("package/p", tar.TypeFifo)},
			map[string]string{"a": ""},
		},
	} {
		t.Run(name, func(t *testing.T) {
			tree, err := read(pack(t, c.entries...), nil)
			check(t, err)
			got := map[string]string{}
			for _, f := range tree.Files {
				got[f.Path] = f.Text
			}
			if !maps.Equal(got, c.want) || len(tree.Files) != len(got) {
				t.Errorf("got %q in %d files, want %q", got, len(tree.Files), c.want)
			}
		})
	}
}

func TestOnlyUnchangedFilesAreShared(t *testing.T) {
	old, err := read(pack(t, file("p/same", "1"), file("p/text", "1"), file("p/mode", "1")), nil)
	check(t, err)
	executable := file("p/mode", "1")
	executable.Mode = 0o755
	now, err := read(pack(t, file("p/same", "1"), file("p/text", "2"), executable), old)
	check(t, err)
	if now.File("same") != old.File("same") || now.File("text").Text != "2" || !now.File("mode").Executable || old.File("mode").Executable {
		t.Errorf("got %+v, %+v and %+v", now.File("same"), now.File("text"), now.File("mode"))
	}
}

func TestBriefTreesCompareAsWholeOnesDo(t *testing.T) {
	long := strings.Repeat("x", 1000)
	version := func(mark string) []byte {
		return pack(t, file("p/a.js.map", long+mark), file("p/same.js.map", long), file("p/lines.map", "{\n"+long+"\n"+mark),
			file("p/a.wasm", "\x00"+long+mark), file("p/text.gz", long+mark), file("p/utf16.d.ts", "\xff\xfea\x00"+mark))
	}
	summarise := func(brief bool) (lines []string, kept int) {
		var trees []*tarball.Tree
		for _, mark := range []string{"1", "2"} {
			tree, err := tarball.Options{Brief: brief}.Read(t.Context(), bytes.NewReader(version(mark)))
			check(t, err)
			trees = append(trees, tree)
		}
		for _, d := range filediff.Compare(trees[0], trees[1]) {
			lines = append(lines, fmt.Sprint(d.Path, d.Added, d.Removed, d.Binary, d.New.Size()))
		}
		for _, f := range trees[1].Files {
			if len(f.Text) == f.Size() {
				kept++
			}
		}
		return lines, kept
	}
	want, all := summarise(false)
	got, kept := summarise(true)
	if !slices.Equal(got, want) || all != 6 || kept != 3 {
		t.Errorf("got %q with %d files kept, want %q with 3", got, kept, want)
	}
}

func TestPaddingAfterTheArchiveIsAccepted(t *testing.T) {
	_, err := read(append(pack(t, file("p/a", "1")), make([]byte, 100)...), nil)
	check(t, err)
}

func TestRefusals(t *testing.T) {
	good := pack(t, file("p/a", strings.Repeat("text ", 1000)))
	wrongSum := slices.Clone(good)
	wrongSum[len(good)-6]++
	// Gzip members concatenate, which makes huge archives cheap to build.
	claiming := func(size int64) []byte {
		return zip(blocks(t, entry{Header: tar.Header{Name: "p/big", Size: size}}))
	}
	largest := append(claiming(tarball.MaxFileSize), bytes.Repeat(zip(make([]byte, 1<<20)), tarball.MaxFileSize>>20)...)
	thousand := zip(bytes.Repeat(blocks(t, file("p/a", "")), 1000))

	for name, c := range map[string]struct {
		archive []byte
		cause   string
	}{
		"nothing":        {nil, "not a whole"},
		"a web page":     {[]byte("<html>Not found</html>"), "not a whole"},
		"no tar inside":  {zip(bytes.Repeat([]byte("text"), 500)), "not a whole"},
		"cut short":      {good[:len(good)/2], "not a whole"},
		"wrong checksum": {wrongSum, "not a whole"},
		"no files":       {pack(t), "no files"},
		"one large file": {claiming(tarball.MaxFileSize + 1), "128 MiB"},
		"too large":      {bytes.Repeat(largest, 9), "1 GiB"},
		"endless tail":   {append(slices.Clone(good), bytes.Repeat(largest, 12)...), "1 GiB"},
		"too many files": {bytes.Repeat(thousand, tarball.MaxFiles/1000+1), "200,000 files"},
	} {
		t.Run(name, func(t *testing.T) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, err := read(c.archive, nil)
			runtime.ReadMemStats(&after)
			if unreadable, ok := errors.AsType[*tarball.UnreadableError](err); !ok || !strings.Contains(unreadable.Cause, c.cause) {
				t.Errorf("got %v, want a refusal that says %q", err, c.cause)
			}
			if used := after.TotalAlloc - before.TotalAlloc; used > tarball.MaxUnpacked/8 {
				t.Errorf("refusing it took %d MiB", used>>20)
			}
		})
	}
}

func TestPassingFailuresDoNotCondemnAnArchive(t *testing.T) {
	if _, err := (tarball.Options{}).ReadFile(t.Context(), filepath.Join(t.TempDir(), "absent.tgz")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := (tarball.Options{}).Read(ctx, bytes.NewReader(pack(t, file("p/a", "")))); !errors.Is(err, context.Canceled) {
		t.Errorf("an interruption gave %v", err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(blocks(f, file("package/index.js", "text"), file("package/../a", "")))
	f.Add(blocks(f, file("package/"+strings.Repeat("é/", 80)+"a", "text")))
	f.Add(pack(f, file("package/a", "text")))
	f.Fuzz(func(t *testing.T, data []byte) {
		// Few mutations get past gzip's checksum, so the data also serves as the tar inside.
		for _, archive := range [][]byte{data, zip(data)} {
			tree, err := read(archive, nil)
			if _, ok := errors.AsType[*tarball.UnreadableError](err); ok {
				continue
			}
			check(t, err)
			for i, f := range tree.Files {
				if f.Path != path.Clean(f.Path) || path.IsAbs(f.Path) || slices.Contains(strings.Split(f.Path, "/"), "..") || i > 0 && tree.Files[i-1].Path >= f.Path {
					t.Errorf("file %d is at %q", i, f.Path)
				}
			}
		}
	})
}
