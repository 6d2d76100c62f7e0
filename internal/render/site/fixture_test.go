package site_test

import (
	"bytes"
	"path"
	"strings"
	"testing"

	"sdklog/internal/app/content"
	"sdklog/internal/changelog"
	"sdklog/internal/output"
	"sdklog/internal/render/site"
	"sdklog/internal/testkit/sitetest"
)

const (
	baseURL = "https://example.com/changes/"
	shop    = "packages/@acme/shop/"
	unruly  = "packages/@acme/unruly/"
)

// A built site is the text and the key of each file, by path.
type built struct{ files, keys map[string]string }

func options(t *testing.T, ownerFiles map[string]string) site.Options {
	t.Helper()
	dir := t.TempDir()
	check(t, sitetest.WriteFiles(dir, ownerFiles))
	owned, err := content.Load(dir)
	check(t, err)
	return site.Options{Title: "Acme", BaseURL: baseURL, Packages: sitetest.Names, Content: owned}
}

func render(o site.Options, logs []*changelog.Package) (built, error) {
	b := built{map[string]string{}, map[string]string{}}
	s, err := site.New(o)
	if err != nil {
		return b, err
	}
	var files []output.File
	for _, log := range logs {
		for batch := range s.Package(log) {
			files = append(files, batch...)
		}
	}
	for _, f := range append(files, s.Finish()...) {
		var out bytes.Buffer
		if err := f.Render(&out); err != nil {
			return b, err
		}
		b.files[f.Path] = out.String()
		b.keys[f.Path] = f.Key
	}
	return b, nil
}

func build(t *testing.T, o site.Options, logs []*changelog.Package) built {
	t.Helper()
	b, err := render(o, logs)
	check(t, err)
	return b
}

// whole builds the fixture with every version and the owner's content.
func whole(t *testing.T) built {
	t.Helper()
	return build(t, options(t, sitetest.Content), sitetest.Load(t, sitetest.ShopVersions))
}

// documents parses every page, HTML or Markdown.
func (b built) documents() map[string]sitetest.Document {
	documents := map[string]sitetest.Document{}
	for name, text := range b.files {
		switch path.Ext(name) {
		case ".html":
			documents[name] = sitetest.HTML(text)
		case ".md", ".txt":
			documents[name] = sitetest.Markdown(text)
		}
	}
	return documents
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contains(t *testing.T, name, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%s lacks %q:\n%s", name, want, text)
		}
	}
}
