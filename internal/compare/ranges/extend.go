package ranges

import (
	"cmp"
	"context"
	"slices"

	"sdklog/internal/compare/apidiff"
	"sdklog/internal/compare/ranges/codec"
)

// MaxComparisons limits the earlier shapes of a name that each new one is compared with. Without a limit,
// something that changes in every release would cost the square of the releases.
const MaxComparisons = 256

// An extender adds releases to one name after another. Picture a grid of upgrades, with a row for each
// version to start from and a column for each to end at. It fills the grid a column at a time, and skips
// the columns, and in each the rows, whose lookups have the same answers as the one before.
type extender struct {
	timeline *timeline
	old, now view
	comparer apidiff.Comparer
	encoder  codec.Encoder
	decoded  decodedShapes
	group    []apidiff.Delta
	nameWork
}

// nameWork is what an extender knows of the name that it is at.
type nameWork struct {
	*Name
	encoded []string                   // the groups, by number
	numbers map[string]int             // of those
	onward  map[run]int                // for each run of the column before, its index in Changes
	parts   map[apidiff.PartKey]uint64 // numbered from 1
	regions map[regionKey][]int        // the numbers of their groups
}

func newExtender(t *timeline) *extender {
	e := &extender{timeline: t}
	e.old = view{timeline: t, decoded: &e.decoded}
	e.now = e.old
	return e
}

// A run is neighbouring rows of one column that have the same deltas at one path.
type run struct {
	from  Interval
	group int
}

// A column is the upgrades to one release.
type column struct {
	runs    []run
	lastRun map[int]int // by the number of a group: the index of its newest run
	tooFar  int         // how many of the first rows are left out
	holdsTo int         // the last release for which the column is the same
}

// extend fills the columns that a name lacks. known is how many releases the table had. A name that
// was in the table has their columns already.
func (e *extender) extend(ctx context.Context, n *Name, known int) error {
	to := 0
	if n.Stages != nil {
		to = e.lastUnchanged(n, known-1) + 1
	}
	n.Stages = e.timeline.stages(n.Name)
	n.Aliases = e.timeline.aliases[n.Name]
	if to >= e.timeline.releases {
		return nil
	}
	if err := e.begin(n); err != nil {
		return err
	}
	for to < e.timeline.releases {
		c := e.column(to)
		if err := cmp.Or(ctx.Err(), e.decoded.err); err != nil {
			return err
		}
		e.add(to, c)
		to = c.holdsTo + 1
	}
	n.Groups = codec.Pack(e.encoded)
	slices.SortFunc(e.now.asked, Lookup.compare)
	n.Watched = slices.Clone(slices.Compact(e.now.asked))
	return nil
}

// lastUnchanged returns the last release whose column is the same as that of a position, because the
// name's watched lookups have the same answers.
func (e *extender) lastUnchanged(n *Name, position int) int {
	e.now.moveTo(position)
	for _, l := range n.Watched {
		e.now.repeat(l)
	}
	return e.now.same.Last
}

func (e *extender) begin(n *Name) error {
	e.decoded.forget()
	e.comparer.Forget()
	e.nameWork = nameWork{
		Name: n, numbers: map[string]int{}, onward: map[run]int{},
		parts: map[apidiff.PartKey]uint64{}, regions: map[regionKey][]int{},
	}
	for i, change := range n.Changes {
		if change.To.Last == Onward {
			e.onward[run{change.From, change.Group}] = i
		}
	}
	known, err := codec.Unpack(n.Groups)
	for _, group := range known {
		e.number(group)
	}
	return err
}

// column compares a release with each before it, newest first. Those in which the name has the same
// shape need no comparison.
func (e *extender) column(to int) column {
	c := column{lastRun: map[int]int{}}
	e.now.moveTo(to)
	e.now.shape(e.Name.Name)
	from := e.now.same.First - 1
	for compared := 0; from >= 0 && compared < MaxComparisons; compared++ {
		e.old.moveTo(from)
		groups := e.compare()
		rows := Interval{e.old.same.First, from}
		for _, number := range groups {
			c.add(rows, number)
		}
		from = rows.First - 1
	}
	c.tooFar = from + 1
	c.holdsTo = e.now.same.Last
	return c
}

// add notes a group for the rows just before those that were added last.
func (c *column) add(rows Interval, group int) {
	if last, ok := c.lastRun[group]; ok && c.runs[last].from.First == rows.Last+1 {
		c.runs[last].from.First = rows.First
		return
	}
	c.lastRun[group] = len(c.runs)
	c.runs = append(c.runs, run{rows, group})
}

// add puts a column in the table. A run that the column before also has goes on as the same change.
func (e *extender) add(to int, c column) {
	onward := make(map[run]int, len(c.runs))
	for _, r := range c.runs {
		index, goesOn := e.onward[r]
		if !goesOn {
			index = len(e.Changes)
			e.Changes = append(e.Changes, Change{Window{r.from, Interval{to, Onward}}, r.group})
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
}
