package sitetest

import (
	"fmt"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/testkit/sdktest"
)

// ShopVersions are those of Shop, in order. Gap has no tarball.
var ShopVersions = []string{"1.0.0", "1.1.0-alpha.1", "1.1.0", Gap, "1.2.1", "1.3.0", "2.0.0-beta.1", "2.0.0", "2.1.0", "3.0.0-alpha.1"}

// Gap is the version of Shop that cannot be read.
const Gap = "1.2.0"

// crates is how many resources 1.3.0 adds at once, to make pages long.
const crates = 42

type (
	prop    = sdktest.Prop
	subject = sdktest.Subject
)

// when returns the items if the condition holds.
func when[T any](holds bool, items ...T) []T {
	if holds {
		return items
	}
	return nil
}

func either(holds bool, yes, no string) string {
	if holds {
		return yes
	}
	return no
}

// A moment is a version of Shop, whose files follow from what has happened by then.
type moment string

func (m moment) since(version string) bool {
	return slices.Index(ShopVersions, string(m)) >= slices.Index(ShopVersions, version)
}

func (m moment) during(first, end string) bool { return m.since(first) && !m.since(end) }

func (m moment) widget() subject {
	return subject{Name: "shop.Widget", Doc: "A widget on a shelf.\n\nIt takes `Input<string>` values.", Props: slices.Concat(
		[]prop{
			{Name: "name", Required: true, Replaces: true, Doc: either(m.since("1.2.1"), "The name on the label.", "The name on the box.")},
			{Name: "size", Type: either(m.since("2.0.0-beta.1"), "number", "string")},
			{Name: "rules", Type: "shop.Rule[]"},
			{Name: "serial", Only: api.Output, Required: true},
		},
		when(m.since("1.1.0-alpha.1"), prop{Name: "backupId", Doc: "The backup to restore."}),
		when(m.during("1.3.0", "2.0.0"), prop{Name: "trial", Type: "boolean"}),
		when(!m.since("2.0.0"), prop{Name: "legacyCode", Deprecated: either(m.since("1.1.0"), "Nothing reads it.", "")}),
		when(m.since("2.1.0"), prop{Name: "pin", Secret: true, Default: `"0000"`}),
	)}
}

func (m moment) resources() []subject {
	gadget := subject{Name: "shop.Gadget", Props: []prop{{Name: "volts", Type: "number"}, {Name: "plug"}}}
	gizmo := subject{Name: "shop.Gizmo", Aliases: []string{gadget.UsualToken()}, Props: []prop{{Name: "volts", Type: "number", Doc: "At the socket."}}}
	resources := slices.Concat(
		[]subject{m.widget(), {Name: "net.Gateway"}, {Name: "Con"}},
		[]subject{{Name: "net.Vpn", Props: when(m.since("2.1.0"), prop{Name: "mtu"})}},
		when(m.since("1.3.0"), subject{Name: "net.VPN", Props: when(m.since("2.1.0"), prop{Name: "cipher"})}),
		when(!m.since("2.0.0"), gadget, subject{Name: "shop.Relic", Props: []prop{{Name: "age"}}}),
		when(m.since("2.0.0"), gizmo),
		when(m.since("3.0.0-alpha.1"), subject{Name: "shop.Prototype"}),
	)
	for i := range crates {
		crate := subject{Name: fmt.Sprintf("depot.Crate%02d", i), Props: when(m.since("2.0.0"), prop{Name: "region"})}
		// One nested type, on different sides and at different depths.
		lids := []prop{{Name: "lid", Type: "depot.Lid", Only: api.Output}, {Name: "lid", Type: "depot.Lid"}, {Name: "lid", Type: "depot.Lid"}, {Name: "box", Type: "depot.Box"}}
		if i < len(lids) {
			crate.Props = append(crate.Props, lids[i])
		}
		crate.Deprecated = either(i < 4 && m.since("2.0.0"), "Use a larger one.", "")
		resources = append(resources, when(m.since("1.3.0"), crate)...)
	}
	return resources
}

func (m moment) files() map[string]string {
	files := sdktest.SDK{
		Config:    []prop{{Name: "endpoint"}},
		Resources: m.resources(),
		Functions: []subject{{Name: "shop.getWidget", Props: append([]prop{{Name: "name"}}, when(m.since("1.1.0"), prop{Name: "shelf"})...)}},
		Types: map[string][]prop{
			"shop.Rule": append([]prop{{Name: "action"}}, when(m.since("1.1.0"), prop{Name: "priority", Type: "number"})...),
			"depot.Box": {{Name: "lid", Type: "depot.Lid"}},
			"depot.Lid": append([]prop{{Name: "width"}}, when(m.since("2.0.0"), prop{Name: "hinge"})...),
		},
	}.Files(Shop, string(m))

	const constructor = "    constructor("
	files["net/gateway.d.ts"] = strings.Replace(files["net/gateway.d.ts"], constructor, "    restart(args: RestartArgs): pulumi.Output<void>;\n"+constructor, 1) +
		"export interface RestartArgs {\n    force?: boolean;\n" + either(m.since("2.0.0"), "    reason: string;\n", "") + "}\n"
	files["net/gateway.js"] = strings.Replace(files["net/gateway.js"], constructor,
		"    restart(args) {\n        return pulumi.runtime.call(\"acme:net/gateway:Gateway/restart\", args, this);\n    }\n"+constructor, 1)
	files["types/enums/shop/index.d.ts"] = "export declare const Finish: {\n    readonly Matte: \"matte\";\n" + either(m.since("2.0.0"), "", "    readonly Gloss: \"gloss\";\n") +
		"};\nexport type Finish = (typeof Finish)[keyof typeof Finish];\n"
	files["shop/index.d.ts"] += "export * from \"../types/enums/shop\";\n"
	files["README.md"] = "# Shop\n" + either(m.since("2.0.0"), "\nNow with gizmos.\n", "")
	files["shop/widget.js.map"] = fmt.Sprintf(`{"mappings":%q}`, either(m.since("1.1.0"), "AACA", "AAAA"))
	return files
}
