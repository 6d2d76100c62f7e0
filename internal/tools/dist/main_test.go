package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"
	"time"
)

// describe takes the compiler's place, since five real builds take minutes.
func describe(t target, version string) ([]byte, error) { return fmt.Append(nil, t, version), nil }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("dist/" + name)
	check(t, err)
	return data
}

func TestRelease(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("README.md", []byte("Hello"), 0o600))
	check(t, os.WriteFile("CHANGELOG.md", []byte("Steps"), 0o600))
	check(t, release([]string{"v1.2.0"}, describe))

	sums := string(read(t, "sdklog-1.2.0-sha256sums.txt"))
	for _, system := range []string{"linux-amd64.tar.gz", "darwin-arm64.tar.gz", "windows-amd64.zip"} {
		name := "sdklog-1.2.0-" + system
		if line := fmt.Sprintf("%x  %s\n", sha256.Sum256(read(t, name)), name); !strings.Contains(sums, line) {
			t.Errorf("%q is not in:\n%s", line, sums)
		}
	}

	unzipped, err := gzip.NewReader(bytes.NewReader(read(t, "sdklog-1.2.0-linux-amd64.tar.gz")))
	check(t, err)
	first, err := tar.NewReader(unzipped).Next()
	check(t, err)
	if first.Name != "sdklog-1.2.0-linux-amd64/gen" || first.Mode != 0o755 || first.ModTime.Year() != 2000 {
		t.Errorf("the Linux archive starts with %+v", first)
	}
	windows, err := zip.OpenReader("dist/sdklog-1.2.0-windows-amd64.zip")
	check(t, err)
	defer windows.Close()
	for name, want := range map[string]string{"gen.exe": "{windows amd64}1.2.0", "README.md": "Hello", "CHANGELOG.md": "Steps"} {
		if got, err := fs.ReadFile(windows, "sdklog-1.2.0-windows-amd64/"+name); string(got) != want {
			t.Errorf("%s holds %q, %v", name, got, err)
		}
	}

	check(t, os.Chtimes("README.md", time.Time{}, time.Unix(1e9, 0)))
	check(t, os.Chmod("README.md", 0o666))
	check(t, release([]string{"1.2.0"}, describe))
	if again := string(read(t, "sdklog-1.2.0-sha256sums.txt")); again != sums {
		t.Errorf("a file's time or mode changed the archives:\n%s\n%s", sums, again)
	}
}

func TestVersionIsChecked(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, args := range [][]string{nil, {"1.2"}, {"../1.2.0"}, {"1.2.0 -X a=b"}} {
		if release(args, describe) == nil {
			t.Errorf("%q was accepted", args)
		}
	}
}
