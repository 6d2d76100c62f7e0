package browsertest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sdklog/internal/testkit/sitetest"
)

const (
	upgrade  = shop + "upgrade.html"
	summary  = "#upgrade-summary"
	headings = "#upgrade-results h3 a"
	chips    = ".chips button"
)

func TestUpgradeRange(t *testing.T) {
	inBothBrowsers(t, func(b *tab) {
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
	})
}

// refuses waits until the page says why it has no answer, and shows neither a verdict nor an entry.
func (b *tab) refuses(reason string) {
	b.Helper()
	b.sees("#upgrade [role=alert]", reason)
	b.seesOnly("#upgrade .verdict, #upgrade .entries")
}

func TestUpgradeAnswersNoOtherQuestion(t *testing.T) {
	everywhere(t, func(b *tab) {
		b.open(upgrade)
		for fragment, reason := range map[string]string{
			"from=0.9.0&to=2.0.0":                   "Version 0.9.0 is not on this site.",
			"from=1.2.0&to=2.0.0":                   "Version 1.2.0 is a gap",
			"from=1.0.0&to=2.0.0-beta.1":            "is a prerelease",
			"from=2.0.0&to=1.0.0":                   "2.0.0 is newer than 1.0.0",
			"from=&to=2.1.0":                        "The address does not say which version",
			"from=%3Ciframe%3E":                     "Version <iframe> is not on this site.",
			"from=v1.0.0&only=shop.Nope":            "Neither 1.0.0 nor 2.1.0 of @acme/shop has shop.Nope.",
			"from=1.0.0&only=shop.Widget,shop.Nix":  "has shop.Nix.",
			"from=1.0.0&to=1.1.0&only=shop.Gizmo,,": "Neither 1.0.0 nor 1.1.0",
		} {
			b.run(fmt.Sprintf("location.href = %q", b.root+upgrade+"#"+fragment))
			b.refuses(reason)
		}

		b.open(upgrade + "#from=1.2.5&to=2.0.0-beta.1&only=shop.Nix,shop.Widget")
		b.click("button", "Use 1.2.1, the nearest older version")
		b.click("button", "Use 2.0.0, the nearest newer version")
		b.click("button", "Go on with the rest")
		b.isAt(upgrade + "#from=1.2.1&to=2.0.0&only=shop.Widget")
		b.sees(".verdict", "in your 1 resource")
	})
}

func TestUpgradeForMyResources(t *testing.T) {
	everywhere(t, func(b *tab) {
		b.open(upgrade + "#from=1.0.0&to=2.1.0")
		b.fill("#upgrade-names", "acme.shop.Widget"+enter)
		b.isAt(upgrade + "#from=1.0.0&to=2.1.0&only=acme.shop.Widget")
		b.seesOnly("#breaking h3", "shop.Widget")

		b.run(`{
			const clipboardData = new DataTransfer();
			clipboardData.setData("text", "acme:net/gateway:Gateway\r\nshop.Nope\r\n");
			document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
		}`)
		b.refuses("has shop.Nope.")
		b.click(chips, "shop.Nope")
		b.sees(headings, "net.Gateway.restart")

		b.open(shop + "releases/2.0.0.html")
		b.click("a.button", "Check against my resources")
		b.isAt(upgrade + "#from=1.3.0&to=2.0.0&only=acme.shop.Widget,acme:net/gateway:Gateway")
		b.click(chips, "shop.Widget")
		b.seesOnly(headings, "net.Gateway.restart")
		b.click("label", "Show only these")
		b.isAt(upgrade + "#from=1.3.0&to=2.0.0&only=")
		b.sees(headings, "shop.Widget")

		b.open(upgrade + "#from=1.3.0&to=2.0.0&only=net.Vpn,Con")
		b.equals(shown(".verdict")+`[0].replace(/; [1-9]\d* /, "; some ")`, "No breaking changes in your 3 resources; some elsewhere.")
	})
}

