package content

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

type files = map[string]string

// write makes a new working folder that holds the files below dir.
func write(t *testing.T, dir string, texts files) {
	t.Chdir(t.TempDir())
	folder := fstest.MapFS{}
	for name, text := range texts {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(dir, folder); err != nil {
		t.Fatal(err)
	}
}

func load(t *testing.T, dir string, skip ...string) *Content {
	t.Helper()
	c, err := Load(dir, skip...)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func wantPublished(t *testing.T, c *Content, want ...string) {
	t.Helper()
	got := slices.Collect(maps.Keys(c.Files()))
	for _, page := range c.All() {
		got = append(got, page.File)
	}
	slices.Sort(got)
	if !slices.Equal(got, want) {
		t.Errorf("published %q, want %q", got, want)
	}
}

func TestTitles(t *testing.T) {
	for text, want := range map[string][2]string{
		"# Hello\nBody":                            {"Hello", "Body"},
		"\r\n# Hello\rBody":                        {"Hello", "Body"},
		"#\u00a0Hello":                             {"Hello", ""},
		" #\tHello ## ":                            {"Hello", ""},
		"# Using C# and `gen`":                     {"Using C# and gen", ""},
		"Hello\n=====\nBody":                       {"Hello", "Body"},
		"<!-- a -->\n# Hello <!-- b -->\nBody":     {"Hello", "Body"},
		"---\r\ntitle: 'A: b'\r\nx: 1\r\n---\r\nC": {"A: b", "C"},
		"---\ntitle: A\n---\n\n# Hello\nBody":      {"Hello", "Body"},
		"---\nlast édit:\n  - 1\n---\nBody":        {"About", "Body"},
		"---\n---\nBody":                           {"About", "Body"},
		"---\ntitle: A: b\n---\nBody":              {"About", "Body"},
		"---\nA rule.\n---\n":                      {"About", "---\nA rule.\n---\n"},
		"## Hello":                                 {"About", "## Hello"},
		"#hashtag":                                 {"About", "#hashtag"},
		"Body\n# Hello":                            {"About", "Body\n# Hello"},
	} {
		write(t, "content", files{"About.md": text})
		page := load(t, "content").Page("about.md")
		if got := [2]string{page.Title(), page.Body}; got != want {
			t.Errorf("%q has the title and body %q, want %q", text, got, want)
		}
	}
}

func TestANoteKeepsItsHeading(t *testing.T) {
	write(t, "content", files{"packages/a/v1.0.0.md": "# Back up first\nBody", "packages/a/index.md": "# A\nBody"})
	c := load(t, "content")
	if note, intro := c.Notes("a")[0].Body, c.Intro("a").Body; note != "# Back up first\nBody" || intro != "Body" {
		t.Errorf("got %q and %q", note, intro)
	}
}

func TestOnlyLinkedFilesArePublished(t *testing.T) {
	write(t, "content", files{
		"a.md":  "![](A.png) [](d/b%20c.pdf?raw=true) [](site.toml) [](.env) [](out/e.md) [](../secret.txt) <!-- [](f.txt) --> <img src=cafe\u0301.png>",
		"a.PNG": "", "d/b c.pdf": "", "caf\u00e9.png": "", "f.txt": "", "site.toml": "", ".env": "", ".b.md": "", ".c/c.md": "", "node_modules/d.md": "", "out/e.md": "",
		"packages/a/9.0.0.md": "![](early.png)", "packages/a/early.png": "",
	})
	c := load(t, "content", "content/out")
	c.KeepTo(map[string][]string{"a": {"1.0.0"}})
	wantPublished(t, c, "a.PNG", "a.md", "caf\u00e9.png", "d/b c.pdf")
}

func TestSymbolicLinksStayInside(t *testing.T) {
	write(t, ".", files{"secret.md": "", "secret.png": "", "content/.env": "", "content/site.toml": "", "content/a.md": "![](out.png) [](env.txt) [](settings.txt) [](up/secret.png)"})
	for name, target := range map[string]string{
		"in.md": "a.md", "out.md": "../secret.md", "out.png": "../secret.png", "env.txt": ".env", "settings.txt": "site.toml", "up": "..", "dead.md": "none.md",
	} {
		if err := os.Symlink(target, filepath.Join("content", name)); err != nil {
			t.Skip(err)
		}
	}
	c := load(t, "content")
	wantPublished(t, c, "a.md", "in.md")
	if len(c.Warnings) != 4 {
		t.Errorf("got %q", c.Warnings)
	}
}

func TestAProjectsRootPublishesOnlyWhatIsLinked(t *testing.T) {
	project := files{
		"index.md": "[](docs/)", "docs/README.md": "[](b.md)", "docs/b.md": "", "packages/a/1.0.0.md": "",
		"NOTES.md": "", "vendor/x/README.md": "", "packages/a/README.md": "",
	}
	want := []string{"docs/README.md", "docs/b.md", "index.md", "packages/a/1.0.0.md"}
	write(t, ".", project)
	wantPublished(t, load(t, "."), want...)

	project[".git/HEAD"] = ""
	write(t, "elsewhere", project)
	c := load(t, "elsewhere")
	wantPublished(t, c, want...)
	if len(c.Warnings) != 1 || !strings.Contains(c.Warnings[0], "vendor/x/README.md") {
		t.Errorf("got %q", c.Warnings)
	}
}

func TestSizeLimits(t *testing.T) {
	for name, limit := range map[string]int{"big.md": maxPage, "big.png": maxImage, "big.pdf": maxFile} {
		write(t, "content", files{"a.md": "[](" + name + ")", name: strings.Repeat("x", limit)})
		load(t, "content")
		write(t, "content", files{"a.md": "[](" + name + ")", name: strings.Repeat("x", limit+1)})
		if _, err := Load("content"); err == nil || !strings.Contains(err.Error(), name+": it is over the limit") {
			t.Errorf("%s: %v", name, err)
		}
	}
}
