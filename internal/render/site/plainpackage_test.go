package site_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"sdklog/internal/testkit/npmtest"
	"sdklog/internal/testkit/sitetest"
)

const (
	lathe = "packages/lathe/"

	latheBefore = `
export declare class Lathe { start(speed: number): void; readonly model: string; }
export declare class Chuck {}
export interface Settings { speed?: number; }
export type Unit = "mm" | "in";
export declare const MAX_SPEED: number;
export declare enum Gear { Low = 0, High = 1 }
export declare function make(settings: Settings): Lathe;
`
	latheAfter = `
export declare class Lathe { start(speed: number): void; stop(): void; static spare(): Lathe; }
export { Lathe as Turner };
export declare class Belt {}
export type Settings = { speed?: number; coolant?: boolean } | "default";
export type Unit = "mm" | "in";
export declare const MAX_SPEED: number;
export declare enum Gear { Low = 0 }
export declare function make(settings: Settings): Lathe;
`
)

// plainSite builds a package without resources from the declarations of each major version.
func plainSite(t *testing.T, versions ...string) built {
	t.Helper()
	registry := npmtest.New(t)
	for i, declarations := range versions {
		version := fmt.Sprintf("%d.0.0", i+1)
		registry.Publish("lathe", version, map[string]string{
			"package.json": fmt.Sprintf(`{"name": "lathe", "version": %q}`, version), "index.d.ts": declarations,
		})
	}
	o := options(t, nil)
	o.Packages = []string{"lathe"}
	return build(t, o, sitetest.LoadFrom(t, registry, "lathe"))
}

func TestEveryKindOfExportHasAPage(t *testing.T) {
	b := plainSite(t, latheBefore, latheAfter)
	documents := b.documents()
	for stem, wanted := range map[string][]string{
		"classes/lathe":       {"model removed", "Members", "static", "since 2.0.0"},
		"classes/chuck":       {"Removed in 2.0.0."},
		"interfaces/settings": {"Already in 1.0.0"}, // it is a type by now, and keeps its address
		"types/unit":          {`"mm"`},
		"constants/max_speed": {"number"},
		"enums/gear":          {"High removed", "Low"},
		"functions/make":      {"settings"},
	} {
		if b.files[lathe+stem+".xml"] == "" {
			t.Fatalf("%s has no feed", stem)
		}
		for _, ext := range []string{".html", ".md"} {
			contains(t, stem+ext, documents[lathe+stem+ext].Text(), wanted...)
		}
	}
	if b.files[lathe+"classes/turner.html"] != "" || b.files[lathe+"types/settings.html"] != "" {
		t.Error("another name for a class, or a subject's new kind, has a page of its own")
	}
	contains(t, "the release", documents[lathe+"releases/2.0.0.html"].Text(), "New classes", "Removed classes")
	contains(t, "the home page", documents["index.html"].Text(), "7 exports")
}

func TestTheFirstDeclarationsDateNothing(t *testing.T) {
	documents := plainSite(t, "", latheBefore).documents()
	contains(t, "the release", documents[lathe+"releases/2.0.0.html"].Text(), "1.0.0 has no type declarations")
	if text := documents[lathe+"classes/lathe.html"].Text(); strings.Contains(text, "since") {
		t.Errorf("a member is dated:\n%s", text)
	}
}

func TestAPlainPackageIsNotSpokenOfAsAProvider(t *testing.T) {
	foreign := regexp.MustCompile(`(?i)resource|SDK|provider|pulumi|stack`)
	for name, doc := range plainSite(t, latheBefore, latheAfter).documents() {
		if word := foreign.FindString(doc.Text()); word != "" && strings.HasPrefix(name, lathe) {
			t.Errorf("%s says %q", name, word)
		}
	}
}
