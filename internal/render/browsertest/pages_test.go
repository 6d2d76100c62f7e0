package browsertest

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
)

// walk goes from the home page to a resource by links alone.
func walk(b *tab) {
	b.open("index.html")
	b.click(".cards a", "@acme/shop")
	b.click(`.chart a[href$="releases/2.0.0.html"]`, "")
	b.isAt(shop + "releases/2.0.0.html")
	b.sees(".entries .breaking", "shop.Gadget", "legacyCode")
	b.equals(`document.querySelector(".notes img").naturalWidth`, "600")
	b.click("h3 a", "shop.Widget")
	b.seesOnly(".event h3 a", "2.1.0", "2.0.0", "1.3.0", "1.1.0")
	b.click("summary", "changed only its docs")
	b.click(".event h3 a", "1.2.1")
	b.click(".facts a", "changed")
	b.click("summary", "Docs")
	b.sees(".file-list li", "shop/widget.d.ts")
	b.click(".masthead a", "Guides")
	b.click("main a", "Rolling back")
	b.isAt("guides/rolling-back.html#first-steps")
}

func TestNavigation(t *testing.T) { inBothBrowsers(t, walk) }

func TestWithoutJavaScript(t *testing.T) {
	everywhere(t, func(b *tab) {
		call(b, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
		walk(b)
		b.open(shop + "upgrade.html")
		b.sees("noscript p", "needs JavaScript")
	})
}

func TestMissingPageAtDepth(t *testing.T) {
	need(t)
	b := newTab(t, hosted)
	b.open(shop + "releases/9.9.9.html")
	b.sees("h1", "Page not found")
	b.equals(`getComputedStyle(document.querySelector(".masthead")).display`, "flex")
	if faults := b.takeFaults(); len(faults) != 1 || !strings.Contains(faults[0], "9.9.9.html") {
		t.Errorf("want only the page itself to be missing: %q", faults)
	}
	b.search("gizmo" + enter)
	b.isAt(shop + "resources/shop.gizmo.html")
}

func TestResourcePages(t *testing.T) {
	onHosted(t, func(b *tab) {
		b.open(shop + "resources/shop.gadget.html")
		b.click(".verdict a", "shop.Gizmo")
		b.isAt(shop + "resources/shop.gizmo.html")
		b.click("main > p a", "shop.Gadget")
		b.isAt(shop + "resources/shop.gadget.html")

		b.open(shop + "resources/shop.widget.html")
		b.onScreen(`main a[href$="shop.widget.xml"]`)
		b.seesOnly("#p-name a")
		b.click("#p-backupId a", "1.1.0")
		b.onScreen(`[id="v1.1.0"] h3`)

		// A property that came with its resource dates from then.
		b.open(shop + "resources/depot.crate01.html")
		b.sees("#p-lid > small", "since 1.3.0")
	})
}
