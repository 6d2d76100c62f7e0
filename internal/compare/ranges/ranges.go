// Package ranges works out the changes of every upgrade of a package: from each release to each later
// one. They are exactly what comparing those two versions gives, less the changes to docs.
//
// Comparing every pair would take the square of the releases. But the comparer works on one name at a
// time, and its result depends only on what it looks up in the two versions. So one comparison holds for
// a whole [Window] of upgrades: those at whose ends all its lookups have the same answers. A subject has
// few shapes in its life, and the work is the square of those.
//
// The cache keeps a [Step] for each release, and the [Table] of results, which a new release extends.
package ranges

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/compare/ranges/codec"
)

// A Window is the upgrades that start in From and end in To.
type Window struct{ From, To Interval }

// Holds reports whether an upgrade is in the window.
func (w Window) Holds(from, to int) bool { return w.From.Holds(from) && w.To.Holds(to) }

// A Table is the changes of every upgrade within the first releases of a package.
type Table struct {
	Releases int
	Names    []Name                // sorted
	Problems map[int][]api.Problem // by release
}

// A Name is the changes to what one name stands for.
type Name struct {
	Name    string
	Stages  []Stage
	Aliases []Alias
	Groups  []byte // see [Name.Deltas]
	Changes []Change
	// TooFar is the upgrades for which the name was not compared: see [MaxComparisons].
	TooFar []Window
	// Watched are the lookups on which the newest changes rest. Those changes hold for later releases
	// too, until one of the lookups has another answer.
	Watched []Lookup
}

// A Change says that each upgrade in the window has the group of deltas with that number.
type Change struct {
	Window
	Group int
}

// Deltas returns the groups by number. Each is the deltas at one path, in order of side.
func (n *Name) Deltas() ([][]apidiff.Delta, error) {
	encoded, err := codec.Unpack(n.Groups)
	if err != nil {
		return nil, err
	}
	var decoder codec.Decoder
	groups := make([][]apidiff.Delta, len(encoded))
	for i, data := range encoded {
		groups[i], err = decoder.Deltas(data)
		if err != nil {
			return nil, err
		}
	}
	return groups, nil
}

// Extend makes the table cover all the steps, which are a package's releases from the oldest on. The table
// must be empty, or have been made from the first few of them; the result does not depend on how many.
// After an error it is of no use.
func (t *Table) Extend(ctx context.Context, steps []Step, jobs int) error {
	timeline := newTimeline(steps)
	known := make(map[string]*Name, len(t.Names))
	for i := range t.Names {
		known[t.Names[i].Name] = &t.Names[i]
	}
	names := make([]Name, len(timeline.names))
	queue := make(chan int, len(names))
	for _, i := range timeline.largestFirst() {
		queue <- i
	}
	close(queue)
	g, ctx := errgroup.WithContext(ctx)
	for range jobs {
		g.Go(func() error {
			e := newExtender(timeline)
			for i := range queue {
				n := cmp.Or(known[timeline.names[i]], &Name{Name: timeline.names[i]})
				if err := e.extend(ctx, n, t.Releases); err != nil {
					return err
				}
				names[i] = *n
			}
			return nil
		})
	}
	if err := g.Wait(); err != nil {
		return err
	}
	*t = Table{Releases: len(steps), Names: names, Problems: map[int][]api.Problem{}}
	for position, step := range steps {
		t.Problems[position] = step.Problems
	}
	return nil
}

// largestFirst returns the numbers of the timeline's names, so that no long job is left for last.
func (t *timeline) largestFirst() []int {
	numbers := make([]int, len(t.names))
	sizes := make([]int, len(t.names))
	for i, name := range t.names {
		numbers[i] = i
		for _, shape := range t.shapes[name].values {
			if shape != nil {
				sizes[i] += len(shape.Data)
			}
		}
	}
	slices.SortFunc(numbers, func(a, b int) int { return sizes[b] - sizes[a] })
	return numbers
}
