// Package changetest runs the fixtures of the analyser. Each package that finds or grades changes has
// some in testdata/changes; docs/testing.md has their format.
package changetest

import (
	"flag"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/rogpeppe/go-internal/txtar"

	"sdklog/internal/compare/release"
	"sdklog/internal/reader"
	"sdklog/internal/testkit/sdktest"
	"sdklog/internal/testkit/tstest"
)

// Update says that -update was given.
var Update = flag.Bool("update", false, "rewrite the files that hold what the tests expect")

// A Fixture is a txtar file with the versions old/, perhaps mid/, and new/. Files under all/ are in
// every version. The section "want" lists the changes; "files", if it is there, gives the class of each
// changed file; and "caller.ts" is for the compiler to judge.
type Fixture struct {
	Name     string
	Files    []map[string]string // of each version
	Versions []*reader.Version
	archive  *txtar.Archive
	path     string
}

// Own returns the fixtures of the package under test.
func Own(t testing.TB) []Fixture { return load(t, "testdata/changes/*.txtar") }

// All returns those of every package.
func All(t testing.TB) []Fixture {
	return load(t, filepath.Join(tstest.Root(t), "internal/**/testdata/changes/*.txtar"))
}

func load(t testing.TB, pattern string) (fixtures []Fixture) {
	paths, err := doublestar.FilepathGlob(pattern)
	if len(paths) == 0 {
		t.Fatalf("no fixture matches %s (%v)", pattern, err)
	}
	slices.Sort(paths)
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		f := Fixture{Name: strings.TrimSuffix(filepath.Base(path), ".txtar"), archive: archive, path: path}
		for _, version := range f.folders() {
			files := f.filesOf(version)
			f.Files = append(f.Files, files)
			f.Versions = append(f.Versions, Read(t, files))
		}
		fixtures = append(fixtures, f)
	}
	return fixtures
}

func (f Fixture) folders() []string {
	if slices.ContainsFunc(f.archive.Files, func(file txtar.File) bool { return strings.HasPrefix(file.Name, "mid/") }) {
		return []string{"old", "mid", "new"}
	}
	return []string{"old", "new"}
}

// invisible gives the characters that an editor would hide or drop.
var invisible = strings.NewReplacer("␍", "\r", "⟨BOM⟩", "\uFEFF")

func (f Fixture) filesOf(version string) map[string]string {
	files := map[string]string{"package.json": "{}"}
	for _, file := range f.archive.Files {
		if folder, name, _ := strings.Cut(file.Name, "/"); folder == version || folder == "all" {
			files[name] = invisible.Replace(string(file.Data))
		}
	}
	return files
}

// Section returns the text of one of the fixture's files, and whether it has it.
func (f Fixture) Section(name string) (string, bool) {
	for _, file := range f.archive.Files {
		if file.Name == name {
			return string(file.Data), true
		}
	}
	return "", false
}

// A Failer is a test, or a property test.
type Failer interface{ Fatal(...any) }

// Read reads a version by itself.
func Read(t Failer, files map[string]string) *reader.Version {
	v, err := reader.Read(sdktest.Tree(files, nil), nil)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// Compare returns what a cache would keep of two versions.
func Compare(old, now *reader.Version) *release.Diff {
	diff, _ := release.Compare(old, now)
	return diff
}
