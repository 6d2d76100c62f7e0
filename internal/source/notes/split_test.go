package notes

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"sdklog/internal/source/tarball"
)

const pkg = "@acme/shop"

func TestSpellingsOfHeadings(t *testing.T) {
	for _, heading := range []string{
		"# §", "## v§", "##§", "## [§] - 2024-01-31", "### [§](https://a.invalid/v0.0.1) (2024-01-31)", "## **§**", "## `§` ##", "## :rocket: §", "## 🚀 §",
		"§ / 2024-01-31\n==========", "§\n-----", "§ (31 Jan)\n~~~~~~~~", "<a name=\"§\"></a>\n## <small>§ (2024-01-31)</small>", "<h2>§</h2>", "== § / 2024-01-31",
		"## Version §", "## Release § - January 31st, 2024", "## 2024-01-31, Version § (Stable)", "## 31.01.2024 - §", "## Jan 31, 2024: §", "## §-2024-01-31",
		"## @acme/shop@§", "## shop v§", "## What's new in §", "## Widget Kit §", "## §+build.5",
		"v§:", "**§**", "Version § (2024-01-31)", "* §", "[§]",
	} {
		spell := func(version string) string { return strings.ReplaceAll(heading, "§", version) }
		changelog := "Changelog\n=========\n\nAll of it.\n\n" + spell("1.10.0") + "\n\n  - Newer\n\n" + spell("1.9.0") + "\n\n  - Older\n"
		want := Log{{Version: "1.10.0", Text: "- Newer"}, {Version: "1.9.0", Text: "- Older"}}
		for _, text := range []string{changelog, strings.ReplaceAll(changelog, "\n", "\r\n")} {
			if got := Split(text, pkg); !slices.Equal(got, want) {
				t.Errorf("%q gives %q", heading, got)
			}
		}
	}
}

func TestSpellingsOfVersions(t *testing.T) {
	for written, want := range map[string]string{
		"1.2": "1.2.0", "1.0.0-beta.2": "1.0.0-beta.2", "1.0.0rc1": "1.0.0-rc1", "1.0.0 Beta 2": "1.0.0-beta.2", "2024.1.31": "2024.1.31", `1\.2\.3`: "1.2.3",
	} {
		if got := Split("## "+written+"\nText", pkg); len(got) != 1 || got[0].Version != want {
			t.Errorf("%q gives %q, want %s", written, got, want)
		}
	}
}

func TestWhereASectionEnds(t *testing.T) {
	for changelog, want := range map[string]string{
		"## Unreleased\nSoon\n## 2.0.0\nA\n## 1.0.0\nB":                   "A",
		"## 1.0.0\nB\n## 2.0.0\nA\n## [Unreleased]\nSoon":                 "A",
		"### 2.0.0\n## Bug Fixes\nA\n## Older releases\nB":                "## Bug Fixes\nA",
		"## 2.0.0\nA\n\n---\n\n## 1.x\nB":                                 "A",
		"## 2.0.0\n### Migrating from 1.0.0\nA\n### 1.1 Options\nB":       "### Migrating from 1.0.0\nA\n### 1.1 Options\nB",
		"## 2.0.0\n```sh\n# 1.0.0\n```\n<!--\n## 0.1.0\n-->\n#12 is done": "```sh\n# 1.0.0\n```\n<!--\n## 0.1.0\n-->\n#12 is done",
		"## 2.0.0\n- Needs\n1.5.0 or later\n- Node 18.0.0\n---\nA":        "- Needs\n1.5.0 or later\n- Node 18.0.0\n---\nA",
		"## @acme/shop@2.0.0\nA\n## @acme/shop-ui@2.0.0\nB":               "A",
		"## 2.0.0\nA\n## 1.0.0\nB\n## 2.0.0\nC":                           "A\n\nC",
		"## 2.0.0\nSee [#1].\n## 1.0.0\n[#2]\n\n[#1]: /1\n[#2]: /2":       "See [#1].\n\n[#1]: /1",
		"- 2.0.0: Drop the old API\n- 1.0.0: First release":               "Drop the old API",
		"## 2.0.0-rc.1\nA\n## 12.0.0\nB":                                  "",
		"## Migrating to 2.0.0\nA":                                        "",
	} {
		if got := Split(changelog, pkg).Find("2.0.0").Text; got != want {
			t.Errorf("%q gives %q, want %q", changelog, got, want)
		}
	}
}

