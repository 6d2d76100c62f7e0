package sdktest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sdklog/internal/source/tarball"
)

// Tree returns files, by path, as a tree. Like [tarball.Options.Read], it shares with previous (which may
// be nil) those that are unchanged.
func Tree(files map[string]string, previous *tarball.Tree) *tarball.Tree {
	var list []*tarball.File
	for path, text := range files {
		f := previous.File(path)
		if f == nil || f.Text != text {
			f = &tarball.File{Path: path, Text: text}
		}
		list = append(list, f)
	}
	return tarball.NewTree(list...)
}

// Published returns the tarball of a real @pulumi package, from the folder that SDKLOG_CORPUS
// names. Without that variable it skips the test.
func Published(t testing.TB, name, version string) string {
	t.Helper()
	corpus := os.Getenv("SDKLOG_CORPUS")
	if corpus == "" {
		t.Skip("set SDKLOG_CORPUS to a folder of real tarballs, as .ci/run does")
	}
	path := filepath.Join(corpus, "@pulumi+"+name, strings.Join([]string{"pulumi", name, version}, "-")+".tgz")
	if _, err := os.Stat(path); err != nil {
		t.Fatal(err)
	}
	return path
}
