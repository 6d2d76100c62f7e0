package apidiff_test

import (
	"maps"
	"testing"

	"pgregory.net/rapid"

	"sdklog/internal/compare/apidiff"
	"sdklog/internal/reader"
	"sdklog/internal/rules"
	"sdklog/internal/testkit/changetest"
	"sdklog/internal/testkit/historytest"
	"sdklog/internal/testkit/seedtest"
)

func TestMain(m *testing.M) { seedtest.Main(m) }

func drawEnds(t *rapid.T) (first, last map[string]string) {
	versions := historytest.Draw(t, historytest.Anything)
	return versions[0], versions[len(versions)-1]
}

func TestAVersionEqualsItself(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		_, files := drawEnds(t)
		if diff := changetest.Compare(changetest.Read(t, files), changetest.Read(t, files)); len(diff.Deltas)+len(diff.Files)+len(diff.Problems) > 0 {
			t.Fatalf("got %+v", diff)
		}
	})
}

func TestSwappingSidesSwapsAddedAndRemoved(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		first, last := drawEnds(t)
		a, b := changetest.Read(t, first), changetest.Read(t, last)
		places := func(old, now *reader.Version, verb apidiff.Verb) map[string]bool {
			found := map[string]bool{}
			for _, c := range rules.Changes(apidiff.Compare(old.API, now.API).Deltas) {
				if c.Verb == verb {
					found[c.Name+" "+string(c.Side)+" "+c.Path] = true
				}
			}
			return found
		}
		for verb, mirror := range map[apidiff.Verb]apidiff.Verb{apidiff.Added: apidiff.Removed, apidiff.Removed: apidiff.Added, apidiff.NowRequired: apidiff.NowOptional} {
			if forth, back := places(a, b, verb), places(b, a, mirror); !maps.Equal(forth, back) {
				t.Fatalf("%s: %v, but %s: %v", verb, forth, mirror, back)
			}
		}
	})
}
