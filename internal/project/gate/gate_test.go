package gate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/compare/release"
	"sdklog/internal/project/gate"
	"sdklog/internal/project/stack"
	"sdklog/internal/reader"
	"sdklog/internal/rules"
	"sdklog/internal/testkit/sdktest"
)

type (
	props    = []sdktest.Prop
	subjects = []sdktest.Subject
	files    = map[string]string
)

func read(t *testing.T, texts files) *reader.Version {
	t.Helper()
	v, err := reader.Read(sdktest.Tree(texts, nil), nil)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// compare returns the release between two versions, and an empty selection of it.
func compare(t *testing.T, before, after files) (*changelog.Release, *gate.Selection) {
	t.Helper()
	old, now := read(t, before), read(t, after)
	diff, _ := release.Compare(old, now)
	r := &changelog.Release{}
	r.SetDiff(diff)
	return r, gate.NewSelection(gate.OutlinesOf(old.API, now.API))
}

func compareSDKs(t *testing.T, before, after sdktest.SDK) (*changelog.Release, *gate.Selection) {
	t.Helper()
	return compare(t, before.Files("@acme/sdk", "1.0.0"), after.Files("@acme/sdk", "2.0.0"))
}

func stackOf(t *testing.T, resources string) *stack.Stack {
	t.Helper()
	s, err := stack.Read(strings.NewReader(`{"deployment": {"resources": [` + resources + `]}}`))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func expectEntries(t *testing.T, r *changelog.Release, want ...string) {
	t.Helper()
	var got []string
	for _, e := range r.Entries {
		line := fmt.Sprintln(e.Severity, e.Name, e.Side, e.Path, e.Verb)
		got = append(got, strings.Join(strings.Fields(line), " "))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestAStackIsJudgedByProperty(t *testing.T) {
	const in = api.Input
	before := sdktest.SDK{
		Config: props{{Name: "proxy"}, {Name: "zone"}},
		Resources: subjects{{Name: "Other", Props: props{{Name: "gone"}}}, {Name: "Widget", Props: props{
			{Name: "given", Only: in}, {Name: "omitted", Only: in}, {Name: "set", Only: in}, {Name: "unset", Only: in},
			{Name: "mode", Only: in, Default: `"slow"`}, {Name: "narrowed", Type: "string | number"}, {Name: "shown"},
			{Name: "rules", Type: "Rule[]", Only: in}, {Name: "limit", Type: "Limit", Only: in},
		}}},
		Types: map[string]props{"Rule": {{Name: "host"}}, "Limit": {{Name: "cpu"}}},
	}
	after := sdktest.SDK{
		Resources: subjects{{Name: "Other"}, {Name: "Widget", Props: props{
			{Name: "given", Only: in, Required: true}, {Name: "omitted", Only: in, Required: true},
			{Name: "mode", Only: in, Default: `"fast"`}, {Name: "narrowed"},
			{Name: "rules", Type: "Rule[]", Only: in}, {Name: "limit", Type: "Limit", Only: in},
		}}},
		Types: map[string]props{
			"Rule":  {{Name: "host"}, {Name: "port", Type: "number", Required: true}},
			"Limit": {{Name: "cpu"}, {Name: "memory", Type: "number", Required: true}},
		},
	}
	r, selection := compareSDKs(t, before, after)
	all := r.Counts[rules.Breaking]
	selection.AddStack("stack.json", stackOf(t, `
		{"type": "pulumi:providers:acme", "urn": "urn:pulumi:dev::p::pulumi:providers:acme::default", "inputs": {"zone": "a"}},
		{"type": "acme:index/widget:Widget", "inputs": {"given": "a", "set": "a", "mode": "slow", "rules": [{"host": "a"}]}}`))
	selection.Narrow(r)
	expectEntries(t, r,
		"breaking Provider input zone removed",
		"warning Widget input mode default-changed",
		"compatible Widget output narrowed type-changed",
		"breaking Widget input omitted now-required",
		"breaking Widget input rules.port added",
		"breaking Widget input set removed",
		"breaking Widget output shown removed")
	if got := r.Scope.Elsewhere[rules.Breaking]; got != all-5 || selection.Misses != nil {
		t.Errorf("%d of %d breaks are elsewhere, and the misses are %q", got, all, selection.Misses)
	}
}

func TestAStackReachesOnlyEnumsThatLimitAValue(t *testing.T) {
	provider := func(members string) files {
		const widget = `import * as pulumi from "@pulumi/pulumi";
			export declare class Widget extends pulumi.CustomResource {
				constructor(name: string, args?: WidgetArgs, opts?: pulumi.CustomResourceOptions);
			}
			export type ARN = string | Policy;
			export interface WidgetArgs { size?: Size; policy?: ARN; tier?: string | Tier; tiers?: Tier[] }`
		var enums strings.Builder
		for _, enum := range []string{"Policy", "Size", "Tier"} {
			fmt.Fprintf(&enums, "\nexport declare const %[1]s: { %[2]s };\nexport type %[1]s = (typeof %[1]s)[keyof typeof %[1]s];", enum, members)
		}
		return files{
			"package.json": `{"name": "@pulumi/acme", "version": "1.0.0"}`,
			"index.js":     `class Widget { static __pulumiType = "acme:index:Widget"; }`,
			"index.d.ts":   widget + enums.String(),
		}
	}
	before := provider(`readonly Kept: "kept"; readonly Gone: "gone"`)
	after := provider(`readonly Kept: "kept"`)

	r, selection := compare(t, before, after)
	selection.AddStack("", stackOf(t, `{"type": "acme:index:Widget"}`))
	selection.Narrow(r)
	expectEntries(t, r, "breaking Size Gone removed", "breaking Tier Gone removed")

	r, selection = compare(t, before, after)
	selection.AddNamed("Widget")
	selection.Narrow(r)
	expectEntries(t, r, "breaking Policy Gone removed", "breaking Size Gone removed", "breaking Tier Gone removed")
}

func TestARenameIsKeptUnderEitherName(t *testing.T) {
	before := sdktest.SDK{Resources: subjects{{Name: "Widget"}, {Name: "Other"}}}
	after := sdktest.SDK{Resources: subjects{
		{Name: "Gadget", Aliases: []string{"acme:index/widget:Widget"}},
		{Name: "Other", Props: props{{Name: "size"}}},
	}}
	for _, choose := range []func(*gate.Selection){
		func(s *gate.Selection) { s.AddNamed("wid*") },
		func(s *gate.Selection) { s.AddNamed("*:Gadget") },
		func(s *gate.Selection) { s.AddStack("", stackOf(t, `{"type": "acme:index/widget:Widget"}`)) },
	} {
		r, selection := compareSDKs(t, before, after)
		choose(selection)
		selection.Narrow(r)
		expectEntries(t, r, "breaking Widget removed")
		var paths []string
		for _, f := range r.Files {
			paths = append(paths, f.Path)
		}
		if want := []string{"gadget.d.ts", "gadget.js", "widget.d.ts", "widget.js"}; !slices.Equal(paths, want) {
			t.Errorf("kept the files %q", paths)
		}
	}
}

// library returns a small package that is no SDK, with some of its files replaced. "" deletes one.
func library(changes files) files {
	all := files{
		"package.json":    `{"name": "yard", "version": "1.0.0", "main": "dist/index.js"}`,
		"tools.js":        "",
		"dist/index.js":   "",
		"dist/index.d.ts": `export * from "./crate"; export * as dock from "./dock"; export { Crate as Box } from "./crate";`,
		"dist/crate.d.ts": `import { Crane } from "./dock";
			export declare enum Size { Big = "big", Small = "small" }
			export declare class Base { label: string; }
			export declare class Crate extends Base { size: Size; crane: Crane; }`,
		"dist/dock.d.ts": `export declare class Crane { lift(): void; } export declare function moor(): void;`,
	}
	for name, text := range changes {
		all[name] = text
		if text == "" {
			delete(all, name)
		}
	}
	return all
}

func TestASelectionTakesInWhatItReaches(t *testing.T) {
	after := library(files{
		"dist/crate.d.ts": `import { Crane } from "./dock";
			export declare enum Size { Big = "big" }
			export declare class Base {}
			export declare class Crate extends Base { size: Size; crane: Crane; }`,
		"dist/dock.d.ts": `export declare class Crane {} export declare function moor(): void;`,
	})
	for _, selector := range []string{"Crate", "yard.Crate", "Box"} {
		r, selection := compare(t, library(nil), after)
		selection.AddNamed(selector)
		selection.Narrow(r)
		expectEntries(t, r, "breaking Base output label removed", "breaking Size Small removed")
	}
}

func TestASelectionSeesItsModuleGo(t *testing.T) {
	r, selection := compare(t, library(nil), library(files{"dist/index.d.ts": `export * from "./crate";`}))
	selection.AddNamed("dock.moor")
	selection.Narrow(r)
	if !r.Breaks() {
		t.Errorf("got %v", r.Entries)
	}
}

func TestCoverage(t *testing.T) {
	const newExport = `export * from "./crate"; export * as dock from "./dock"; export { Crate as Box, Nothing } from "./crate";`
	for want, changes := range map[string]files{
		"":                         {"dist/index.d.ts": newExport},
		"main entry":               {"dist/index.js": ""},
		"the export Box":           {"dist/index.d.ts": `export * from "./crate"; export * as dock from "./dock"; export { Gone as Box } from "./crate";`},
		"the export dock":          {"dist/dock.d.ts": ""},
		"package.json:1: the file": {"package.json": ""},
	} {
		coverage := gate.CoverageOf(read(t, library(nil)), read(t, library(changes)))
		if got := fmt.Sprint(coverage.Blind); !strings.Contains(got, want) || (want == "") != (coverage.Blind == nil) {
			t.Errorf("want %q, got %s", want, got)
		}
	}
}
