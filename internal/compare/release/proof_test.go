package release_test

import (
	"fmt"
	"slices"
	"testing"

	"sdklog/internal/rules"
	"sdklog/internal/testkit/changetest"
)

// The usual links are followed on a whole site, in package browsertest. These are the unusual ones.
func TestProofs(t *testing.T) {
	type files = map[string]string
	const (
		bare     = `{"types": "index.d.ts"}`
		main     = "{\"exports\": {\n\".\": \"./index.d.ts\"\n}}"
		withMore = "{\"exports\": {\n\".\": \"./index.d.ts\",\n\"./more\": \"./more.d.ts\"\n}}"
		first    = "export declare const first: number;\n"
	)
	for _, c := range []struct {
		about    string
		old, now files
		want     string // a rule, and where its entry leads
	}{
		{
			"a lost overload is shown on the old side, although another of its name changed",
			files{"package.json": bare, "index.d.ts": "export declare function f(a: string): void;\nexport declare function f(a: number): void;\nexport declare function f(a: boolean): void;\n"},
			files{"package.json": bare, "index.d.ts": "export declare function f(text: string): void;\nexport declare function f(a: number): void;\n"},
			"overload-removed index.d.ts:3 old",
		},
		{
			"a name that comes with a subpath is shown in package.json",
			files{"package.json": main, "index.d.ts": first, "more.d.ts": "export declare class More {}\n"},
			files{"package.json": withMore, "index.d.ts": first, "more.d.ts": "export declare class More {}\n"},
			"subject-added package.json:3 new",
		},
	} {
		var got []string
		for _, change := range rules.Changes(changetest.Compare(changetest.Read(t, c.old), changetest.Read(t, c.now)).Deltas) {
			at := change.Proof()
			side := "new"
			if at.Old {
				side = "old"
			}
			got = append(got, fmt.Sprintf("%s %s:%d %s", change.Rule.ID, at.File, at.Line, side))
		}
		if !slices.Contains(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.about, got, c.want)
		}
	}
}
