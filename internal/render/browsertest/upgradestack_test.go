package browsertest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func (b *tab) readStack(text string) {
	b.Helper()
	file := filepath.Join(b.TempDir(), "stack.json")
	b.check(os.WriteFile(file, []byte(text), 0o644))
	b.upload("#upgrade-stack", file)
}

func stackOf(resources ...string) string {
	return "{\"version\": 3, \"deployment\": {\"resources\": [\n" + strings.Join(resources, ",\n") + "]}}"
}

func provider(version string) string {
	return `{"type": "pulumi:providers:acme", "custom": true, "inputs": {"version": "` + version + `"}}`
}

func deployed(token, inputs string) string {
	return `{"type": "` + token + `", "custom": true, "inputs": {` + inputs + `}}`
}

var (
	gadget   = deployed("acme:shop/gadget:Gadget", `"plug": "private"`)
	stranger = deployed("other:index/thing:Thing", "")
)

func TestUpgradeFromAStackExport(t *testing.T) {
	inBothBrowsers(t, func(b *tab) {
		b.open(upgrade)
		b.readStack("\ufeff" + strings.ReplaceAll(stackOf(provider("v1.1.0"), gadget, stranger), "\n", "\r\n"))
		b.isAt(upgrade + "#from=1.1.0&to=2.1.0&only=acme:shop/gadget:Gadget,pulumi:providers:acme")
		b.seesOnly("#upgrade-results b", "shop.Gadget", "shop.Gizmo")
		b.equals(`JSON.stringify([history.state, localStorage], (_, v) => v instanceof Map ? [...v] : v).includes("private")`, "false")
	})
}

func TestUpgradeJudgesAStackByProperty(t *testing.T) {
	everywhere(t, func(b *tab) {
		widget := func(inputs string) string {
			return stackOf(provider("1.0.0"), deployed("acme:shop/widget:Widget", inputs))
		}
		const sides = "#breaking li small"
		b.open(upgrade)
		b.readStack(widget(`"name": "a"`))
		b.seesOnly(sides, "(output)", "(output)") // which a program may read
		b.readStack(widget(`"name": "a", "size": "big"`))
		b.seesOnly(sides, "(output)", "(input and output)")
		b.reload()
		b.seesOnly(sides, "(output)", "(input and output)")
	})
}

func TestUpgradeAsksAboutAnUnclearStack(t *testing.T) {
	everywhere(t, func(b *tab) {
		utf16 := "\xff\xfe" + strings.Join(strings.Split(stackOf(provider("1.2.7"), gadget), ""), "\x00") + "\x00"
		for _, c := range []struct{ stack, reason, offer, from string }{
			{utf16, "The stack is on 1.2.7, which is not on this site.", "Use 1.2.1, the nearest older version", "1.2.1"},
			{stackOf(provider("1.3.0"), provider("1.0.0"), gadget), "several versions of @acme/shop: 1.0.0, 1.3.0.", "From 1.3.0", "1.3.0"},
			{stackOf(provider("1.1.0"), gadget, deployed("acme:shop/nix:Nix", "")), "has acme:shop/nix:Nix.", "Go on with the rest", "1.1.0"},
			{stack: stackOf(gadget), reason: "The stack does not say which version of @acme/shop you are on."},
			{stack: stackOf(stranger), reason: "stack.json has no resources of @acme/shop."},
			{stack: stackOf(), reason: "stack.json has no resources of @acme/shop."},
			{stack: `{"private": `, reason: "stack.json is not the JSON that “pulumi stack export” writes."},
		} {
			b.open(upgrade + "#only=")
			b.sees(".verdict", "No breaking changes")
			b.readStack(c.stack)
			b.refuses(c.reason)
			if c.offer != "" {
				b.click("button", c.offer)
				b.sees(".verdict", "1 breaking change in your 2 resources")
				b.equals(`document.getElementById("upgrade-from").value`, c.from)
			}
		}
	})
}

func TestOneUpgradePageAnswersForAWholeStack(t *testing.T) {
	everywhere(t, func(b *tab) {
		b.open("upgrade.html")
		b.readStack(`[]`)
		b.refuses("is not the JSON")
		b.readStack(stackOf(stranger))
		b.refuses("no resources of any package on this site")

		b.readStack(stackOf(provider("1.2.7"), gadget, stranger))
		b.sees("#upgrade [role=alert]", "the stack’s resources of other.")
		b.click("button", "Use 1.2.1")
		b.sees(".upgrade-package", "@acme/shop", "1 breaking change in your 2 resources")
		b.click("#upgrade .entries a", "shop.Gizmo")
		b.isAt(shop + "resources/shop.gizmo.html")
		b.back()
		b.sees("#upgrade .entries", "shop.Gadget")
	})
}
