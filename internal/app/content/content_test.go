package content

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

func load(t *testing.T, files map[string]string, skip ...string) (*Content, error) {
	t.Chdir(t.TempDir())
	folder := fstest.MapFS{}
	for name, text := range files {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(".", folder); err != nil {
		t.Fatal(err)
	}
	return Load(".", skip...)
}

func TestTitles(t *testing.T) {
	for text, want := range map[string]string{
		"# Hello\nBody":     "Hello",
		"\r\n# Hello\rBody": "Hello",
		"#\u00a0Hello":      "Hello",
		" #\tHello ## ":     "Hello",
		"# Using C#":        "Using C#",
		"## Hello":          "About",
		"#hashtag":          "About",
		"Body\n# Hello":     "About",
	} {
		c, err := load(t, map[string]string{"About.md": text})
		if err != nil {
			t.Fatal(err)
		}
		if got := c.Page("about.md").Title(); got != want {
			t.Errorf("%q has the title %q, want %q", text, got, want)
		}
	}
}

func TestWhatIsLeftOut(t *testing.T) {
	c, err := load(t, map[string]string{"a.md": "", "a.PNG": "", "a.txt": "", ".b.md": "", ".git/c.md": "", "node_modules/d.md": "", "out/e.md": ""}, "out")
	if err != nil || len(c.All()) != 1 || len(c.Images) != 1 {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestSizeLimits(t *testing.T) {
	for name, limit := range map[string]int{"big.md": MaxPage, "big.png": MaxImage} {
		if _, err := load(t, map[string]string{name: strings.Repeat("x", limit)}); err != nil {
			t.Error(err)
		}
		if _, err := load(t, map[string]string{name: strings.Repeat("x", limit+1)}); err == nil || !strings.HasPrefix(err.Error(), name+": it is over the limit") {
			t.Errorf("%s: %v", name, err)
		}
	}
}
