package report_test

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"sdklog/internal/app/content"
	"sdklog/internal/changelog"
	"sdklog/internal/render/site"
	"sdklog/internal/rules"
	"sdklog/internal/testkit/sitetest"
)

// readable returns what a reader sees of a release in each format but JSON.
func readable(t *testing.T, r *changelog.Release) map[string]string {
	t.Helper()
	var page bytes.Buffer
	s, err := site.New(site.Options{Content: &content.Content{}})
	if err == nil {
		err = s.Diff(&page, r, nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	texts := reports(t, r)
	return map[string]string{".txt": texts[".txt"], ".md": sitetest.Markdown(texts[".md"]).Text(), ".html": sitetest.HTML(page.String()).Text()}
}

func says(t *testing.T, texts map[string]string, want bool, phrases ...string) {
	t.Helper()
	for ext, text := range texts {
		for _, phrase := range phrases {
			if strings.Contains(text, phrase) != want {
				t.Errorf("%s should say %q: %t\n%.3000s", ext, phrase, want, text)
			}
		}
	}
}

// narrow keeps the entries of one resource.
func narrow(r *changelog.Release, name string) {
	others := slices.DeleteFunc(slices.Clone(r.Entries), func(e changelog.Entry) bool { return e.Name == name })
	r.Scope = &changelog.Scope{Names: []string{name}, Noun: "resource", Elsewhere: changelog.Count(others), FilesElsewhere: 7}
	r.SetEntries(slices.DeleteFunc(r.Entries, func(e changelog.Entry) bool { return e.Name != name }))
}

type reviewJSON struct {
	Selection, Cautions, ToAccept []string
	Elsewhere                     map[string]int
	Changes                       []struct {
		Name, Severity string
		Accepted       bool
	}
}

func decode(t *testing.T, r *changelog.Release) (doc reviewJSON) {
	t.Helper()
	if err := json.Unmarshal([]byte(reports(t, r)[".json"]), &doc); err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestANarrowedReportNamesItsSelectionAndCountsTheRest(t *testing.T) {
	r := releases(t)[sitetest.Shop+" 2.0.0"]
	narrow(r, "depot.Crate09")
	r.Warnings = []string{"These are different packages."}
	says(t, readable(t, r), true, "No breaking changes in your 1 resource; 7 elsewhere. 1 compatible change.",
		"Selected: depot.Crate09. Elsewhere: 7 breaking changes,", "; 7 elsewhere.", r.Warnings[0])
	doc := decode(t, r)
	if !slices.Equal(doc.Selection, r.Scope.Names) || !slices.Equal(doc.Cautions, r.Warnings) || doc.Elsewhere["breaking"] != 7 || len(doc.Changes) != 2 {
		t.Errorf("want the selection, the caution, the rest, and an input and an output: %+v", doc)
	}
}

func TestAnEmptySelectionIsNoAllClear(t *testing.T) {
	r := releases(t)[sitetest.Shop+" 2.0.0"]
	narrow(r, "nothing")
	r.Scope.Names = nil
	says(t, readable(t, r), true, "Nothing matches the selection; 7 breaking changes elsewhere.")
}

func TestAcceptedEntriesAreMarked(t *testing.T) {
	r := releases(t)[sitetest.Shop+" 2.0.0"]
	narrow(r, "shop.Gadget")
	r.Entries[0].Accepted = true
	r.ToAccept = []string{"shop.Relic removed"}
	says(t, readable(t, r), true, "1 breaking change (1 accepted) in your 1 resource; 6 elsewhere.", "(with an alias) (accepted)", r.ToAccept[0])
	doc := decode(t, r)
	if len(doc.Changes) != 2 || !doc.Changes[0].Accepted || doc.Changes[1].Name != "shop.Gizmo" || !slices.Equal(doc.ToAccept, r.ToAccept) {
		t.Errorf("want both halves of the rename, accepted, and the line to paste: %+v", doc)
	}
}

func TestAnAcceptedEntryIsNotFoldedWithOthers(t *testing.T) {
	r := releases(t)[sitetest.Shop+" 2.0.0"]
	r.Entries[slices.IndexFunc(r.Entries, func(e changelog.Entry) bool { return e.Path == "region" })].Accepted = true
	says(t, readable(t, r), true, "in 41 resources", "(input and output) (accepted)")
}

func TestWhatWasNotReadIsNoAllClear(t *testing.T) {
	says(t, readable(t, releases(t)[sitetest.Unruly+" 1.1.0+build.5"]), true, "No breaking changes in what could be read of")
}

func TestLessSeriousEntriesAreOnlyCounted(t *testing.T) {
	r := releases(t)[sitetest.Shop+" 2.0.0"]
	r.Least = new(rules.Breaking)
	says(t, readable(t, r), true, "legacyCode", "4 warnings")
	says(t, readable(t, r), false, "Use a larger one.", "in 42 resources")
	for _, c := range decode(t, r).Changes {
		if c.Severity != "breaking" {
			t.Errorf("the JSON lists %+v", c)
		}
	}
}

func TestALongCompatibleSectionIsFoldedUnlessAskedFor(t *testing.T) {
	r := releases(t)[sitetest.Shop+" 1.3.0"]
	texts := readable(t, r)
	delete(texts, ".html")
	says(t, texts, true, "New resources (43): depot.Crate00, depot.Crate01", "1 change to shop.Widget", "--severity compatible lists them in full.")
	says(t, texts, false, "trial")
	r.Least = new(rules.Compatible)
	says(t, readable(t, r), true, "depot.Crate01 added", "trial added")
}
