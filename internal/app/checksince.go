package app

import (
	"context"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"sdklog/internal/compare/apidiff"
	"sdklog/internal/history"
	"sdklog/internal/project/findings"
	"sdklog/internal/project/verdict"
	"sdklog/internal/reader"
	"sdklog/internal/rules"
	"sdklog/internal/source"
)

// maxCompared is how many versions between the two ends are read for one package. Those in the cache
// count too, so that a report does not depend on what is there.
const maxCompared = 10

// A bisection finds the releases that brought some changes, by comparing the older end with versions on the way.
type bisection struct {
	pair     *pair
	versions []source.Version // from the older end to the newer
	compared map[int][]uint64 // by index: the sorted marks of the changes that a version already has
}

// findReleases fills in the release that brought each item. That is a courtesy: an item keeps none
// if that takes too many versions, or if a version cannot be read.
func (c *check) findReleases(ctx context.Context, p *pair, items []*verdict.Item) error {
	b := &bisection{pair: p, versions: versionsBetween(c.listings[p.ends[0].Package], p.ends), compared: map[int][]uint64{}}
	bySeverity := func(a, b *verdict.Item) int { return int(a.Severity) - int(b.Severity) }
	for _, item := range slices.SortedStableFunc(slices.Values(items), bySeverity) {
		if b.versions != nil && !item.Findings[0].Unlisted {
			item.Since = b.find(ctx, mark(item.Delta, item.Fact))
		}
	}
	return ctx.Err()
}

// versionsBetween returns the ends with the stable versions between them, in order, or nil for a downgrade.
func versionsBetween(listing *source.Listing, ends [2]source.Version) []source.Version {
	if !isBefore(ends[0].Number, ends[1].Number) {
		return nil
	}
	versions := ends[:]
	for _, v := range listing.Versions {
		if !strings.Contains(v.Number, "-") && isBefore(ends[0].Number, v.Number) && isBefore(v.Number, ends[1].Number) {
			versions = append(versions, v)
		}
	}
	slices.SortFunc(versions, func(a, b source.Version) int { return compareNumbers(a.Number, b.Number) })
	return versions
}

// mark is a hash that tells a change from the others since the older end.
func mark(d *apidiff.Delta, fact apidiff.Fact) uint64 {
	return xxh3.HashString(strings.Join([]string{d.Name, string(d.Side), d.Path, string(fact.Verb), fact.Is}, "\n"))
}

// find returns the version that has a change while the one before it does not, or "".
func (b *bisection) find(ctx context.Context, change uint64) string {
	without := 0 // the index of a version that lacks the change
	with := len(b.versions) - 1
	for without+1 < with {
		middle := b.next(without, with)
		marks := b.marksOf(ctx, middle)
		if marks == nil {
			return ""
		}
		if _, has := slices.BinarySearch(marks, change); has {
			with = middle
		} else {
			without = middle
		}
	}
	return b.versions[with].Number
}

// next chooses a version between two: one that was compared already, or else either side of a new major
// version, where most breaks are, or else the middle.
func (b *bisection) next(low, high int) int {
	for i := low + 1; i < high; i++ {
		if b.compared[i] != nil {
			return i
		}
	}
	major := func(i int) string { return strings.Split(b.versions[i].Number, ".")[0] }
	for i := high - 1; i > low; i-- {
		if major(i) != major(i-1) || major(i) != major(i+1) {
			return i
		}
	}
	return (low + high) / 2
}

// marksOf returns the marks of the changes from the older end to a version, or nil if they are not to be had.
func (b *bisection) marksOf(ctx context.Context, i int) []uint64 {
	marks, isCompared := b.compared[i]
	if isCompared || len(b.compared) == maxCompared {
		return marks
	}
	marks, err := history.Cached(b.pair.catalog.cache, "marks 1", b.versions[0], b.versions[i], func() ([]uint64, error) {
		return b.readMarks(ctx, b.versions[i])
	})
	if err != nil {
		marks = nil
	}
	b.compared[i] = marks
	return marks
}

func (b *bisection) readMarks(ctx context.Context, v source.Version) (marks []uint64, err error) {
	tree, err := b.pair.catalog.tree(ctx, v)
	if err != nil {
		return nil, err
	}
	old, _, err := b.pair.read(ctx)
	if err != nil {
		return nil, err
	}
	version, err := reader.Read(tree.Sharing(old.Tree), old)
	if err != nil {
		return nil, err
	}
	if len(version.API.Subjects) == 0 { // a broken publish would seem to have brought every removal
		return nil, nil
	}
	marks = []uint64{0} // never nil, which means that there is no answer
	for _, change := range rules.Changes(findings.Deltas(old.API, version.API)) {
		marks = append(marks, mark(change.Delta, change.Fact))
	}
	slices.Sort(marks)
	return marks, nil
}
