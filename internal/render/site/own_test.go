package site_test

import (
	"fmt"
	"strings"
	"testing"

	"sdklog/internal/testkit/sitetest"
)

func TestAPageDoesNotGrowWithTheNumberOfPages(t *testing.T) {
	withPages := func(count int) built {
		pages := map[string]string{"all-pages.md": "Mine"}
		for i := range count {
			pages[fmt.Sprintf("guides/%04d.md", i)] = "Text"
		}
		return build(t, options(t, pages), nil)
	}
	few, many := withPages(20), withPages(500)
	if few.files["guides/0001.html"] != many.files["guides/0001.html"] {
		t.Errorf("among 500 pages, one is:\n%s", many.files["guides/0001.html"])
	}
	links := sitetest.HTML(many.files["index.html"]).Elements("nav")[0].Values("href")
	list := many.files[links[len(links)-2]]
	if !strings.Contains(list, `href="guides/0499.html"`) || !strings.Contains(many.files["all-pages.html"], "Mine") {
		t.Errorf("the navigation %q leads to no list of all pages", links)
	}
}

func TestNamesInAnyScriptGetReadablePaths(t *testing.T) {
	b := build(t, options(t, map[string]string{"Uber.md": "Plain", "Über.md": "Accent", "Обзор/概要.md": "[](../U\u0308ber.md)"}), nil)
	contains(t, "the plain name", b.files["uber.html"], "Plain")
	contains(t, "the name that would have the same path", b.files["obzor/gai-yao.html"], `<a href="../-ber~`)
}
