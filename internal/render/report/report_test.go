package report_test

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"sdklog/internal/changelog"
	"sdklog/internal/render/markup"
	"sdklog/internal/render/report"
	"sdklog/internal/rules"
	"sdklog/internal/testkit/sitetest"
)

// releases returns every release of the fixture, by package and version.
func releases(t *testing.T) map[string]*changelog.Release {
	all := map[string]*changelog.Release{}
	for _, log := range sitetest.Load(t, sitetest.ShopVersions) {
		for _, r := range log.Releases {
			all[r.Package+" "+r.Version] = r
		}
	}
	return all
}

var markdown = report.Markdown{Docs: &markup.Docs{}}

// reports returns a release in each format, by extension.
func reports(t *testing.T, r *changelog.Release) map[string]string {
	t.Helper()
	var text, compact, indented bytes.Buffer
	report.Text(&text, r)
	comment, err := markdown.Comment(r, 0)
	if err == nil {
		err = report.JSON(&compact, r)
	}
	if err == nil {
		err = json.Indent(&indented, compact.Bytes(), "", " ")
	}
	if err != nil {
		t.Fatal(err)
	}
	return map[string]string{".txt": text.String(), ".md": comment, ".json": indented.String()}
}

func TestGolden(t *testing.T) {
	all := releases(t)
	golden := map[string]string{}
	for version, formats := range map[string]string{"1.0.0": ".json", "1.1.0": ".json", "1.2.0": ".json", "1.2.1": ".txt .md", "2.0.0": ".txt .md"} {
		for ext := range strings.FieldsSeq(formats) {
			golden[version+ext] = reports(t, all[sitetest.Shop+" "+version])[ext]
		}
	}
	cut, err := markdown.Comment(all[sitetest.Shop+" 2.0.0"], 500)
	if err != nil {
		t.Fatal(err)
	}
	golden["2.0.0-cut.md"] = cut
	sitetest.Golden(t, golden)
}

func TestRenameInJSON(t *testing.T) {
	type change struct {
		Name, Change, Successor, Evidence, Path string
		Changes                                 []change
	}
	var doc struct{ Changes []change }
	if err := json.Unmarshal([]byte(reports(t, releases(t)[sitetest.Shop+" 2.0.0"])[".json"]), &doc); err != nil {
		t.Fatal(err)
	}
	removed := slices.ContainsFunc(doc.Changes, func(c change) bool {
		return c.Name == "shop.Gadget" && c.Change == "removed" && c.Successor == "shop.Gizmo" && c.Evidence == "alias" && c.Changes[0].Path == "plug"
	})
	added := slices.ContainsFunc(doc.Changes, func(c change) bool { return c.Name == "shop.Gizmo" && c.Change == "added" })
	if !removed || !added {
		t.Errorf("want a removal with its successor, and an addition: %+v", doc.Changes)
	}
}

func TestStrangersTextStaysText(t *testing.T) {
	texts := reports(t, releases(t)[sitetest.Unruly+" 1.1.0+build.5"])
	for ext, text := range texts {
		if control := sitetest.Controls.FindString(text); control != "" {
			t.Errorf("%s has %q", ext, control)
		}
	}
	doc := sitetest.Markdown(texts[".md"])
	if active := doc.Active(); active != nil || doc.Elements("table") != nil {
		t.Errorf("the Markdown has a table or %q:\n%s", active, texts[".md"])
	}
	for _, text := range []string{texts[".txt"], doc.Text()} {
		if !strings.Contains(text, sitetest.Markup) {
			t.Errorf("the markup is lost:\n%s", text)
		}
	}
	var data struct{ Files []struct{ Path string } }
	if err := json.Unmarshal([]byte(texts[".json"]), &data); err != nil || !slices.Contains(data.Files, struct{ Path string }{sitetest.UnrulyFile}) {
		t.Errorf("the JSON has the files %q: %v", data.Files, err)
	}
}

var (
	leftOut      = regexp.MustCompile(`\n_Left out to fit: (\w.*)\._\n$`)
	breakingLeft = regexp.MustCompile(`^(\d+) breaking`)
	topItem      = regexp.MustCompile(`(?m)^- `)
)

func TestMaxBytes(t *testing.T) {
	for name, r := range releases(t) {
		whole, _ := markdown.Comment(r, 0)
		fitted := false
		for limit := 1; limit <= len(whole); limit++ {
			text, err := markdown.Comment(r, limit)
			if err != nil {
				if fitted || !strings.Contains(err.Error(), "too small") {
					t.Fatalf("%s in %d bytes: %v", name, limit, err)
				}
				continue
			}
			fitted = true
			note := leftOut.FindStringSubmatch(text)
			if len(text) > limit || (text == whole) != (limit == len(whole)) || (note == nil) != (text == whole) {
				t.Fatalf("%s in %d bytes takes %d:\n%s", name, limit, len(text), text)
			}
			if note == nil {
				continue
			}
			if count := breakingLeft.FindStringSubmatch(note[1]); count != nil {
				// No breaking change of the fixture is folded with another, so each is one item.
				left, _ := strconv.Atoi(count[1])
				if len(topItem.FindAllString(text, -1))+left != r.Counts[rules.Breaking] || strings.Contains(text, "\n  - ") {
					t.Fatalf("%s in %d bytes miscounts, or prefers something to a breaking change:\n%s", name, limit, text)
				}
			}
		}
		if !fitted {
			t.Errorf("%s does not fit in its own size", name)
		}
	}
}
