package ranges

import (
	"maps"
	"math"
	"slices"
	"sort"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
)

// An Interval is the positions First to Last, inclusive, in a package's list of releases.
type Interval struct{ First, Last int }

// Onward is the Last of an interval that no release has ended yet.
const Onward = math.MaxInt32 - 1 // so that one more fits any int

// Holds reports whether the position is in the interval.
func (in Interval) Holds(position int) bool { return in.First <= position && position <= in.Last }

func (in Interval) intersect(other Interval) Interval {
	return Interval{max(in.First, other.First), min(in.Last, other.Last)}
}

// A series is the values that something has had. Before the first it is the zero value.
type series[T any] struct {
	since  []int // the position from which each holds
	values []T
}

func (s *series[T]) set(position int, value T) {
	s.since = append(s.since, position)
	s.values = append(s.values, value)
}

// at returns the value at a position, and the positions around it that have the same.
func (s *series[T]) at(position int) (value T, same Interval) {
	same = Interval{0, Onward}
	if s == nil {
		return value, same
	}
	next := sort.SearchInts(s.since, position+1)
	if next < len(s.since) {
		same.Last = s.since[next] - 1
	}
	if next > 0 {
		same.First = s.since[next-1]
		value = s.values[next-1]
	}
	return value, same
}

// A timeline is the API of each of a package's releases, which it knows by position, oldest first.
type timeline struct {
	releases int
	names    []string                   // all that there have been, sorted
	shapes   map[string]*series[*Shape] // by name; nil where the name does not exist
	outlines map[string]*series[*Shape] // the first of each run of shapes with one outline
	keyed    map[apidiff.Key]*series[[]string]
	aliases  map[string][]Alias // by name
	problems series[[]api.Problem]
}

func newTimeline(steps []Step) *timeline {
	t := &timeline{
		releases: len(steps), shapes: map[string]*series[*Shape]{}, outlines: map[string]*series[*Shape]{},
		keyed: map[apidiff.Key]*series[[]string]{}, aliases: map[string][]Alias{},
	}
	for position, step := range steps {
		if before, _ := t.problems.at(position); !slices.Equal(before, step.Problems) {
			t.problems.set(position, step.Problems)
		}
		for i := range step.Shapes {
			t.addShape(position, &step.Shapes[i])
		}
		for _, change := range step.Keys {
			t.addKey(position, change.Key, step.namesOf(change.Gained), step.namesOf(change.Lost))
		}
	}
	t.names = slices.Sorted(maps.Keys(t.shapes))
	return t
}

func (s Step) namesOf(shapes []int) []string {
	names := make([]string, len(shapes))
	for i, shape := range shapes {
		names[i] = s.Shapes[shape].Name
	}
	return names
}

func (t *timeline) addShape(position int, shape *Shape) {
	shapes, outlines := seriesOf(t.shapes, shape.Name), seriesOf(t.outlines, shape.Name)
	if shape.Data == nil {
		shape = nil
	}
	shapes.set(position, shape)
	if before, _ := outlines.at(position); before == nil || shape == nil || before.Outline != shape.Outline {
		outlines.set(position, shape)
	}
}

// addKey notes the names, each list sorted, that gained and lost a key.
func (t *timeline) addKey(position int, key apidiff.Key, gained, lost []string) {
	keyed := seriesOf(t.keyed, key)
	names, _ := keyed.at(position)
	names = append(apidiff.Without(names, lost), gained...)
	slices.Sort(names)
	keyed.set(position, names)
	if key.Kind != apidiff.AliasKey {
		return
	}
	for _, name := range gained {
		t.aliases[name] = append(t.aliases[name], Alias{key.Text, Interval{position, Onward}})
	}
	for _, name := range lost {
		aliases := t.aliases[name]
		open := slices.IndexFunc(aliases, func(a Alias) bool { return a.Last == Onward && a.Token == key.Text })
		aliases[open].Last = position - 1
	}
}

func seriesOf[K comparable, T any](all map[K]*series[T], key K) *series[T] {
	s := all[key]
	if s == nil {
		s = &series[T]{}
		all[key] = s
	}
	return s
}
