package sitetest

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
)

var update = flag.Bool("update", false, "rewrite the files in testdata/golden")

// Golden checks that testdata/golden holds exactly these files. With -update, it makes it so.
func Golden(t *testing.T, files map[string]string) {
	t.Helper()
	dir := filepath.Join("testdata", "golden")
	if *update {
		check(t, os.RemoveAll(dir))
		check(t, WriteFiles(dir, files))
	}
	for name, got := range files {
		want, _ := os.ReadFile(filepath.Join(dir, name)) // a missing file differs in every line
		if patch := diff.Diff(name, want, "got", []byte(got)); patch != nil {
			t.Errorf("run with -update if this is meant:\n%s", patch)
		}
	}
	stored, err := os.ReadDir(dir)
	check(t, err)
	for _, file := range stored {
		if _, used := files[file.Name()]; !used {
			t.Errorf("no test makes %s", filepath.Join(dir, file.Name()))
		}
	}
}
