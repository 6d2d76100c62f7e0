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
	b.click(`.chart a[href="releases/2.0.0.html"]`, "")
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

// search presses the shortcut and types.
func (b *tab) search(keys string) {
	b.Helper()
	b.press("/")
	b.fill("#search input:focus", keys)
}

func TestSearch(t *testing.T) {
	inBothBrowsers(t, func(b *tab) {
		const first, chosen = "#hit-0", `[role=option][aria-selected=true]`
		b.open(shop + "releases/1.1.0.html")
		b.equals(`performance.getEntriesByType("resource").some(({ name }) => name.endsWith("search.js"))`, "false")
		b.search("widget")
		b.sees(chosen, "shop.Widget")
		b.press(arrowDown)
		b.sees(chosen, "shop.getWidget")
		b.press(arrowUp + arrowDown + enter)
		b.isAt(shop + "functions/shop.getwidget.html")

		for query, want := range map[string]string{
			"acme:shop/widget:Widget": "shop.Widget",
			"relic":                   "removed",
			"backup_id":               "added in 1.1.0",
			"crate07 region":          "depot.Crate07 › region",
			"2.0.0":                   "@acme/shop 2.0.0release",
			"toolb":                   "toolboxpackage",
			"onerror":                 "</script><img",
		} {
			b.fill("#search input", query)
			b.sees(first, want)
		}
		b.fill("#search input", "zzz")
		b.sees("#search [role=status]", "Nothing found")
		b.press(escape)
		b.seesOnly(".search-panel")

		b.search("priority")
		b.click(first, "rules.priority")
		b.isAt(shop + "resources/shop.widget.html#p-rules.priority")
		b.onScreen(`[id="p-rules.priority"]`)
	})
}

func TestFilters(t *testing.T) {
	everywhere(t, func(b *tab) {
		b.open(shop + "releases/2.0.0.html")
		b.click(".toolbar label", "compatible")
		b.seesOnly("#compatible h2")
		b.choose(".toolbar select", "net")
		b.seesOnly(".block h3 a", "net.Gateway.restart")
		b.choose(".toolbar select", "*")
		b.fill(".toolbar input[type=search]", "widget legacy")
		b.seesOnly(".entries > li > div > code", "legacyCode")
		b.click(".toolbar label", "compatible")
		b.fill(".toolbar input[type=search]", "crate07")
		b.seesOnly(".entries > li > div > code", "region")

		b.open(shop + "index.html")
		b.fill(".toolbar input", "net gate")
		b.seesOnly(".names li", "Gateway")
		b.seesOnly(".module h3", "net")
	})
}
