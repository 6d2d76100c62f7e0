package markup_test

import (
	"slices"
	"strings"
	"testing"

	"sdklog/internal/render/markup"
)

func TestPagesReadAsOnGitHub(t *testing.T) {
	for source, want := range map[string]string{
		"> [!WARNING]\n> Back up.":                                `<blockquote class="alert alert-warning"><strong>Warning</strong><p>Back up.</p></blockquote>`,
		"- [x] done":                                              `<ul><li><input checked="" disabled="disabled" type="checkbox" aria-label="Done"/> done</li></ul>`,
		"a@1.2.3 a@1.0.0-rc.1 a@a.invalid":                        `<p>a@1.2.3 a@1.0.0-rc.1 <a href="mailto:a@a.invalid">a@a.invalid</a></p>`,
		"a<br>b <kbd>C</kbd> :tada:":                              `<p>a<br/>b <kbd>C</kbd> 🎉</p>`,
		`<img src="a.png" width=20 style="top:0">`:                `<img src="folder/a.png" width="20"/>`,
		"<details open><summary>A</summary>\n\n*b*\n\n</details>": `<details open=""><summary>A</summary><p><em>b</em></p></details>`,
		"a <!-- b --> `<!-- c -->`\n\n<!--\nd\n\ne":               `<p>a  <code>&lt;!-- c --&gt;</code></p>`,
		"An Input<string>. <script>a</script>":                    `<p>An Input&lt;string&gt;. &lt;script&gt;a&lt;/script&gt;</p>`,
		"</div></main><b>open":                                    `&lt;/main&gt;<b>open</b>`,
		"# Über `max_age`!\n## A\n## A\n[up](#a)":                 `<h2 id="über-max_age">Über <code>max_age</code>!</h2><h2 id="a">A</h2><h2 id="a-1">A</h2><p><a href="#a">up</a></p>`,
		"![a](https://a.invalid/a.png)":                           `<p><a href="https://a.invalid/a.png">a</a></p>`,
		"[![a](https://a.invalid/a.png)](b.md)":                   `<p><a href="folder/b.md">a</a></p>`,
		`<p class="verdict"><input type=password checked></p>`:    `<p><input checked="" type="checkbox" disabled="disabled" aria-label="Done"/></p>`,
	} {
		if got := strings.ReplaceAll(page.HTML(source), "\n", ""); got != want {
			t.Errorf("%q gives\n%s, want\n%s", source, got, want)
		}
	}
}

func TestIDsStayApart(t *testing.T) {
	strangers := markup.Page{TopHeading: 3, IDPrefix: "x-", TakenIDs: []string{"x-main"}}
	got := strangers.HTML("# Main\n<a id=search name=b href=#search></a>")
	want := `<h3 id="x-main-1">Main</h3>` + "\n" + `<p><a href="#x-search" id="x-search" name="x-b"></a></p>`
	if got != want {
		t.Errorf("got %s", got)
	}
}

func TestDeepNestingIsShownAsText(t *testing.T) {
	if got := page.HTML(strings.Repeat("<div>", 1000) + "<!-- remark -->"); !strings.HasPrefix(got, `<pre tabindex="0">&lt;div&gt;`) || strings.Contains(got, "remark") {
		t.Errorf("got %.100s…%s", got, got[len(got)-50:])
	}
}

func TestWithoutComments(t *testing.T) {
	for source, want := range map[string]string{
		"# A <!-- b -->\nc":                "# A \nc",
		"<!-- a\n\nb -->\nc":               "\nc",
		"<p>\n    <!-- a -->\n    b</p>":   "<p>\n    b</p>",
		"[^unused]: a b <!-- c -->":        "[^unused]: a b ",
		"- a <!-- b\n  c --> d":            "- a  d",
		"a\n\n<!-- never closed\n\nb":      "a\n\n",
		"[//]: # (a)\n\n[b]: b.md":         "\n\n[b]: b.md",
		"```\n<!-- a -->\n```\n`<!--b-->`": "```\n<!-- a -->\n```\n`<!--b-->`",
	} {
		if got := markup.WithoutComments(source); got != want {
			t.Errorf("%q gives %q, want %q", source, got, want)
		}
	}
}

func TestLocalAddresses(t *testing.T) {
	got := markup.LocalAddresses("[a](a.pdf) <img src=b.png> [c](https://a.invalid/) <!-- [d](d.pdf) --> `[e](e)`")
	if want := []string{"a.pdf", "b.png"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestSummary(t *testing.T) {
	for source, want := range map[string]string{
		"### Fixed\n\n- A *crash*\n  - in `a`\n- A [leak](https://a.invalid/)": "Fixed: A crash; in a; A leak",
		"> [!WARNING]\n> Back\n> up.\n\n```\ncode\n```\nThen go. <!-- a -->":   "Warning: Back up. Then go.",
		"`a`\n`b`":                  "a b",
		strings.Repeat("word ", 20): "word word word word word word word word …",
		strings.Repeat("語", 20):     strings.Repeat("語", 13) + " …",
	} {
		if got := markup.Summary(source, 40); got != want {
			t.Errorf("%q gives %q, want %q", source, got, want)
		}
	}
}
