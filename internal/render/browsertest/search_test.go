package browsertest

import "testing"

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
			b.paste("#search input", query)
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

// firstHit is a script for the first result, once no more are to come.
const firstHit = `document.querySelector("#search [role=status]").textContent !== "Loading…" &&
	[...document.querySelector("#hit-0")?.childNodes ?? []].map((part) => part.textContent).join(" | ")`

func TestSearchFindsWhatPeopleType(t *testing.T) {
	const (
		bucket    = "store.Bucket | resource · @acme/cloud"
		namespace = "store.Bucket › bucketNamespace | property · added in 2.0.0 · @acme/cloud"
		dbName    = "db.Instance › dbName | property · @acme/cloud"
		cores     = "db.Instance › cpuCoreCount | property · removed in 2.0.0 · @acme/cloud"
	)
	onHosted(t, func(b *tab) {
		b.open(cloud + "index.html")
		for _, c := range []struct{ query, want string }{
			{"cloud.Zone", "Zone | resource · @acme/cloud"},
			{"cloud.getRegion", "getRegion | function · @acme/cloud"},
			{"cloud.db.get_region_output(", "db.getRegion | function · @acme/cloud"},
			{"cloud.store.Bucket", bucket},
			{"acme:store:Bucket", bucket},
			{"Cloud::Store::Bucket", bucket},
			{"cloud_store_bucket", bucket},
			{"Cloud::Store::Table", "store.CfnTable | resource · @acme/cloud"},
			{"cloud_volume", "Volume | resource · @acme/cloud"},
			{"cloud.net.Vpc", "net.Vpc | resource · @acme/cloud"},
			{"cloudx.net.Vpc", "net.Vpc | resource · @acme/cloudx"},
			{"cloudx vpc", "net.Vpc | resource · @acme/cloudx"},
			{"cloud.store.Bucket bucketNamespace", namespace},
			{"cloud_store_bucket bucket_namespace", namespace},
			{"cloud.db.Instance.dbName", dbName},
			{"instance DbName", dbName},
			{"db.Instance cpuCoreCount", cores},
			{"InstanceArgs 'cpuCoreCount'", cores},
			{"error TS2353: 'cpuCoreCount' does not exist in type 'InstanceArgs'.", cores},
			{"cloud.db.Instance.cpuCoreCount.inner", cores},
			{"new cloud.store.Bucket(", bucket},
			{"cloud.store.BucketArgs", bucket},
			{"store", bucket},
			{"cloud.store.v20220901preview.Bucket", bucket},
			{"Queue", "Queue | class · queue-kit"},
			{"job", "Job | interface · queue-kit"},
			{"Ticket", "Ticket | type · queue-kit"},
			{"MAX_JOBS", "MAX_JOBS | constant · queue-kit"},
			{"Phase.Done", "Phase › Done | member · queue-kit"},
			{"Queue.drain", "Queue › drain | member · removed in 2.0.0 · queue-kit"},
			{"queue_kit.Queue pause", "QueueBase › pause | member · queue-kit"},
			{"queue-kit/back-off linear", "back-off.linear | function · queue-kit"},
			{"gizmo plug", "shop.Gizmo › plug | property · removed in 2.0.0 · @acme/shop"},
			{"gateway restart", "net.Gateway › restart | method · @acme/shop"},
		} {
			b.paste("#search input", c.query)
			b.equals(firstHit, c.want)
		}
	})
}

func TestSearchLeadsToARemoval(t *testing.T) {
	everywhere(t, func(b *tab) {
		b.open("index.html")
		b.search("db.Instance cpu_core_count" + enter)
		b.isAt(cloud + "resources/db.instance.html?q=cpuCoreCount#history")
		b.seesOnly(".entries > li > div > code", "cpuCoreCount")
	})
}

func TestSearchLoadsOnlyThePropertiesItNeeds(t *testing.T) {
	onHosted(t, func(b *tab) {
		b.open("index.html")
		b.run(`window.loaded = () => performance.getEntriesByType("resource").filter(({ name }) => name.includes("/data/"))`)
		b.click("#search input", "")
		b.equals("loaded().length", "6") // the names of each package

		// Typed, it would begin as a search among all properties.
		b.paste("#search input", "cloud.db.Instance.dbName")
		b.sees("#hit-0", "dbName")
		b.equals(`loaded().slice(6).map(({ name }) => name.split("/").at(-3))`, "cloud")
	})
}
