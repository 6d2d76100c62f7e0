package browsertest

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"sdklog/internal/testkit/sitetest"
)

const (
	upgrade  = shop + "upgrade.html"
	summary  = "#upgrade-summary"
	headings = "#upgrade-results h3 a"
	chips    = ".chips button"
)

func TestUpgradeRange(t *testing.T) {
	everywhere(t, func(b *tab) {
		b.open(upgrade)
		b.isAt(upgrade + "#from=2.0.0&to=2.1.0")
		b.sees(summary, "No breaking changes in the SDK.")
		b.choose("#upgrade-from", "1.3.0")
		b.isAt(upgrade + "#from=1.3.0&to=2.1.0")
		b.sees("#breaking li", "trial", "2.0.0")
		b.click("summary", "How it differs: 1 breaking change")
		b.seesOnly("details .entries .sev", "breaking")

		// It came and went within this range.
		b.choose("#upgrade-from", "1.0.0")
		b.sees(summary, "Over 5 releases")
		b.equals(shown("#upgrade-results code")+`.includes("trial")`, "false")
		b.click("#breaking a", "shop.Gizmo")
		b.isAt(shop + "resources/shop.gizmo.html")

		for fragment, want := range map[string]string{
			"from=0.9.0&to=2.0.0":        "Version 0.9.0 is not on this site.",
			"from=1.2.0&to=2.0.0":        "Version 1.2.0 is a gap",
			"from=1.0.0&to=2.0.0-beta.1": "is a prerelease",
			"from=2.0.0&to=1.0.0":        "2.0.0 is newer than 1.0.0",
			"from=%3Ciframe%3E":          "Version <iframe> is not on this site.",
			"from=v1.0.0&only=shop.Nope": "Not in any version here: shop.Nope",
		} {
			eval[string](b, fmt.Sprintf("location.href = %q", b.root+upgrade+"#"+fragment))
			b.sees(summary, want)
			b.seesOnly("#upgrade-results li")
		}
	})
}

func TestUpgradeForMyResources(t *testing.T) {
	everywhere(t, func(b *tab) {
		b.open(upgrade + "#from=1.0.0&to=2.1.0")
		b.fill("#upgrade-names", "acme.shop.Widget"+kb.Enter)
		b.isAt(upgrade + "#from=1.0.0&to=2.1.0&only=shop.Widget")
		b.seesOnly("#breaking h3", "shop.Widget")

		eval[bool](b, `{
			const clipboardData = new DataTransfer();
			clipboardData.setData("text", "acme:net/gateway:Gateway\r\nshop.Nope\r\n");
			document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
		}`)
		b.seesOnly(chips, "shop.Widget", "net.Gateway")
		b.sees("#upgrade-status", "Not in @acme/shop: shop.Nope")
		b.sees(headings, "net.Gateway.restart")

		b.open(shop + "releases/2.0.0.html")
		b.click("a.button", "Check against my resources")
		b.isAt(upgrade + "#from=1.3.0&to=2.0.0&only=shop.Widget,net.Gateway")
		b.click(chips, "shop.Widget")
		b.seesOnly(headings, "net.Gateway.restart")
		b.click("label", "Show only these")
		b.isAt(upgrade + "#from=1.3.0&to=2.0.0&only=")
		b.sees(headings, "shop.Widget")
	})
}

func (b *tab) readStack(text string) {
	b.Helper()
	file := filepath.Join(b.TempDir(), "stack.json")
	b.check(os.WriteFile(file, []byte(text), 0o644))
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#upgrade-stack"), []string{file}))
}

func stackAt(version string) string {
	return `{"version": 3, "deployment": {"resources": [
		{"type": "pulumi:pulumi:Stack"},
		{"type": "pulumi:providers:acme", "inputs": {"version": "` + version + `"}},
		{"type": "acme:shop/gadget:Gadget", "inputs": {"plug": "private"}},
		{"type": "other:index/thing:Thing"}]}}`
}

