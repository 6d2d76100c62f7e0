package changelog

import (
	"slices"
	"strings"

	"sdklog/internal/compare/apidiff"
	"sdklog/internal/compare/ranges"
	"sdklog/internal/rules"
)

// A NetEntry is an entry of every upgrade in its window.
type NetEntry struct {
	*Entry
	ranges.Window
	Release int // the one that made the change
	// Sides are the entries for the input alone and the output alone, if this one stands for both.
	Sides []Entry
}

// NetEntries returns, by path, what the upgrades within a package's Timeline do to one name. Those of
// an upgrade are the entries of comparing its ends, less the ones graded as docs.
//
// They take several times the memory of the table, so they are made for one name at a time.
func NetEntries(name *ranges.Name) ([]NetEntry, error) {
	groups, err := name.Deltas()
	if err != nil {
		return nil, err
	}
	graded := make([][]NetEntry, len(groups))
	for number, deltas := range groups {
		entries := slices.DeleteFunc(Entries(deltas), func(e Entry) bool { return e.Severity == rules.Docs })
		for i := range entries {
			graded[number] = append(graded[number], NetEntry{Entry: &entries[i], Sides: sidesOf(&entries[i], deltas)})
		}
	}
	var all []NetEntry
	for _, change := range name.Changes {
		for _, e := range graded[change.Group] {
			e.Window = change.Window
			all = append(all, e)
		}
	}
	slices.SortStableFunc(all, func(a, b NetEntry) int { return strings.Compare(a.Path, b.Path) })
	for _, atPath := range runs(all, func(a, b *NetEntry) bool { return a.Path == b.Path }) {
		dateEntries(atPath)
	}
	return all, nil
}

// sidesOf splits an entry that was made from the deltas and stands for both sides.
func sidesOf(e *Entry, deltas []apidiff.Delta) (sides []Entry) {
	if !e.Both {
		return nil
	}
	for _, own := range runs(deltas, func(a, b *apidiff.Delta) bool { return a.Side == b.Side }) {
		alone := Entries(own)
		i := slices.IndexFunc(alone, func(other Entry) bool { return other.Fact == e.Fact })
		if i < 0 { // the sides differ in a detail, such as the type that was removed
			i = slices.IndexFunc(alone, func(other Entry) bool { return other.Verb == e.Verb })
		}
		if i >= 0 {
			sides = append(sides, alone[i])
		}
	}
	return sides
}

// dateEntries finds the release behind each of the entries at one path: the last within all of its
// upgrades that did such a thing. A property that 1.1 added as a string and 1.2 made a number is
// "added as number" only from 1.2 on, but dates from 1.1.
func dateEntries(entries []NetEntry) {
	type kind struct {
		verb     apidiff.Verb
		severity rules.Severity
	}
	did := map[kind][]int{} // the releases whose own page has such an entry, in order
	for _, e := range entries {
		if e.From.Last+1 == e.To.First {
			key := kind{e.Verb, e.Severity}
			did[key] = append(did[key], e.To.First)
		}
	}
	for i := range entries {
		e := &entries[i]
		e.Release = e.To.First
		releases := did[kind{e.Verb, e.Severity}]
		later, _ := slices.BinarySearch(releases, e.To.First+1)
		if later > 0 && releases[later-1] > e.From.Last {
			e.Release = releases[later-1]
		}
	}
}

// ChangeKey is equal for entries that are the same change, wherever it is. With the end of the path it
// makes [Entry.PathKey] and [Entry.SharedKey].
func (e *Entry) ChangeKey() FoldKey {
	key := e.PathKey()
	key.tail = ""
	return key
}
