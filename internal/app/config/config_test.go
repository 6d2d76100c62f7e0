package config

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/Masterminds/semver/v3"

	"sdklog/internal/history"
)

func load(t *testing.T, text string) (*Site, error) {
	if err := os.WriteFile("site.toml", []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load("site.toml")
}

const full = `base_url = "https://changes.example.com/sub"

[[package]]
name = "@acme/widgets"
versions = ">=3.0.0"
prereleases = false
exclude = ["v3.7.1"]
tarballs = "../dist"
sources = "all"

[[package]]
name = "gadgets"
notes = "../NEWS.md"
`

func TestLoad(t *testing.T) {
	t.Chdir(t.TempDir())
	want := &Site{Title: "Provider changelogs", BaseURL: "https://changes.example.com/sub/", Dir: ".", Packages: []Package{
		{Spec: history.Spec{Name: "@acme/widgets", Exclude: []string{"3.7.1"}, Browse: "all"}, Line: 4, Tarballs: filepath.Join("..", "dist")},
		{Spec: history.Spec{Name: "gadgets", Prereleases: true, MaxPrereleases: 50, Browse: "latest"}, Line: 12, Notes: filepath.Join("..", "NEWS.md")},
	}}
	for _, text := range []string{full, "\ufeff" + strings.ReplaceAll(full, "\n", "\r\n")} {
		site, err := load(t, text)
		if err != nil {
			t.Fatal(err)
		}
		if c := site.Packages[0].Versions; !c.Check(semver.MustParse("3.1.0-alpha.1")) || c.Check(semver.MustParse("2.0.0")) {
			t.Errorf("the range is %v", c)
		}
		site.Packages[0].Versions = nil
		if !reflect.DeepEqual(site, want) {
			t.Errorf("got %+v", site)
		}
	}
}

func TestMistakes(t *testing.T) {
	t.Chdir(t.TempDir())
	const a = "[[package]]\nname = 'a'\n"
	for text, want := range map[string]string{
		"":                           "1: no packages",
		"\ntitel = 'x'\n" + a:        `2: unknown key "titel"; did you mean "title"?`,
		"\n[[packages]]\nname = 'a'": `2: unknown key "packages"; did you mean "package"?`,
		"\n[package]\nname = 'a'":    "2: package must be tables that each start with [[package]]",
		"package = ['a']":            "1: package must be tables",
		"package = [\n{name = 'a'},\n{nme = 'b'}]": `3: unknown key "nme"; did you mean "name"?`,
		"base_url = 'example.com'\n" + a:           "1: base_url: the base URL must be a whole address",
		"registry = 'ftp://u:hunter2@host'\n" + a:  "1: registry: the registry's address must be",
		"registry = 'http://u:hunter2@host\n" + a:  "1: not valid TOML",
		a + "name = 'b'":                           "3: not valid TOML",
		a + "title = 'x'":                          `3: unknown key "title"; it belongs above`,
		a + "colour = 1":                           `3: unknown key "colour"; the keys here are name, versions`,
		a + "prereleases = 'no'":                   "3: prereleases must be true or false",
		a + "versions = 3":                         "3: versions must be a string",
		a + "versions = 'newest'":                  `3: versions: "newest" is not a range`,
		a + "exclude = [\n'1.0.0',\n'1.x']":        `5: exclude: "1.x" is not one exact version`,
		a + "exclude = [true, [1]]":                "3: exclude must be a list of strings",
		a + "sources = 'some'":                     `3: sources: "some" is not`,
		a + "tarballs = ''":                        "3: tarballs is empty",
		a + "[[package]]\n":                        "3: this package has no name",
		a + "[[package]]\nname = 'A'":              "4: name: a is already listed on line 2",
		a + "[[package]]\nname = '../b'":           `4: name: "../b" is not a package name`,
		"x = 1\n" + a + "sources = 1":              "1: unknown key \"x\"; the keys here are title, base_url, registry, publish_private, package\nsite.toml:4: sources must",
	} {
		_, err := load(t, text)
		if err == nil || !strings.HasPrefix(err.Error(), "site.toml:"+want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestMissingFile(t *testing.T) {
	_, err := Load(filepath.Join(t.TempDir(), "site.toml"))
	if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "gen init") {
		t.Errorf("got %v", err)
	}
}

func TestForPackages(t *testing.T) {
	site, err := ForPackages([]string{"@acme/widgets"})
	want := []Package{{Spec: history.Spec{Name: "@acme/widgets", Prereleases: true, MaxPrereleases: 50, Browse: "latest"}}}
	if err != nil || !reflect.DeepEqual(site.Packages, want) {
		t.Errorf("got %+v, %v", site, err)
	}
	for _, names := range [][]string{nil, {"a", "a"}, {"a@1"}} {
		if _, err := ForPackages(names); err == nil {
			t.Errorf("%q is accepted", names)
		}
	}
}

func TestBaseURL(t *testing.T) {
	for raw, want := range map[string]string{
		"http://example.com": "http://example.com/", "https://example.com/a b/": "https://example.com/a%20b/",
		"/sub": "", "javascript:x": "", "https://u:p@example.com": "", "https://example.com/?": "", "https://example.com/#x": "",
	} {
		if got, err := BaseURL(raw); got != want || (err == nil) != (want != "") {
			t.Errorf("BaseURL(%q) = %q, %v", raw, got, err)
		}
	}
}
