package release_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/compare/release"
	"sdklog/internal/rules"
)

// netEntries returns those of a timeline that has a baseline and then a release for each diff.
func netEntries(diffs [][]apidiff.Delta) []changelog.NetEntry {
	p := changelog.Package{Timeline: []*changelog.Release{{}}}
	for _, deltas := range diffs {
		p.Timeline = append(p.Timeline, &changelog.Release{Diff: release.Diff{Deltas: deltas}})
	}
	var entries []changelog.NetEntry
	p.NetEntries(func(e *changelog.NetEntry) { entries = append(entries, *e) })
	return entries
}

func within(net []changelog.NetEntry, from, to int) (entries []changelog.Entry) {
	for _, e := range net {
		if e.From.First <= from && from <= e.From.Last && e.To.First <= to && to <= e.To.Last {
			entries = append(entries, e.Entry)
		}
	}
	return entries
}

// shows reports whether an entry warns of a break: one at the same property, around it or inside it.
// A shared type may be reported at any of its paths, so there the subject and side must do.
func shows(e changelog.Entry, broken rules.Change, shared bool) bool {
	if e.Severity != rules.Breaking || e.ID != broken.ID && e.ID != broken.Owner() {
		return false
	}
	if e.Path == "" {
		return e.Verb != apidiff.TokenChanged || broken.Path == ""
	}
	if broken.Verb == apidiff.Added && e.Successor == broken.Path {
		return true
	}
	near := strings.HasPrefix(broken.Path+".", e.Path+".") || strings.HasPrefix(e.Path, broken.Path+".")
	return (e.Both || e.Side == broken.Side) && (near || shared)
}

// eachRange passes the net entries of each range with the deltas of comparing its ends.
func eachRange(t *rapid.T, h history, visit func(net []changelog.Entry, direct []apidiff.Delta)) {
	var apis []*api.Package
	var diffs [][]apidiff.Delta
	for i, version := range h.versions {
		if apis = append(apis, read(t, version).API); i > 0 {
			diffs = append(diffs, apidiff.Compare(apis[i-1], apis[i]).Deltas)
		}
	}
	net := netEntries(diffs)
	for to := range apis {
		for from := range to {
			if h.restless && (from+to)%17 != 0 {
				continue
			}
			direct := apidiff.Compare(apis[from], apis[to]).Deltas
			if visit(within(net, from, to), direct); t.Failed() {
				for i, diff := range diffs[from:to] {
					t.Logf("release %d:\n%s", from+i+1, spellAll(diff, "  "))
				}
				t.Fatalf("from %d to %d, net:\n%s\ndirect:\n%s", from, to, lines(within(net, from, to)), spellAll(direct, ""))
			}
		}
	}
}

func lines(entries []changelog.Entry) string {
	var list []string
	for _, e := range entries {
		if e.Verb != apidiff.DocsChanged {
			list = append(list, spell(e.Change)+map[bool]string{true: " (both)"}[e.Both])
		}
	}
	slices.Sort(list)
	return strings.Join(list, "\n")
}

func TestRangesHideNoBreak(t *testing.T) {
	for name, style := range map[string]style{
		"trees":         {releases: 8, returns: true},
		"shared types":  {releases: 8, returns: true, shares: true},
		"a long series": {releases: 36, returns: true, restless: true},
	} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			eachRange(t, drawHistory(t, style), func(net []changelog.Entry, direct []apidiff.Delta) {
				for _, c := range rules.Changes(direct) {
					if c.Severity == rules.Breaking && !slices.ContainsFunc(net, func(e changelog.Entry) bool { return shows(e, c, style.shares) }) {
						t.Errorf("hidden: %s", spell(c))
					}
				}
			})
		}))
	}
}

func TestPlainRangesEqualTheirEnds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		eachRange(t, drawHistory(t, style{releases: 8}), func(net []changelog.Entry, direct []apidiff.Delta) {
			if lines(net) != lines(changelog.Entries(direct)) {
				t.Error("they differ")
			}
		})
	})
}