func TestTags(t *testing.T) {
	log := Split("## [2.0.0](https://a.invalid/a/b/compare/shop%401.0.0...shop%402.0.0)\nA\n## [1.0.0]\nB\n\n[1.0.0]: https://a.invalid/a/b/releases/tag/1.0.0", pkg)
	got := []string{log.Tag("2.0.0"), log.Tag("1.0.0"), log.Tag("3.0.0"), Log{}.Tag("1.0.0+5")}
	if want := []string{"shop@2.0.0", "1.0.0", "shop@3.0.0", "v1.0.0"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestSpellingsOfFiles(t *testing.T) {
	for name, want := range map[string]bool{
		"CHANGELOG.md": true, "ChangeLog": true, "History.md": true, "CHANGES.txt": true, "release-notes.md": true, "RELEASE_NOTES.markdown": true,
		"NEWS.rst": true, "docs/changelog.md": true, "CHANGELOG.v2.md": true,
		"README.md": false, "history.js": false, "changes.d.ts": false, "node_modules/a/CHANGELOG.md": false,
	} {
		tree := tarball.NewTree(&tarball.File{Path: name, Text: "\uFEFF## 1.0.0\nA"})
		if got := Shipped(tree, pkg).Find("1.0.0").Text == "A"; got != want {
			t.Errorf("%s is read: %t", name, got)
		}
	}
	tree := tarball.NewTree(&tarball.File{Path: "CHANGELOG.de.md", Text: "## 1.0.0\nJa"}, &tarball.File{Path: "CHANGELOG.md", Text: "## 1.0.0\nYes"})
	if got := Shipped(tree, pkg).Find("1.0.0").Text; got != "Yes" {
		t.Errorf("got %q", got)
	}
}

func TestALongSectionIsCutShort(t *testing.T) {
	log := Split("## 2.0.0\n"+strings.Repeat("- é\n", maxSection)+"## 1.0.0\nB", pkg)
	if text := log.Find("2.0.0").Text; len(text) > maxSection+50 || !strings.HasSuffix(text, "- é\n\n… (cut short)") || log.Find("1.0.0").Text != "B" {
		t.Errorf("got %d bytes that end in %q", len(text), text[len(text)-30:])
	}
}

func TestRepositoryLinks(t *testing.T) {
	for address, want := range map[string][2]string{
		"https://www.github.com/a/b/tree/main/c": {"https://github.com/a/b/releases/tag/c/v2", "https://github.com/a/b/compare/v1...c/v2"},
		"https://gitlab.com/a/b/c/-/tree/main":   {"https://gitlab.com/a/b/c/-/tags/c/v2", "https://gitlab.com/a/b/c/-/compare/v1...c/v2"},
		"https://github.com/../user":             {},
		"https://a><b.invalid/a/b":               {},
		"https://a.invalid/":                     {},
		"":                                       {},
	} {
		repo := ParseRepository(address)
		if got := [2]string{repo.Release("c/v2"), repo.Comparison("v1", "c/v2")}; got != want {
			t.Errorf("%q gives %q", address, got)
		}
	}
}

func FuzzSplit(f *testing.F) {
	f.Add("# Log\n## [2.0.0] - 2024-01-31\n- A [b]\n```\n# 1.5\n```\n1.0.0\n=====\n\tB\n<!--\n-->\n[b]: /b\n[2.0.0]: /compare/a...v2.0.0")
	f.Add("v1.0.0rc1: A b\r\n<h2>1.x</h2>\r~~~~")
	f.Fuzz(func(t *testing.T, changelog string) {
		seen := map[string]bool{}
		for _, section := range Split(changelog, pkg) {
			if seen[section.Version] || !number.MatchString(section.Version) || !utf8.ValidString(section.Text) {
				t.Errorf("got %q", section)
			}
			seen[section.Version] = true
			for line := range strings.Lines(section.Text) {
				if len(changelog) < maxSection && !strings.Contains(tidy(changelog), strings.TrimSpace(line)) {
					t.Errorf("%q is not in the changelog", line)
				}
			}
		}
	})
}