func TestUpgradeFromAStackExport(t *testing.T) {
	everywhere(t, func(b *tab) {
		b.open(upgrade)
		b.readStack("\ufeff" + strings.ReplaceAll(stackAt("v1.1.0"), "\n", "\r\n"))
		b.isAt(upgrade + "#from=1.1.0&to=2.1.0&only=Provider,shop.Gadget")
		b.seesOnly("#upgrade-results b", "shop.Gadget", "shop.Gizmo")

		utf16 := "\xff\xfe" + strings.Join(strings.Split(stackAt("0.5.0"), ""), "\x00") + "\x00"
		b.readStack(utf16)
		b.sees("#upgrade-status", "It is on 0.5.0, which this site lacks.")
		b.readStack(`{"private": `)
		b.seesOnly("#upgrade-status", "stack.json is not the JSON that “pulumi stack export” writes.")
	})
}

// copied returns what "Copy as Markdown" gives. The clipboard is the machine's, so it is left alone.
func (b *tab) copied() string {
	b.Helper()
	eval[bool](b, `!(navigator.clipboard.writeText = async (text) => { window.copied = text; })`)
	b.click("#upgrade-copy", "Copy as Markdown")
	b.sees("#upgrade-copy", "Copied")
	return eval[string](b, "window.copied")
}

var madeIn = regexp.MustCompile(` – \S+$`)

// entryLines returns the entries of a report, each with its headings, less those of the docs.
func entryLines(markdown string) (lines []string) {
	markdown, _, _ = strings.Cut(markdown, "<details>")
	var section, block string
	for line := range strings.SplitSeq(markdown, "\n") {
		switch {
		case strings.HasPrefix(line, "### "):
			section = line
		case strings.HasPrefix(line, "#### "):
			block, _, _ = strings.Cut(line, " (")
		case strings.HasPrefix(line, "- "), strings.HasPrefix(line, "  - breaking: "):
			lines = append(lines, section+" "+block+" "+madeIn.ReplaceAllString(line, ""))
		}
	}
	return lines
}

func TestUpgradeAgreesWithDiff(t *testing.T) {
	need(t)
	t.Parallel()
	b := newTab(t, hosted)
	for _, c := range []struct{ from, to, only string }{
		{"1.0.0", "1.1.0", ""}, {"1.0.0", "2.1.0", ""}, {"1.1.0", "2.0.0", ""}, {"1.3.0", "2.0.0", ""}, {"1.3.0", "2.1.0", ""},
		{"1.0.0", "2.1.0", "shop.*et"}, {"1.2.1", "2.1.0", "shop.Gizmo"},
	} {
		args := []string{"diff", sitetest.Shop, c.from, c.to, "--format", "markdown"}
		if c.only != "" {
			args = append(args, "--resource", c.only)
		}
		report, err := gen(args...)
		b.check(err)
		b.open(upgrade + "#from=" + c.from + "&to=" + c.to + "&only=" + c.only)
		if got, want := entryLines(b.copied()), entryLines(report); !slices.Equal(got, want) || want == nil {
			t.Errorf("%v: the page has\n%s\nand gen diff has\n%s", c, strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
	}
}

func TestUpgradeKeepsMarkupAsText(t *testing.T) {
	everywhere(t, func(b *tab) {
		b.open(unruly + "upgrade.html#from=1.0.0&to=1.1.0+build.5")
		b.sees("#upgrade-results .notice", sitetest.Markup)
		b.sees("#upgrade-results code", sitetest.Markup)
		markdown := b.copied()
		doc := sitetest.Markdown(markdown)
		if doc.Active() != nil || sitetest.Controls.MatchString(markdown) || !strings.Contains(doc.Text(), sitetest.Markup) {
			b.Errorf("the Markdown has %q, a control character, or not the markup:\n%q", doc.Active(), markdown)
		}

		// Where there is no clipboard, the text is offered for copying by hand.
		b.open(unruly + "upgrade.html")
		eval[bool](b, `delete Navigator.prototype.clipboard`)
		b.click("#upgrade-copy", "")
		b.equals("document.activeElement.value", markdown)
	})
}
