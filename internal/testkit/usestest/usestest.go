// Package usestest tests a scanner by what comes of it: the uses that a small project makes of any
// package with "acme" in its name.
//
// A fixture is a txtar file in the calling package's testdata. Its last file lists the uses, one to a
// line: the place, the chain, and the values that it is given. With -update, that list is rewritten.
package usestest

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"sdklog/internal/project/program"
	"sdklog/internal/project/scan"
	"sdklog/internal/project/uses"
	"sdklog/internal/testkit/savetest"
)

var update = flag.Bool("update", false, "rewrite the expected uses")

func wanted(_ program.Language, module string) bool { return strings.Contains(module, "acme") }

// archives returns the fixtures by their paths.
func archives(t testing.TB) map[string]*txtar.Archive {
	names, _ := filepath.Glob("testdata/*.txtar")
	if len(names) == 0 {
		t.Fatal("no fixtures")
	}
	all := map[string]*txtar.Archive{}
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		all[name] = archive
	}
	return all
}

// Fixtures checks each fixture, in each of the forms in which people save files.
func Fixtures(t *testing.T) {
	for name, archive := range archives(t) {
		sources := archive.Files[:len(archive.Files)-1]
		want := &archive.Files[len(sources)]
		if *update {
			want.Data = []byte(List(t, sources...))
			if err := os.WriteFile(name, txtar.Format(archive), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		for form := range savetest.Forms {
			t.Run(filepath.Base(name)+"/"+form, func(t *testing.T) {
				if got := List(t, savedAs(form, sources...)...); got != string(want.Data) {
					t.Errorf("got:\n%s\nwant:\n%s", got, want.Data)
				}
			})
		}
	}
}

func savedAs(form string, sources ...txtar.File) []txtar.File {
	saved := slices.Clone(sources)
	for i := range saved {
		saved[i].Data = savetest.Forms[form](saved[i].Data)
	}
	return saved
}

// Scan scans the files of a project.
func Scan(t *testing.T, sources ...txtar.File) []*program.File {
	var files []*program.File
	for _, source := range sources {
		scanned, err := scan.File(source.Name, source.Data)
		if err != nil {
			t.Fatal(source.Name, err)
		}
		files = append(files, scanned...)
	}
	return files
}

// List returns the uses in a project, as a fixture lists them.
func List(t *testing.T, sources ...txtar.File) string {
	return spellFound(uses.Find(Scan(t, sources...), wanted))
}

// Refuses checks that each text is refused as the content of the named file, with an error that
// starts as the map says.
func Refuses(t *testing.T, name string, errorsByText map[string]string) {
	t.Helper()
	for text, want := range errorsByText {
		_, err := scan.File(name, []byte(text))
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.40q gives the error %v, want %q", text, err, want)
		}
	}
}

// Fuzz checks that the scanner of the named file either refuses it or gives uses that lie inside it,
// the same whichever way its lines end. It starts from the fixtures' files with the same extension.
func Fuzz(f *testing.F, name string) {
	for _, archive := range archives(f) {
		for _, file := range archive.Files {
			if filepath.Ext(file.Name) == filepath.Ext(name) {
				f.Add(file.Data)
			}
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		files, err := scan.File(name, data)
		if err != nil {
			return
		}
		found := uses.Find(files, wanted)
		for _, use := range found.Uses {
			if use.File != name || use.Line < 1 || use.Line > len(data) {
				t.Errorf("a use at %v", use.Place)
			}
		}
		const mostToSpell = 100
		if bytes.ContainsAny(data, "\r\uFFFD") || len(found.Uses) >= mostToSpell {
			return
		}
		if List(t, savedAs("CRLF", txtar.File{Name: name, Data: data})...) != spellFound(found) {
			t.Error("CRLF changes the uses")
		}
	})
}
