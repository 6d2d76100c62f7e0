package apidiff_test

import (
	"fmt"
	"strings"
	"testing"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/rules"
	"sdklog/internal/testkit/changetest"
)

func TestManyOverloadsAreMatchedWhereverTheyStand(t *testing.T) {
	version := func(own string) *api.Package {
		var text strings.Builder
		for _, prefix := range []string{own, "kept"} {
			for i := range 300 {
				fmt.Fprintf(&text, "export declare function get(kind: \"%s%d\"): string;\n", prefix, i)
			}
		}
		return changetest.Read(t, map[string]string{"index.d.ts": text.String()}).API
	}
	changes := rules.Changes(apidiff.Compare(version("gone"), version("new")).Deltas)
	if len(changes) != 2 {
		t.Fatalf("got %d changes", len(changes))
	}
	for _, c := range changes {
		if strings.Contains(c.Was+c.Is, "kept") || c.Verb == apidiff.OverloadRemoved && c.Severity != rules.Breaking {
			t.Errorf("%s %s %.80s", c.Severity, c.Verb, c.Was+c.Is)
		}
	}
}
