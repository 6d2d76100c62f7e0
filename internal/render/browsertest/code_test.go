package browsertest

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"sdklog/internal/testkit/sitetest"
)

// followEntry goes from a nested property's entry to its line, and switches the view.
func followEntry(b *tab) {
	b.seesOnly(".code-notice")
	b.click(`.entries li:has(code):last-child .proof[href*="types/"]`, "diff")
	b.sees(".unified .target.added", "priority?:")
	b.onScreen(".target")
	b.click(".view-switch button", "Side by side")
	b.sees(".split .target.added", "priority?:")
	b.seesOnly(".unified")
}

func TestDiffs(t *testing.T) {
	inBothBrowsers(t, func(b *tab) {
		b.open(shop + "releases/1.1.0.html")
		followEntry(b)

		b.open(shop + "files/2.0.0.html")
		b.seesOnly(".diff")
		b.fill("#file-tools input", "readme")
		b.seesOnly(".file-list code", "README.md")
		b.click(".file-toggle", "README.md")
		b.sees(".split .added", "Now with gizmos.") // the view is remembered
		b.click(".split .added .number", "3")
		b.isAt(shop + "files/2.0.0.html?file=readme#README.md:R3")
		b.click(".file-toggle", "README.md")
		b.seesOnly(".diff")

		b.open(shop + "files/2.0.0.html#README.md:R40")
		b.sees(".target", "Now with gizmos.")
		b.sees(".file-head .code-notice", "New line 40 is not part of this diff")
		b.open(shop + "files/2.0.0.html#LICENSE:R1")
		b.sees("#files .caution", "lists no changed file LICENSE")

		b.open(unruly + "files/1.1.0+build.5.html")
		b.seesOnly(".code-notice") // diffs that are still loading would move the link
		b.click(`li[data-path*="onerror"] .file-link`, "")
		b.sees(".target .added", sitetest.Markup)
	})
}

func TestSource(t *testing.T) {
	inBothBrowsers(t, func(b *tab) {
		b.open(shop + "resources/shop.widget.html")
		b.click(".links a", "Source")
		b.sees(".target", "class Widget")
		b.sees(".source-head", "shop/widget.d.ts", "lines", "TypeScript")
		b.click("#source a", "README.md")
		b.click(".source-pane .number", "3")
		b.isAt(shop + "source.html#2.1.0/README.md:L3")
		b.sees(".target", "Now with gizmos.")
	})
}

func TestSourceLinkFallsBackToTheLatest(t *testing.T) {
	onHosted(t, func(b *tab) {
		b.open(cloud + "source.html#1.0.0/ledger.js:L2000")
		b.sees(".target", `row2000 = "edition2"`)
		b.sees(".source-head .caution", "does not hold the source of version 1.0.0", "the latest, 2.0.0")
		b.onScreen(".source-head .caution")
		b.click(".target .number", "")
		b.seesOnly(".caution")

		b.open(shop + "source.html#1.0.0/shop/relic.d.ts:L3")
		b.sees(".source-pane", "does not hold the source of version 1.0.0", "2.1.0 has no file shop/relic.d.ts")
	})
}

func TestFindInPageSeesAllOfALongFile(t *testing.T) {
	inBothBrowsers(t, func(b *tab) {
		for _, page := range []string{"files/2.0.0.html#ledger.js", "source.html#latest/ledger.js"} {
			b.open(cloud + page)
			b.sees(".rows .line:first-child, .rows .hunk + .line", "row1 ")
			b.equals(`document.querySelector("[aria-busy]")`, "null")
			b.equals(fmt.Sprintf(`window.find('row%d = "edition2"', true, false, true)`, longLines), "true")
		}
	})
}

func TestViewSwitchAfterADeepLink(t *testing.T) {
	inBothBrowsers(t, func(b *tab) {
		b.open(cloud + "files/2.0.0.html#ledger.js:R2500")
		b.onScreen(".unified .target")
		b.onScreen(".view-switch")
		b.click(".view-switch button", "Side by side")
		b.sees(".split .target", "row2500 ")
		b.onScreen(".split .target")

		// Away from the linked line, it keeps the line that is being read.
		const reading = `a.number[href$=":L900"]`
		b.equals(`document.querySelector("[aria-busy]")`, "null")
		b.run(fmt.Sprintf(`document.querySelector(%q).scrollIntoView({ block: "center" })`, reading))
		b.onScreen(reading)
		b.click(".view-switch button", "Unified")
		b.onScreen(".unified " + reading)
	})
}

func TestFileFilterLivesInTheAddress(t *testing.T) {
	onHosted(t, func(b *tab) {
		b.open(cloud + "files/2.0.0.html")
		b.fill("#file-tools input", "vpc.d")
		b.isAt(cloud + "files/2.0.0.html?file=vpc.d")
		b.reload()
		b.seesOnly(".file-list code:not(.text)", "net/vpc.d.ts")
		b.sees(".file-class .count", "1 of ")

		b.open(cloud + "source.html?file=ledger")
		b.seesOnly(".tree a", "ledger.js")
	})
}

// diffFile opens a tab for the page that `gen diff --format html` writes from a package's first
// version. It may load nothing else.
func diffFile(t *testing.T, name, to string) *tab {
	t.Helper()
	text, err := gen("diff", name, "1.0.0", to, "--format", "html")
	file := filepath.Join(t.TempDir(), "diff.html")
	if err == nil {
		err = os.WriteFile(file, []byte(text), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	b := newTab(t, fileURL(file))
	b.open("")
	return b
}

func TestSelfContainedDiff(t *testing.T) {
	need(t)
	t.Parallel()
	followEntry(diffFile(t, sitetest.Shop, "1.1.0"))
	diffFile(t, sitetest.Unruly, "latest").sees(".added", sitetest.Markup)
}

func TestSelfContainedDiffFollowsALinkTwice(t *testing.T) {
	need(t)
	t.Parallel()
	b := diffFile(t, cloudName, "2.0.0")
	for range 2 {
		b.click(".entries > li > div > .proof", "diff")
		b.onScreen(".target")
	}
	b.fill(nameBox, "edge.Zone")
	b.seesOnly(places, "edge.Zone diff")
}
