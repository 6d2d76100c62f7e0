package ranges

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/compare/ranges/codec"
)

// MaxComparisons is with how many of a name's earlier shapes each new one is compared. Without a limit,
// something that changes in every release would cost the square of the releases.
const MaxComparisons = 256

// An extender adds releases to one name. Picture a grid of upgrades, with a row for each version to start
// from and a column for each to end at. It fills the grid a column at a time, and skips the columns, and
// in each the rows, whose lookups have the same answers as the one before.
type extender struct {
	*Name
	timeline *timeline
	decoded  decodedShapes
	comparer apidiff.Comparer
	numbers  map[string]int // of Name.Deltas
	onward   map[run]int    // the changes that reach the column before, by their index
	encoder  codec.Encoder
	parts    map[apidiff.PartKey]uint64 // numbered from 1
	regions  map[regionKey][]int        // the numbers of their groups
}

// A run is neighbouring rows of one column that have the same deltas at one path.
type run struct {
	from   Interval
	deltas int
}

// A column is the upgrades to one release.
type column struct {
	runs    []run
	lastRun map[int]int // by the number of some deltas: the index of their newest run
	tooFar  int         // how many of the first rows are left out
	watched map[Lookup]bool
}

// extend fills the columns from start on.
func extend(ctx context.Context, n *Name, t *timeline, start int) error {
	e := extender{Name: n, timeline: t, numbers: map[string]int{}, onward: map[run]int{}}
	e.parts = map[apidiff.PartKey]uint64{}
	e.regions = map[regionKey][]int{}
	e.decoded.subjects = map[*Shape]*api.Subject{}
	for number, deltas := range n.Deltas {
		e.numbers[string(deltas)] = number
	}
	for i, change := range n.Changes {
		if change.To.Last == Onward {
			e.onward[run{change.From, change.Deltas}] = i
		}
	}
	for to := start; to < len(t.steps); to = n.holdsUntil(t, to) + 1 {
		e.add(to, e.column(to))
		if err := cmp.Or(ctx.Err(), e.decoded.err); err != nil {
			return err
		}
	}
	return nil
}

func (e *extender) view(position int) *view {
	return &view{timeline: e.timeline, decoded: &e.decoded, position: position}
}

// column compares a release with each before it, newest first. It starts with the release itself. That
// finds no change, but its lookups say how far the later releases are just the same.
func (e *extender) column(to int) column {
	c := column{lastRun: map[int]int{}, watched: map[Lookup]bool{}}
	from := to
	for range MaxComparisons + 1 {
		old, now := e.view(from), e.view(to)
		groups := e.compare(old, now)
		rows := Interval{old.same().First, from}
		for _, number := range groups {
			c.add(rows, number)
		}
		c.watch(now)
		if from == to {
			c.watch(old)
		}
		from = rows.First - 1
		if from < 0 {
			break
		}
	}
	c.tooFar = from + 1
	return c
}

func (c *column) watch(v *view) {
	for _, l := range v.asked {
		c.watched[l] = true
	}
}

// add notes deltas for the rows just before those that were added last.
func (c *column) add(rows Interval, deltas int) {
	if last, ok := c.lastRun[deltas]; ok && c.runs[last].from.First == rows.Last+1 {
		c.runs[last].from.First = rows.First
		return
	}
	c.lastRun[deltas] = len(c.runs)
	c.runs = append(c.runs, run{rows, deltas})
}

// add puts a column in the table. A run that the column before also has goes on as the same change.
func (e *extender) add(to int, c column) {
	onward := make(map[run]int, len(c.runs))
	for _, r := range c.runs {
		index, goesOn := e.onward[r]
		if !goesOn {
			index = len(e.Changes)
			e.Changes = append(e.Changes, Change{Window{r.from, Interval{to, Onward}}, r.deltas})
		}
		onward[r] = index
		delete(e.onward, r)
	}
	for _, index := range e.onward {
		e.Changes[index].To.Last = to - 1
	}
	e.onward = onward

	if last := len(e.TooFar) - 1; last >= 0 && e.TooFar[last].To.Last == Onward {
		e.TooFar[last].To.Last = to - 1
	}
	if c.tooFar > 0 {
		e.TooFar = append(e.TooFar, Window{Interval{0, c.tooFar - 1}, Interval{to, Onward}})
	}

	delete(c.watched, Lookup{OfSubject, e.Name.Name})
	e.Watched = slices.SortedFunc(maps.Keys(c.watched), func(a, b Lookup) int {
		return cmp.Or(cmp.Compare(a.Of, b.Of), strings.Compare(a.Key, b.Key))
	})
}
