package site_test

import (
	"path"
	"strings"
	"testing"

	"sdklog/internal/output"
	"sdklog/internal/testkit/sitetest"
)

func TestPaths(t *testing.T) {
	b := whole(t)
	wanted := strings.Fields("index.html 404.html feed.xml sitemap.xml llms.txt change-rules.html guides/rolling-back.html img/flow.svg packages/toolbox/files/2.0.0.html")
	for name := range strings.FieldsSeq(`
		index.html index.md index.json feed.xml breaking.xml upgrade.html source.html
		releases/1.1.0.html releases/1.1.0.md releases/1.1.0.json releases/1.1.0-alpha.1.html releases/1.2.0.html files/1.1.0.html
		resources/shop.widget.html resources/shop.widget.md resources/shop.widget.xml resources/shop.relic.html resources/provider.html
		functions/shop.getwidget.html functions/shop.getwidget.md`) {
		wanted = append(wanted, shop+name)
	}
	for _, name := range wanted {
		if b.files[name] == "" {
			t.Errorf("there is no %s", name)
		}
	}

	var titles strings.Builder
	for name, doc := range b.documents() {
		if path.Dir(name) == shop+"resources" {
			titles.WriteString(doc.Elements("h1")[0].Text() + "\n")
		}
	}
	contains(t, "the list of titles", titles.String(), "net.Vpn resource", "net.VPN resource", "Con resource")
	for name := range b.files {
		// Pages hosts drop names that start with a dot or an underscore.
		hidden := strings.Contains("/"+name, "/.") || strings.Contains("/"+name, "/_")
		if err := output.CheckPath(name); err != nil || hidden || name != strings.ToLower(name) || strings.ContainsAny(name, " #%") {
			t.Errorf("%q is not a portable path: %v", name, err)
		}
	}
}

// A rebuild skips a file whose key it has seen, so a key that misses something leaves stale pages.
func TestAddingReleases(t *testing.T) {
	o := options(t, sitetest.Content)
	var before built
	for i, version := range sitetest.ShopVersions {
		now := build(t, o, sitetest.Load(t, sitetest.ShopVersions[:i+1]))
		documents := now.documents()
		for name, old := range before.documents() {
			if doc, kept := documents[name]; !kept || doc.Elements("h1")[0].Text() != old.Elements("h1")[0].Text() {
				t.Errorf("%s moves %s", version, name)
			}
		}
		for name, key := range before.keys {
			if key != "" && key == now.keys[name] && before.files[name] != now.files[name] {
				t.Errorf("%s changes %s but not its key", version, name)
			}
		}
		if untouched := shop + "resources/provider.html"; i > 0 && before.keys[untouched] != now.keys[untouched] {
			t.Errorf("%s renders %s again", version, untouched)
		}
		before = now
	}
}

func TestEditingContentChangesKeys(t *testing.T) {
	logs := sitetest.Load(t, sitetest.ShopVersions)
	edited := map[string]string{}
	for name, text := range sitetest.Content {
		edited[name] = text + "\n\nEdited."
	}
	before, now := build(t, options(t, sitetest.Content), logs), build(t, options(t, edited), logs)
	contains(t, "the release", now.files[shop+"releases/2.0.0.html"], "Edited.")
	for name, key := range before.keys {
		if key != "" && key == now.keys[name] && before.files[name] != now.files[name] {
			t.Errorf("%s changes but its key does not", name)
		}
	}
}
