package site_test

import (
	"encoding/xml"
	"maps"
	"net/url"
	"path"
	"slices"
	"testing"
	"time"

	"sdklog/internal/testkit/sitetest"
)

// atomItem is what Atom requires of both a feed and an entry.
type atomItem struct {
	ID      string    `xml:"id"`
	Title   string    `xml:"title"`
	Updated time.Time `xml:"updated"`
	Links   []struct {
		Rel string `xml:"rel,attr"`
	} `xml:"link"`
	Content string `xml:"content"`
}

type atom struct {
	XMLName xml.Name `xml:"http://www.w3.org/2005/Atom feed"`
	atomItem
	Author  string     `xml:"author>name"`
	Entries []atomItem `xml:"entry"`
}

func (b built) feeds(t *testing.T) map[string]atom {
	t.Helper()
	feeds := map[string]atom{}
	for name, text := range b.files {
		if path.Ext(name) == ".xml" && name != "sitemap.xml" {
			var f atom
			if err := xml.Unmarshal([]byte(text), &f); err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			feeds[name] = f
		}
	}
	return feeds
}

func TestFeedsAreAtom(t *testing.T) {
	feeds := whole(t).feeds(t)
	for name, f := range feeds {
		if f.Author == "" || len(f.Links) == 0 || f.Links[0].Rel != "self" {
			t.Errorf("%s lacks an author or a link to itself", name)
		}
		seen := map[string]bool{}
		for _, item := range append(f.Entries, f.atomItem) {
			id, err := url.Parse(item.ID)
			if err != nil || !id.IsAbs() || seen[item.ID] || item.Title == "" || item.Links == nil || item.Updated.IsZero() || item.Updated.After(f.Updated) {
				t.Errorf("%s has a bad item: %+v", name, item)
			}
			seen[item.ID] = true
		}
	}
	for name, want := range map[string][]string{
		"feed.xml":                  {"@acme/shop 2.1.0", "@acme/shop 2.0.0", "@acme/shop 1.3.0", "@acme/shop 1.2.1", "@acme/shop 1.1.0", "@acme/shop 1.0.0"},
		"breaking.xml":              {"@acme/shop 2.0.0"},
		"resources/shop.widget.xml": {"shop.Widget in 2.1.0", "shop.Widget in 2.0.0", "shop.Widget in 1.3.0", "shop.Widget in 1.1.0"},
	} {
		var titles []string
		for _, e := range feeds[shop+name].Entries {
			titles = append(titles, e.Title)
		}
		if !slices.Equal(titles, want) {
			t.Errorf("%s has %q, want %q", name, titles, want)
		}
	}
}

func TestFeedIDsSurviveAMoveAndNewReleases(t *testing.T) {
	moved := options(t, nil)
	moved.BaseURL = "https://example.org/"
	ids := func(b built) map[string]string {
		ids := map[string]string{}
		for name, f := range b.feeds(t) {
			for _, item := range append(f.Entries, f.atomItem) {
				ids[name+": "+item.Title] = item.ID
			}
		}
		delete(ids, "feed.xml: Acme")
		return ids
	}
	early, late := ids(build(t, moved, sitetest.Load(t, sitetest.ShopVersions[:3]))), ids(whole(t))
	for _, item := range slices.Sorted(maps.Keys(early)) {
		if early[item] != late[item] {
			t.Errorf("%s had the id %q, and now has %q", item, early[item], late[item])
		}
	}
}

func TestASitesFeedIDIsItsOwnAndOutlastsItsTitle(t *testing.T) {
	id := func(title, base string) string {
		o := options(t, nil)
		o.Title, o.BaseURL = title, base
		return build(t, o, nil).feeds(t)["feed.xml"].ID
	}
	if id("One", baseURL) != id("Two", baseURL) || id("One", baseURL) == id("One", "https://example.org/") {
		t.Error("the id follows the title, or does not follow the address")
	}
}

func TestAnEmptyFeedIsDatedByTheFirstRelease(t *testing.T) {
	logs := sitetest.Load(t, sitetest.ShopVersions[:3])
	feeds := build(t, options(t, nil), logs).feeds(t)
	for _, name := range []string{"breaking.xml", "resources/net.gateway.xml"} {
		f := feeds[shop+name]
		if f.Entries != nil || !f.Updated.Equal(logs[0].First().Published) {
			t.Errorf("%s has %d entries and the date %v", name, len(f.Entries), f.Updated)
		}
	}
}

func TestAFeedCarriesTheCautions(t *testing.T) {
	contains(t, "the feed", whole(t).feeds(t)[unruly+"feed.xml"].Entries[0].Content, "Deprecated on the registry", "Could not be read")
}
