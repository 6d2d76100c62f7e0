package changelog_test

import (
	"fmt"
	"slices"
	"testing"

	"sdklog/internal/changelog"
	"sdklog/internal/compare/ranges"
	"sdklog/internal/testkit/sdktest"
)

func upgradesOf(t *testing.T, models ...sdktest.SDK) *ranges.Table {
	t.Helper()
	_, versions := walk(t, models...)
	var steps []ranges.Step
	var base *ranges.Release
	for _, v := range versions {
		now := &ranges.Release{API: v.API}
		steps = append(steps, ranges.NewStep(base, now))
		base = now
	}
	var table ranges.Table
	if err := table.Extend(t.Context(), steps, 1); err != nil {
		t.Fatal(err)
	}
	return &table
}

// between returns the entries of an upgrade, and the release that made each.
func between(t *testing.T, upgrades *ranges.Table, from, to int) (entries []changelog.Entry, madeIn []int) {
	for i := range upgrades.Names {
		all, err := changelog.NetEntries(&upgrades.Names[i])
		if err != nil {
			t.Fatal(err)
		}
		for _, e := range all {
			if e.Holds(from, to) {
				entries = append(entries, *e.Entry)
				madeIn = append(madeIn, e.Release)
			}
		}
	}
	return entries, madeIn
}

func TestARenameKeepsTheBreaksThatFollowIt(t *testing.T) {
	renamed := func(list props) sdktest.SDK {
		return sdktest.SDK{Resources: subjects{{Name: "New", Aliases: []string{"acme:index/old:Old"}, Props: list}}}
	}
	secret := props{{Name: "secret"}}
	upgrades := upgradesOf(t, sdktest.SDK{Resources: subjects{{Name: "Old", Props: secret}}}, renamed(secret), renamed(nil), sdktest.SDK{})

	entries, madeIn := between(t, upgrades, 0, 2)
	expectLines(t, entries, "breaking Old renamed to New (with an alias)")
	expectLines(t, entries[0].Inside, "breaking New secret removed, was string (input and output)")
	if !slices.Equal(madeIn, []int{1}) {
		t.Errorf("made in %v, want 1", madeIn)
	}
	entries, _ = between(t, upgrades, 0, 3)
	expectLines(t, entries, "breaking Old removed")
}

func TestAnEntryDatesFromTheReleaseThatMadeIt(t *testing.T) {
	with := func(zone sdktest.Prop) sdktest.SDK { return sdktest.SDK{Config: props{zone}} }
	upgrades := upgradesOf(t, sdktest.SDK{},
		with(sdktest.Prop{Name: "zone"}),
		with(sdktest.Prop{Name: "zone", Type: "number"}),
		with(sdktest.Prop{Name: "zone", Type: "number", Required: true}))
	for to, want := range map[int]int{1: 1, 2: 1, 3: 3} { // it breaks only once it is required
		if _, madeIn := between(t, upgrades, 0, to); !slices.Equal(madeIn, []int{want}) {
			t.Errorf("up to release %d, the addition dates from %v, want %d", to, madeIn, want)
		}
	}
}

func TestANameThatAlwaysChangesIsComparedOnlySoFar(t *testing.T) {
	var models []sdktest.SDK
	for i := range ranges.MaxComparisons + 2 {
		models = append(models, sdktest.SDK{Config: props{{Name: "zone", Default: fmt.Sprint(i)}}})
	}
	upgrades := upgradesOf(t, models...)
	provider := slices.IndexFunc(upgrades.Names, func(n ranges.Name) bool { return n.Name == "Provider" })
	for from, wantTooFar := range []bool{true, false} {
		to := len(models) - 1
		entries, _ := between(t, upgrades, from, to)
		tooFar := slices.ContainsFunc(upgrades.Names[provider].TooFar, func(w ranges.Window) bool { return w.Holds(from, to) })
		if tooFar != wantTooFar || (entries == nil) != wantTooFar {
			t.Errorf("from %d: too far is %t, with %d entries", from, tooFar, len(entries))
		}
	}
}
