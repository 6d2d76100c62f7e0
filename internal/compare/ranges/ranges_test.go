package ranges_test

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/compare/ranges"
	"sdklog/internal/rules"
	"sdklog/internal/testkit/changetest"
	"sdklog/internal/testkit/historytest"
	"sdklog/internal/testkit/sdktest"
	"sdklog/internal/testkit/seedtest"
)

func TestMain(m *testing.M) { seedtest.Main(m) }

// lines spells all but the docs changes, in order.
func lines(entries []changelog.Entry) string {
	var list []string
	for _, e := range entries {
		if e.Severity == rules.Docs {
			continue
		}
		line := changetest.Spell(e.Change) + " " + e.Notice() + " " + strings.Join(e.AlsoAt, " ")
		if e.Both {
			line += " (both)"
		}
		list = append(list, line+strings.ReplaceAll("\n"+lines(e.Inside), "\n", "\n    "))
	}
	return strings.Join(list, "\n")
}

func stepsOf(t rapid.TB, versions []map[string]string) (apis []*api.Package, steps []ranges.Step) {
	var base *ranges.Release
	for _, version := range versions {
		now := &ranges.Release{API: changetest.Read(t, version).API}
		apis = append(apis, now.API)
		steps = append(steps, ranges.NewStep(base, now))
		base = now
	}
	return apis, steps
}

func extend(t rapid.TB, table *ranges.Table, steps []ranges.Step) {
	if err := table.Extend(context.Background(), steps, 2); err != nil {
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
	for name, style := range map[string]historytest.Style{
		"renames and returns": {Releases: 9},
		"shared types":        {Releases: 9, Shares: true},
		"a long series":       {Releases: 20, Restless: true},
	} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			checkEveryRange(t, historytest.Draw(t, style))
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
	var versions []map[string]string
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
		versions = append(versions, sdk.Files("acme", fmt.Sprintf("1.%d.0", len(versions))))
	}
	checkEveryRange(t, versions)
}

func TestEveryRangeOfAPlainPackageEqualsItsEndsCompared(t *testing.T) {
	const declarations = `declare namespace local {
		class Tool { clean(): Tool; name(%s): Tool; name(): string; %s }
	}
	export type Tool = local.Tool;
	export interface Base { id: %s }
	export class Kit implements Base { id: string; pick(from: Base): Tool }`
	var versions []map[string]string
	for i, parts := range [][]any{
		{"text: string", "hone(): void", "string"},
		{"text: string, short?: string", "", "string"},
		{"text: string, short?: string", "oil(): void", "string | number"},
		{"text: number", "oil(drops: number): void", "string"},
	} {
		versions = append(versions, map[string]string{
			"package.json": fmt.Sprintf(`{"name": "kit", "version": "1.%d.0"}`, i), "index.d.ts": fmt.Sprintf(declarations, parts...),
		})
	}
	checkEveryRange(t, versions)
}

func TestEveryRangeOfTheFixturesEqualsItsEndsCompared(t *testing.T) {
	for _, f := range changetest.All(t) {
		t.Run(f.Name, func(t *testing.T) { checkEveryRange(t, f.Files) })
	}
}

func checkEveryRange(t rapid.TB, versions []map[string]string) {
	apis, steps := stepsOf(t, versions)
	var table ranges.Table
	extend(t, &table, steps)
	var upgrades, ofManifest []changelog.NetEntry
	for i := range table.Names {
		entries, err := changelog.NetEntries(&table.Names[i])
		if err != nil {
			t.Fatal(err)
		}
		if table.Names[i].Name == api.ManifestID.Name {
			ofManifest = entries
		} else {
			upgrades = append(upgrades, entries...)
		}
	}
	// The table sorts package.json by its name, and a comparison puts it last.
	upgrades = append(upgrades, ofManifest...)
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
		_, steps := stepsOf(t, historytest.Draw(t, historytest.Style{Releases: 9, Shares: true}))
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

// datedHistory has a Disk for each date so far, each with an alias for all the others. The oldest three
// go in the last release.
func datedHistory(dates int) (versions []map[string]string) {
	for release := range dates + 1 {
		var sdk sdktest.SDK
		for date := range min(release+1, dates) {
			if release < dates || date >= 3 {
				sdk.Resources = append(sdk.Resources, sdktest.Subject{Name: fmt.Sprintf("shop.v2020%04d.Disk", date), Props: []sdktest.Prop{{Name: "size"}}})
			}
		}
		for i := range sdk.Resources {
			for date := range min(release+1, dates) {
				sdk.Resources[i].Aliases = append(sdk.Resources[i].Aliases, fmt.Sprintf("acme:shop/v2020%04d/disk:Disk", date))
			}
		}
		versions = append(versions, sdk.Files("acme", fmt.Sprintf("1.%d.0", release)))
	}
	return versions
}

func TestEveryRangeOfDatedVersionsEqualsItsEndsCompared(t *testing.T) {
	checkEveryRange(t, datedHistory(12))
}

func TestAnAliasIsKeptOnceWithItsReleases(t *testing.T) {
	_, steps := stepsOf(t, datedHistory(4))
	var table ranges.Table
	extend(t, &table, steps)
	first := table.Names[slices.IndexFunc(table.Names, func(n ranges.Name) bool { return n.Name == "shop.v20200000.Disk" })]
	want := []ranges.Alias{
		{Token: "acme:shop/v20200001/disk:Disk", Interval: ranges.Interval{First: 1, Last: 3}},
		{Token: "acme:shop/v20200002/disk:Disk", Interval: ranges.Interval{First: 2, Last: 3}},
		{Token: "acme:shop/v20200003/disk:Disk", Interval: ranges.Interval{First: 3, Last: 3}},
	}
	if !slices.Equal(first.Aliases, want) || len(first.Stages) != 1 {
		t.Errorf("got the aliases %v in %d stages", first.Aliases, len(first.Stages))
	}
}
