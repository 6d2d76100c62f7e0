package release_test

import (
	"context"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/compare/ranges"
	"sdklog/internal/rules"
	"sdklog/internal/testkit/sdktest"
)

// These tests of package ranges lie here, beside the made-up histories.

// lines spells all but the docs changes, in order.
func lines(entries []changelog.Entry) string {
	var list []string
	for _, e := range entries {
		if e.Severity == rules.Docs {
			continue
		}
		line := spell(e.Change) + " " + e.Notice() + " " + strings.Join(e.AlsoAt, " ")
		if e.Both {
			line += " (both)"
		}
		list = append(list, line+strings.ReplaceAll("\n"+lines(e.Inside), "\n", "\n    "))
	}
	return strings.Join(list, "\n")
}

func stepsOf(t rapid.TB, h history) (apis []*api.Package, steps []ranges.Step) {
	var base *ranges.Release
	for _, version := range h.versions {
		now := &ranges.Release{API: read(t, version).API}
		apis = append(apis, now.API)
		steps = append(steps, ranges.NewStep(base, now))
		base = now
	}
	return apis, steps
}

func extend(t rapid.TB, table *ranges.Table, steps []ranges.Step) {
	if err := table.Extend(context.Background(), steps, 1); err != nil {
		t.Fatal(err)
	}
}

func within(all []changelog.NetEntry, from, to int) (entries []changelog.Entry) {
	for _, e := range all {
		if e.Holds(from, to) {
			entries = append(entries, *e.Entry)
		}
	}
	return entries
}

func TestEveryRangeEqualsItsEndsCompared(t *testing.T) {
	for name, style := range map[string]style{
		"renames and returns": {releases: 9, returns: true},
		"shared types":        {releases: 9, returns: true, shares: true},
		"a long series":       {releases: 20, returns: true, restless: true},
	} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			checkEveryRange(t, drawHistory(t, style))
		}))
	}
}

// The comparer puts off a tree as large as this one, and ranges reuse what it found there.
func TestEveryRangeOfALargeResourceEqualsItsEndsCompared(t *testing.T) {
	const width = 210
	sdk := sdktest.SDK{Resources: []sdktest.Subject{{Name: "shop.Maze"}}, Types: map[string][]sdktest.Prop{}}
	for i := range width {
		room := fmt.Sprint("shop.Room", i)
		wing := fmt.Sprint("shop.Wing", i%3)
		sdk.Types[wing] = append(sdk.Types[wing], sdktest.Prop{Name: fmt.Sprint("room", i), Type: room})
		sdk.Types[room] = []sdktest.Prop{{Name: "door"}}
	}
	sdk.Types["shop.Floor"] = []sdktest.Prop{{Name: "east", Type: "shop.Wing0"}, {Name: "north", Type: "shop.Wing1"}, {Name: "west", Type: "shop.Wing2"}}
	floor := sdktest.Prop{Name: "floor", Type: "shop.Floor"}
	maze := &sdk.Resources[0]
	var h history
	for _, edit := range []func(){
		func() { maze.Props = []sdktest.Prop{floor} },
		func() { maze.Props = []sdktest.Prop{floor, {Name: "size"}} },
		func() { sdk.Types["shop.Room7"] = []sdktest.Prop{{Name: "door", Type: "number"}} },
		func() { maze.Props[0].Required = true },
		func() { sdk.Types["shop.Floor"][1].Required = true },
		func() { maze.Token = "acme:shop/v2:Maze" },
		func() { maze.Props[1].Type = "shop.Room7" }, // no longer a tree
		func() { sdk.Types["shop.Room7"] = []sdktest.Prop{{Name: "window"}} },
		func() { maze.Props = []sdktest.Prop{{Name: "floor", Type: "shop.Floor", Only: api.Output}} },
		func() { maze.Props = []sdktest.Prop{{Name: "floors", Type: "shop.Floor[]"}} },
	} {
		edit()
		h.versions = append(h.versions, sdk.Files("acme", fmt.Sprintf("1.%d.0", len(h.versions))))
	}
	checkEveryRange(t, h)
}

func TestEveryRangeOfAPlainPackageEqualsItsEndsCompared(t *testing.T) {
	const declarations = `declare namespace local {
		class Tool { clean(): Tool; name(%s): Tool; name(): string; %s }
	}
	export type Tool = local.Tool;
	export interface Base { id: %s }
	export class Kit implements Base { id: string; pick(from: Base): Tool }`
	var h history
	for i, parts := range [][]any{
		{"text: string", "hone(): void", "string"},
		{"text: string, short?: string", "", "string"},
		{"text: string, short?: string", "oil(): void", "string | number"},
		{"text: number", "oil(drops: number): void", "string"},
	} {
		h.versions = append(h.versions, map[string]string{
			"package.json": fmt.Sprintf(`{"name": "kit", "version": "1.%d.0"}`, i), "index.d.ts": fmt.Sprintf(declarations, parts...),
		})
	}
	checkEveryRange(t, h)
}

func checkEveryRange(t rapid.TB, h history) {
	apis, steps := stepsOf(t, h)
	var table ranges.Table
	extend(t, &table, steps)
	var upgrades []changelog.NetEntry
	for i := range table.Names {
		entries, err := changelog.NetEntries(&table.Names[i])
		if err != nil {
			t.Fatal(err)
		}
		upgrades = append(upgrades, entries...)
	}
	for to := range apis {
		for from := range to + 1 {
			got := lines(within(upgrades, from, to))
			want := lines(changelog.Entries(apidiff.Compare(apis[from], apis[to]).Deltas))
			if got != want {
				t.Fatalf("from %d to %d, the table has\n%s\nand the ends give\n%s", from, to, got, want)
			}
		}
	}
}

func TestExtendingATableEqualsMakingItAtOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		_, steps := stepsOf(t, drawHistory(t, style{releases: 9, returns: true, shares: true}))
		var atOnce, extended ranges.Table
		extend(t, &atOnce, steps)
		for known := 0; known < len(steps); {
			known = rapid.IntRange(known+1, len(steps)).Draw(t, "known")
			extend(t, &extended, steps[:known])
		}
		if !reflect.DeepEqual(atOnce, extended) {
			t.Fatalf("at once:\n%+v\nextended:\n%+v", atOnce, extended)
		}
	})
}