func TestUpgradeAddresses(t *testing.T) {
	everywhere(t, func(b *tab) {
		b.open(upgrade + "?from=1.0.0&to=2.1.0")
		b.isAt(upgrade + "#from=1.0.0&to=2.1.0")

		b.open(upgrade + "#from=V1.0.0&to=Latest&severity=Breaking")
		b.isAt(upgrade + "#from=1.0.0&to=2.1.0&severity=breaking")

		b.open(upgrade + "#from=1.0.0&to=2.1.0")
		b.click("label", "compatible")
		b.isAt(upgrade + "#from=1.0.0&to=2.1.0&severity=breaking,warning")
		b.reload()
		b.sees(".verdict", "compatible changes")
		b.equals(`[...document.querySelectorAll(".changes")].map((e) => e.id)`, "breaking")

		// An entry's link holds for any range that has the entry, also where it is one of a fold.
		b.open(upgrade + "#from=1.3.0&to=2.0.0")
		b.sees("#compatible li", "region")
		link := eval[string](b, `[...document.querySelectorAll("#compatible li")].find((e) => e.textContent.includes("region")).querySelector(".at").hash`)
		b.open(upgrade + strings.NewReplacer("to=2.0.0", "to=2.1.0", "Crate00", "Crate07").Replace(link))
		b.onScreen("li.target")
		b.sees("li.target li", "depot.Crate07")
	})
}

func TestUpgradeKeepsThePlace(t *testing.T) {
	inBothBrowsers(t, func(b *tab) {
		const top = `Math.round([...document.querySelectorAll("a")].find((e) => e.textContent === "depot.Crate40").getBoundingClientRect().top / 10)`
		b.open(upgrade + "#from=1.0.0&to=2.1.0")
		b.click("summary", "How it differs")
		b.run(`addEventListener("click", () => { sessionStorage.top = ` + top + ` })`)
		b.click("#compatible a", "depot.Crate40")
		b.isAt(shop + "resources/depot.crate40.html")
		b.back()
		b.equals(top+` - sessionStorage.top`, "0")
		b.equals(`scrollY > 0 && document.querySelectorAll("#breaking details[open] li").length`, "1")
	})
}

func TestUpgradeSaysThatItIsLoading(t *testing.T) {
	everywhere(t, func(b *tab) {
		b.open(upgrade + "#from=2.1.0&to=2.1.0") // which needs no changes
		b.refuses("nothing changes")
		b.run(`document.head.append = () => {}`) // so they never arrive
		b.choose("#upgrade-from", "1.0.0")
		b.seesOnly(summary, "Loading the changes…")
	})
}

// copied returns what "Copy as Markdown" gives. The clipboard is the machine's, so it is left alone.
func (b *tab) copied() string {
	b.Helper()
	b.run(`navigator.clipboard.writeText = async (text) => { window.copied = text; }`)
	b.click("#upgrade-copy", "Copy as Markdown")
	b.sees("#upgrade-copy", "Copied")
	return eval[string](b, "window.copied")
}

var madeIn = regexp.MustCompile(` – \S+$`)

// entryLines returns the entries of a report, each with its headings, as far as gen diff
// never shortens them.
func entryLines(markdown string) (lines []string) {
	markdown, _, _ = strings.Cut(markdown, "<details>")
	markdown, _, _ = strings.Cut(markdown, "### Compatible changes")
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
		b.sees("#upgrade-results .notice code", "<iframe>")
		b.sees("#upgrade-results code", sitetest.Markup)
		markdown := b.copied()
		doc := sitetest.Markdown(markdown)
		if doc.Active() != nil || sitetest.Controls.MatchString(markdown) || !strings.Contains(doc.Text(), sitetest.Markup) {
			b.Errorf("the Markdown has %q, a control character, or not the markup:\n%q", doc.Active(), markdown)
		}

		// Where there is no clipboard, the text is offered for copying by hand.
		b.open(unruly + "upgrade.html")
		b.run(`delete Navigator.prototype.clipboard`)
		b.click("#upgrade-copy", "")
		b.equals("document.activeElement.value", markdown)
	})
}

func TestUpgradeMarkdownSaysWhatItCovers(t *testing.T) {
	everywhere(t, func(b *tab) {
		const question = "#from=1.0.0&to=2.1.0&only=shop.Widget"
		b.open(upgrade + question)
		markdown := b.copied()
		// From a bundle, the link leads to the hosted site.
		for _, want := range []string{"in your 1 resource;", "Selected: `shop.Widget`.", "(" + hosted + upgrade + question + ")"} {
			if !strings.Contains(markdown, want) {
				b.Errorf("there is no %q in\n%s", want, markdown)
			}
		}
	})
}
