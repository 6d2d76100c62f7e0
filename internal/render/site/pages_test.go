package site_test

import (
	"maps"
	"regexp"
	"strings"
	"testing"

	"sdklog/internal/testkit/sitetest"
)

// hashes matches the names of assets and chunks, which follow every edit to a script.
var hashes = regexp.MustCompile(`(assets/\w+-|data-chunk=")[\w ]+`)

func TestGolden(t *testing.T) {
	b := whole(t)
	golden := map[string]string{"llms.txt": b.files["llms.txt"], "toolbox-2.0.0.md": b.files["packages/toolbox/releases/2.0.0.md"]}
	for name := range strings.FieldsSeq(`
		index.md breaking.xml releases/1.1.0.html releases/1.2.0.md releases/2.0.0.md files/1.1.0.html
		resources/shop.widget.html resources/shop.widget.md resources/shop.gizmo.md resources/net.gateway.md`) {
		golden[strings.ReplaceAll(name, "/", "-")] = hashes.ReplaceAllString(b.files[shop+name], "${1}HASH")
	}
	sitetest.Golden(t, golden)
}

func TestEqualInputGivesEqualBytes(t *testing.T) {
	if !maps.Equal(whole(t).files, whole(t).files) {
		t.Error("two builds differ")
	}
}

func TestWhatPagesSay(t *testing.T) {
	documents := whole(t).documents()
	for name, wanted := range map[string][]string{
		"index.html":                        {"Acme changes", "Guides", "toolbox"},
		"packages/toolbox/index.html":       {"No type declarations were found"},
		shop + "index.html":                 {"They come monthly.", "gap: ", "prereleases only"},
		shop + "releases/1.0.0.html":        {"This is the baseline", "Widget"},
		shop + "releases/1.2.1.html":        {"Compared with 1.1.0"},
		shop + "releases/2.0.0.html":        {"Upgrade notes", "Input<number>", "in 42 resources", "2.0.0-beta.1"},
		shop + "resources/shop.relic.html":  {"Removed in 2.0.0."},
		shop + "resources/shop.gadget.html": {"Its successor is shop.Gizmo."},
		shop + "resources/shop.gizmo.html":  {"It takes the place of shop.Gadget (removed)."},
		shop + "resources/shop.widget.html": {"1 release changed only its docs", "since 1.1.0"},
		shop + "resources/net.gateway.html": {"Method restart"},
	} {
		contains(t, name, documents[name].Text(), wanted...)
	}
}

func TestOnlyLongReleasesHaveAnOutline(t *testing.T) {
	b := whole(t)
	for version, want := range map[string]bool{"1.1.0": false, "1.3.0": true} {
		if got := strings.Contains(b.files[shop+"releases/"+version+".html"], `class="outline"`); got != want {
			t.Errorf("%s has an outline: %t", version, got)
		}
	}
}

func TestOwnersPagesMayNotShareAPath(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"change-rules.md would be written to change-rules.html": {"change-rules.md": "Mine."},
		"a-b.md would be written to a-b.html, as is a b.md":     {"a b.md": "One.", "a-b.md": "Two."},
	} {
		if _, err := render(options(t, files), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
