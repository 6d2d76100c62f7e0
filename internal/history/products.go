package history

import (
	"sdklog/internal/changelog"
	"sdklog/internal/compare/chunk"
	"sdklog/internal/compare/release"
	"sdklog/internal/history/cache"
)

// A product is one kind of result that is worked out from a version and kept in the cache.
// To keep something more, declare a product and add it to [products]: planning, shards, the
// workers, loading and pruning all go by that list.
type product struct {
	name string // part of the key
	// paired says that it is made from the version and its base, and not from the version alone.
	paired bool
	// wanted says whether the changelog needs it for a version that is no gap.
	wanted func(s step) bool
	// make returns a value for gob, and any chunks of page data that the value names. The base is
	// nil unless the product is paired and the version has one.
	make func(base, v *reading) (value any, chunks []chunk.Chunk)
	// load puts the stored value into the changelog. Calls run at the same time, so each may write
	// only to what no other does.
	load func(from result, r *changelog.Release, into *loading) error
}

var products = []*product{diffs, inventories, snapshots, sourceFiles, ownSections, latestChangelogs, shapeSteps}

// A loading is a package's changelog while its results are read.
type loading struct {
	notes   shippedNotes
	current release.Snapshot // of the latest version
}

// A result is one stored product.
type result struct {
	store store
	key   cache.Key
}

// decode fills in value, and returns the names of its chunks.
func (r result) decode(value any) (chunks []string, err error) { return r.store.get(r.key, value) }

// diffs are what each version changed.
var diffs = &product{
	name:   "diff",
	paired: true,
	wanted: func(s step) bool { return s.base != nil },
	make: func(base, v *reading) (any, []chunk.Chunk) {
		diff, lines := release.Compare(base.Version, v.Version)
		return diff, diff.Pack(lines)
	},
	load: func(from result, r *changelog.Release, _ *loading) (err error) {
		var diff release.Diff
		r.Chunks, err = from.decode(&diff)
		r.SetDiff(&diff)
		return err
	},
}

// inventories are what a baseline has, in place of a diff.
var inventories = &product{
	name:   "inventory",
	wanted: func(s step) bool { return s.base == nil },
	make:   func(_, v *reading) (any, []chunk.Chunk) { return release.Inventory(v.API), nil },
	load: func(from result, r *changelog.Release, _ *loading) error {
		var inventory release.Snapshot
		_, err := from.decode(&inventory)
		r.Inventory = inventory.Subjects
		r.Dialect = inventory.Dialect
		r.Problems = inventory.Problems
		r.NoAPI = inventory.Subjects == nil
		return err
	},
}

// snapshots describe the latest version in full.
var snapshots = &product{
	name:   "snapshot",
	wanted: func(s step) bool { return s.latest },
	make:   func(_, v *reading) (any, []chunk.Chunk) { return release.Describe(v.API), nil },
	load: func(from result, _ *changelog.Release, into *loading) error {
		_, err := from.decode(&into.current)
		return err
	},
}

// sourceFiles are a version's files, for browsing.
var sourceFiles = &product{
	name:   "sources",
	wanted: func(s step) bool { return s.pkg.Browse == BrowseAll || s.pkg.Browse == BrowseLatest && s.latest },
	make: func(_, v *reading) (any, []chunk.Chunk) {
		chunks, index := chunk.Sources(v.Tree)
		return index, chunks
	},
	load: func(from result, r *changelog.Release, _ *loading) (err error) {
		r.SourceChunks, err = from.decode(&r.SourceIndex)
		return err
	},
}
