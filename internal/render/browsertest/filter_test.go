package browsertest

import (
	"fmt"
	"testing"
)

func TestFilters(t *testing.T) {
	onHosted(t, func(b *tab) {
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
		b.isAt(shop + "index.html?q=net+gate")
		b.reload()
		b.seesOnly(".names li", "Gateway")
	})
}

const (
	cloudRelease = cloud + "releases/2.0.0.html"
	nameBox      = ".toolbar input[type=search]"
	labels       = ".entries > li > div > code"
	places       = ".places li"
)

func TestFiltersLiveInTheAddress(t *testing.T) {
	inBothBrowsers(t, func(b *tab) {
		isFiltered := func() {
			b.Helper()
			b.isAt(cloudRelease + "?severity=breaking&module=store")
			b.seesOnly(".changes h2", "Breaking changes 3 of 68")
			b.equals(`document.querySelector(".toolbar select").value`, "store")
			b.equals(`[...document.querySelectorAll(".toolbar input:checked")].map((box) => box.value)`, "breaking")
		}
		b.open(cloudRelease)
		b.click(".toolbar label", "compatible")
		b.click(".toolbar label", "docs")
		b.choose(".toolbar select", "store")
		isFiltered()
		b.click(".places a", "store.BucketAcl")
		b.sees("h1", "store.BucketAcl")
		b.back()
		isFiltered()
		b.reload()
		isFiltered()

		b.click(".toolbar button", "Show all")
		b.isAt(cloudRelease)
		b.sees(".changes h2", "Breaking changes 68")
	})
}

func TestCountsAndListsFollowTheFilter(t *testing.T) {
	onHosted(t, func(b *tab) {
		b.open(cloudRelease)
		b.seesOnly(places)
		b.paste(nameBox, "cloud.db.Instance.region")
		b.seesOnly(places+" > a:first-child", "db.ClusterInstance", "db.Instance")
		b.seesOnly(".entries summary", "in 7 resources (2 shown)")
		b.seesOnly(".toolbar [role=status]", "2 of 70 changes")
		b.seesOnly(".outline li", "In many places 1")

		b.paste(nameBox, "knob0")
		b.seesOnly(".changes h2", "Breaking changes 10 of 68")
		b.seesOnly(places)

		// Its only match is in a section that starts closed, and closes again.
		b.paste(nameBox, "bucket name")
		b.seesOnly("#docs "+labels, "name")
		b.fill(nameBox, backspace)
		b.sees("#docs h2", "Docs changes")
		b.seesOnly("#docs " + labels)
	})
}

func TestFilterForWhatThePageLacks(t *testing.T) {
	onHosted(t, func(b *tab) {
		b.open(cloudRelease + "?module=mail")
		b.seesOnly(".toolbar [role=status]", "0 of 70 changes")
		b.equals(`document.querySelector(".toolbar select").value`, "mail")

		// A page too short for filters of its own still obeys its address, and says so.
		b.open(shop + "releases/2.1.0.html?severity=breaking")
		b.sees(".toolbar [role=status]", "0 of")
		b.seesOnly(labels)
	})
}

func TestLinkToAnEntry(t *testing.T) {
	inBothBrowsers(t, func(b *tab) {
		b.open(cloudRelease)
		idOf := func(label string) string {
			return eval[string](b, fmt.Sprintf(`[...document.querySelectorAll(%q)].find((e) => e.textContent === %q).closest("li").id`, labels, label))
		}
		deep := idOf("knob35")
		folded := idOf("region")

		b.open(cloudRelease + "#" + deep)
		b.onScreen("#" + deep)
		b.onScreen(".block:has(:target) h3")
		b.open(cloudRelease + "#" + folded)
		b.sees(":target "+places, "edge.Zone")

		// A link to what the filter hides lifts the filter.
		b.paste(nameBox, "bucket")
		b.run(fmt.Sprintf("location.hash = %q", deep))
		b.isAt(cloudRelease + "#" + deep)
		b.onScreen("#" + deep)
	})
}
