package browsertest

import (
	"fmt"
	"os"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"sdklog/internal/testkit/sitetest"
)

// violations lists the serious and critical ones. Preloading would fetch style sheets, which the
// security policy forbids.
const violations = `axe.run({ resultTypes: ["violations"], preload: false, runOnly: rules }).then(({ violations }) => violations
	.filter(({ impact }) => impact === "serious" || impact === "critical")
	.map(({ id, nodes }) => id + ": " + nodes[0].html + " " + nodes[0].failureSummary))`

// audit checks the page as it stands: all rules when light, those of colour when dark, and the
// width on a phone.
func (b *tab) audit() {
	b.Helper()
	axe, err := os.ReadFile(repository + "assets/node_modules/axe-core/axe.min.js")
	if err != nil {
		require(b, fmt.Errorf("%w without axe-core: run npm ci in assets/", errMissing))
	}
	b.run(string(axe) + "; null")
	for scheme, rules := range map[string]string{"light": "undefined", "dark": `["color-contrast", "link-in-text-block"]`} {
		call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
		for _, violation := range eval[[]string](b, "((rules) => "+violations+")("+rules+")") {
			b.Errorf("%s: %s", scheme, violation)
		}
	}
	b.do(chromedp.EmulateViewport(360, 740))
	if over := eval[int](b, "document.documentElement.scrollWidth - document.documentElement.clientWidth"); over > 0 {
		b.Errorf("at 360 px, it scrolls sideways by %d", over)
	}
}

// unfold opens all details, and has the browser lay out what it would leave until it is scrolled to.
func (b *tab) unfold() {
	b.run(`
		for (const e of document.querySelectorAll("details")) e.open = true;
		for (const e of document.querySelectorAll("section")) e.style.contentVisibility = "visible";
		new Promise(requestAnimationFrame)`)
}

func TestAccessibility(t *testing.T) {
	need(t)
	t.Parallel()
	drawn := func(selector, text string) func(*tab) { return func(b *tab) { b.sees(selector, text) } }
	for _, c := range []struct {
		name, path string
		prepare    func(*tab)
	}{
		{"home", "index.html", nil},
		{"search", "index.html", func(b *tab) { b.search("e"); b.sees("#hit-20", "acme") }},
		{"rules", "change-rules.html", nil},
		{"missing", "404.html", nil},
		{"owner's page", "guides/rolling-back.html", nil},
		{"package", shop + "index.html", nil},
		{"other package", "packages/toolbox/index.html", nil},
		{"baseline", shop + "releases/1.0.0.html", nil},
		{"gap", shop + "releases/1.2.0.html", nil},
		{"long release", shop + "releases/1.3.0.html", nil},
		{"major release", shop + "releases/2.0.0.html", nil},
		{"long words", unruly + "releases/1.1.0+build.5.html", nil},
		{"resource", shop + "resources/shop.widget.html#v2.0.0", nil},
		{"removed resource", shop + "resources/shop.gadget.html", nil},
		{"function", shop + "functions/shop.getwidget.html", nil},
		{"unified", shop + "files/1.1.0.html#shop/widget.d.ts:R20", drawn(".unified", "priority")},
		{"side by side", shop + "files/1.2.1.html#shop/widget.d.ts", func(b *tab) { b.click("button", "Side by side"); b.sees(".split", "label") }},
		{"source", shop + "source.html#latest/shop/widget.js:L3", drawn(".target", "Widget")},
		{"upgrade", upgrade + "#from=1.0.0&to=2.1.0&only=shop.*,net.Gateway", drawn("#breaking", "Gizmo")},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			b := newTab(t, hosted)
			b.open(c.path)
			if c.prepare != nil {
				c.prepare(b)
			}
			b.unfold()
			b.audit()
		})
	}
	t.Run("self-contained", func(t *testing.T) {
		b := diffFile(t, sitetest.Shop, "1.1.0")
		b.sees(".unified", "priority")
		b.unfold()
		b.audit()
	})
}
