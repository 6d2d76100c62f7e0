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
	Deltas  [][]byte // each is those at one path, encoded
	Changes []Change
	// TooFar is the upgrades for which the name was not compared: see [MaxComparisons].
	TooFar []Window
	// Watched are the lookups, besides that of the name itself, on which the newest changes rest. They
	// hold for later releases too, until one of those gives another answer.
	Watched []Lookup
}

// A Change says that each upgrade in the window has the deltas of that number.
type Change struct {
	Window
	Deltas int
}

// Decode returns the deltas of a number. They are in order of side.
func (n *Name) Decode(number int) ([]apidiff.Delta, error) {
	return new(codec.Decoder).Deltas(n.Deltas[number])
}

// Extend makes the table cover all the steps, which are a package's releases from the oldest on. It must
// be empty or have been made from the first of them; the result does not depend on how many.
func (t *Table) Extend(ctx context.Context, steps []Step, jobs int) error {
	timeline := newTimeline(steps)
	known := map[string]Name{}
	for _, n := range t.Names {
		known[n.Name] = n
	}
	names := make([]Name, len(timeline.names))
	g, ctx := errgroup.WithContext(ctx)
	g.SetLimit(jobs)
	for _, i := range timeline.largestFirst() {
		name := timeline.names[i]
		names[i] = known[name]
		start := 0
		if names[i].Name != "" {
			start = names[i].holdsUntil(timeline, t.Releases-1) + 1
		}
		names[i].Name = name
		names[i].Stages = timeline.stages(name)
		if start < len(steps) {
			g.Go(func() error { return extend(ctx, &names[i], timeline, start) })
		}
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

// holdsUntil returns the last release to which the changes for upgrades to a position hold as well.
func (n *Name) holdsUntil(t *timeline, position int) int {
	v := view{timeline: t, position: position, asked: slices.Concat(n.Watched, []Lookup{{OfSubject, n.Name}})}
	return v.same().Last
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
