package starter

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"sdklog/internal/app/config"
)

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestCommentedExamplesAreValidSettings(t *testing.T) {
	dir := t.TempDir()
	if _, err := Write(dir, nil); err != nil {
		t.Fatal(err)
	}
	uncommented := regexp.MustCompile(`(?m)^# (\[\[|\w+ = )`).ReplaceAllString(read(t, dir, Settings), "$1")
	if err := os.WriteFile(filepath.Join(dir, Settings), []byte(uncommented), 0o666); err != nil {
		t.Fatal(err)
	}
	site, err := config.Load(filepath.Join(dir, Settings))
	if err != nil || site.BaseURL == "" || len(site.Packages) != 1 || site.Packages[0].Tarballs == "" {
		t.Errorf("got %+v, %v from:\n%s", site, err, uncommented)
	}
}

// This repository's own files may differ from the starter's only in how they get gen.

func TestOwnWorkflowMatches(t *testing.T) {
	getsGen := regexp.MustCompile(`(?m)^(#   SDKLOG_ARCHIVE_URL .*\n| {6}- name: Install .*\n( {8}.*\n)+)`)
	own := getsGen.ReplaceAllString(read(t, "../../../.github/workflows/rebuild.yml"), "")
	if want := getsGen.ReplaceAllString(workflow, ""); own != want {
		t.Errorf("apart from its Install steps, .github/workflows/rebuild.yml should be:\n%s", want)
	}
}

func TestOwnNetlifyFileMatches(t *testing.T) {
	shared := func(text string) (file map[string]any) {
		if err := toml.Unmarshal([]byte(text), &file); err != nil {
			t.Fatal(err)
		}
		build := file["build"].(map[string]any)
		_, rest, found := strings.Cut(build["command"].(string), "\n\n")
		if !found {
			t.Fatal("no blank line follows the part of the command that gets gen")
		}
		build["command"] = rest
		delete(build, "environment")
		return file
	}
	if own, want := shared(read(t, "../../../netlify.toml")), shared(netlify); !reflect.DeepEqual(own, want) {
		t.Errorf("netlify.toml has\n%v\nand the starter\n%v", own, want)
	}
}
