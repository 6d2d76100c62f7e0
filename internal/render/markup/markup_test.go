package markup_test

import (
	"bytes"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sdklog/internal/plain"
	"sdklog/internal/render/markup"
	"sdklog/internal/testkit/sitetest"
)

// soup is text made of the pieces that mean something in Markdown or HTML.
var soup = rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{
	" ", "\n", "\n\n", "    ", "a", "1", ".", ")", "(", "-", "+", "=", "#", "*", "_", "~~", "|", "`", "```", `\`, "!", "[", "]", "]: ", "<", ">", ":",
	"&lt;", "&#x1b;", "\x1b", "<iframe>", "`<iframe>`", "<div onclick=a>", "](javascript:a)", "<javascript:a>", "](https://a.invalid/)", "![a](//a.invalid/)",
	"https://a.invalid/", "www.a.invalid/", "a@a.invalid", "@a", "#1", "<!--", "-->", "<img src=//a.invalid/>", "<img ", "<a href=javascript:a>", "<details>",
	"<script>a</script>", "> ", "- ", `"`,
}), 0, 12), func(pieces []string) string { return strings.Join(pieces, "") })

var page = markup.Page{Local: func(address string) string { return "folder/" + address }, TopHeading: 2}

func TestEscapedTextReadsTheSame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := soup.Draw(t, "text")
		// Backslashes inside a bare address are shown as they stand.
		exact := !strings.Contains(text, "a.invalid")
		for _, escaped := range []string{markup.Text(text), markup.Code(text)} {
			doc := sitetest.Markdown("- " + escaped)
			if got := doc.Text(); doc.Active() != nil || exact && strings.TrimSpace(got) != strings.TrimSpace(plain.Line(text)) {
				t.Fatalf("%q reads as %q, with %q", escaped, got, doc.Active())
			}
		}
	})
}

func TestNothingRunsOrLoads(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		source := soup.Draw(t, "source")
		doc := new(markup.Docs).Render(source)
		message := markup.Message(source)
		for _, html := range []string{doc.HTML, message.HTML, page.HTML(source)} {
			if active := sitetest.HTML(html).Active(); active != nil {
				t.Fatalf("%q has %q", html, active)
			}
		}
		for _, markdown := range []string{doc.Markdown, doc.Line(), message.Markdown, page.Markdown(source)} {
			if active := sitetest.Markdown(markdown).Active(); active != nil || sitetest.Controls.MatchString(markdown) {
				t.Fatalf("%q has %q", markdown, active)
			}
		}
	})
}

func TestDocs(t *testing.T) {
	for source, want := range map[string]markup.Doc{
		"An Input<string>, or `a|b`.":  {"An Input&lt;string&gt;, or <code>a|b</code>.", "An Input&lt;string&gt;, or `a|b`."},
		"[far](https://a.invalid/)":    {`<a href="https://a.invalid/">far</a>`, "[far](https://a.invalid/)"},
		"[near](/docs/r/other.html)":   {"near", "near"},
		"![seen](https://a.invalid/p)": {`<a href="https://a.invalid/p">seen</a>`, "[seen](https://a.invalid/p)"},
		"# Heading":                    {"<strong>Heading</strong>", "Heading"},
		"https://a.invalid/`<b>`":      {"https://a.invalid/<code>&lt;b&gt;</code>", "https://a.invalid/ `<b>`"},
	} {
		if got := new(markup.Docs).Render(source); got != want {
			t.Errorf("%q gives %q, want %q", source, got, want)
		}
	}
}

func TestMessage(t *testing.T) {
	for line, want := range map[string]markup.Doc{
		"Use `size` instead.": {"Use <code>size</code> instead.", "Use `size` instead."},
		"**NOTE**: See [this](https://a.invalid/), not [that](/docs).": {`<strong>NOTE</strong>: See <a href="https://a.invalid/">this</a>, not that.`, "NOTE: See [this](https://a.invalid/), not that."},
		"1. Use `a`.\n\n# Then b":                                      {"1. Use <code>a</code>. # Then b", "1\\. Use `a`. # Then b"},
		"Use s3:* or ec2:* on an Input<T>[].":                          {"Use s3:* or ec2:* on an Input&lt;T&gt;[].", `Use s3:\* or ec2:\* on an Input&lt;T&gt;\[\].`},
		"Use __proto__.":                                               {"Use __proto__.", `Use \_\_proto\_\_.`},
	} {
		if got := markup.Message(line); got != want {
			t.Errorf("%q gives %q, want %q", line, got, want)
		}
	}
}

func TestMarkdownKeepsTheOwnersLayout(t *testing.T) {
	for source, want := range map[string]string{
		"1. **See** [it](a.md \"Title\")\n2. ![Flow](<my flow.png>)": "1. **See** [it](folder/a.md \"Title\")\n2. ![Flow](<folder/my%20flow.png>)",
		"[one][a], [two][a]\n\n[a]: a.md":                            "[one][a], [two][a]\n\n[a]: folder/a.md",
		"## Input<T>\n\n`Input<T>`\n\n```\n<b>\n```":                 "## Input&lt;T&gt;\n\n`Input<T>`\n\n```\n<b>\n```",
		"| a |\n|---|\n| <https://a.invalid/> |":                     "| a |\n|---|\n| <https://a.invalid/> |",
		"<details><summary>A</summary>\n\n<img src=a.png onload=b>":  "<details><summary>A</summary>\n\n<img src=\"folder/a.png\">",
		"> <p>A <!-- b\n> c -->\n> d</p>":                            "> <p>A \n> d</p>",
		"- **A** ![b](https://a.invalid/b)":                          "- **A** [b](https://a.invalid/b)",
		"**Do** [run](javascript:a) [it](a.md)":                      "Do run [it](folder/a.md)",
	} {
		if got := page.Markdown(source); got != want {
			t.Errorf("%q gives %q, want %q", source, got, want)
		}
	}
}

func TestShowControls(t *testing.T) {
	out := bytes.NewBufferString("é\t→\n\x1b[0m\x7f\u009b\u202e\xff\ufffd")
	markup.ShowControls(out)
	if out.String() != "é\t→\n"+`\u001b[0m\u007f\u009b\u202e\ufffd`+"\ufffd" {
		t.Errorf("got %q", out)
	}
}

func TestTextNotifiesNobody(t *testing.T) {
	for text, want := range map[string]string{
		"Ask @octo-cat.":                    "Ask `@octo-cat`.",
		"@octo, or @acme/team":              "`@octo`, or `@acme/team`",
		"See #12, acme/sdk#3 and (GH-4)":    "See `#12`, `acme/sdk#3` and (`GH-4`)",
		"_@octo_":                           "\\_`@octo`\\_",
		"me@a.invalid, C# 1, #1st":          "me@a.invalid, C# 1, #1st",
		"https://a.invalid/@octo/#12 or #3": "https://a.invalid/@octo/#12 or `#3`",
		"@acme/sdk 1.0.0 → 2.0.0":           "@acme/sdk 1.0.0 → 2.0.0",
	} {
		if got := markup.Text(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
	if got, want := new(markup.Docs).Render("`a`@octo **fixed** #12`b`").Markdown, "`a` `@octo` fixed `#12` `b`"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
