package site_test

import (
	"bytes"
	"encoding/json"
	"path"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"sdklog/internal/app/content"
	"sdklog/internal/render/site"
	"sdklog/internal/testkit/sitetest"
)

func TestStrangersTextStaysText(t *testing.T) {
	b := whole(t)
	documents := b.documents()
	for name, f := range b.feeds(t) {
		for _, e := range f.Entries {
			documents[name+" "+e.ID] = sitetest.HTML(e.Content)
		}
	}
	for name, doc := range documents {
		if active := doc.Active(); active != nil {
			t.Errorf("%s has %q", name, active)
		}
	}
	for name, text := range b.files {
		if control := sitetest.Controls.FindString(text); control != "" || !utf8.ValidString(text) {
			t.Errorf("%s is not plain UTF-8: %q", name, control)
		}
		if path.Ext(name) == ".json" && !json.Valid([]byte(text)) {
			t.Errorf("%s is not JSON", name)
		}
	}

	// Escaping must not lose it either. Each count is of the places where the page shows it.
	for stem, count := range map[string]int{
		unruly + "index":                  2, // the description, and a version
		unruly + "releases/1.1.0+build.5": 7,
		unruly + "resources/odd.thing":    6,
		"packages/toolbox/index":          1, // the owner's
	} {
		for _, name := range []string{stem + ".html", stem + ".md"} {
			if got := strings.Count(documents[name].Text(), sitetest.Markup); got < count {
				t.Errorf("%s shows the markup %d times, want at least %d:\n%s", name, got, count, b.files[name])
			}
		}
	}
	if paths := diffsOn(documents[unruly+"files/1.1.0+build.5.html"]); !slices.Contains(paths, sitetest.UnrulyFile) {
		t.Errorf("the changed files are %q", paths)
	}
}

func TestDeprecationMessagesShowTheirCode(t *testing.T) {
	documents := whole(t).documents()
	notices := 0
	for _, p := range documents[unruly+"resources/odd.thing.html"].Elements("p") {
		isNotice := len(p.Attr) > 0 && p.Attr[0].Val == "notice"
		if isNotice || strings.HasPrefix(p.Text(), "Deprecated.") {
			notices++
			if p.Elements("code") == nil {
				t.Errorf("there is no code in %q", p.Text())
			}
		}
	}
	if notices == 0 {
		t.Error("the page has no message")
	}
	if strings.Contains(documents[unruly+"resources/odd.thing.md"].Text(), "`<iframe>`") {
		t.Error("the Markdown shows the backticks around a piece of code")
	}
}

func TestSelfContainedPageStaysText(t *testing.T) {
	s, err := site.New(site.Options{Content: &content.Content{}})
	check(t, err)
	var out bytes.Buffer
	check(t, s.Diff(&out, sitetest.Load(t, sitetest.ShopVersions[:1])[1].Latest(), nil))
	doc := sitetest.HTML(out.String())
	if active := doc.Active(); !slices.Equal(active, []string{"<script>"}) {
		t.Errorf("the page has %q, want only its own script", active)
	}
	if control := sitetest.Controls.FindString(out.String()); control != "" {
		t.Errorf("the page has %q", control)
	}
	contains(t, "the page", doc.Text(), sitetest.Markup)
}
