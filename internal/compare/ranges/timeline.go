package ranges

import (
	"maps"
	"math"
	"slices"
	"sort"

	"sdklog/internal/api"
)

// An Interval is the positions First to Last, inclusive, in a package's list of releases.
type Interval struct{ First, Last int }

// Onward is the Last of an interval that no release has ended yet.
const Onward = math.MaxInt32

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
	if last := len(s.since) - 1; last >= 0 && s.since[last] == position {
		s.values[last] = value
		return
	}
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
	steps    []Step
	names    []string                   // all that there have been, sorted
	shapes   map[string]*series[*Shape] // by name; nil where the name does not exist
	exists   map[string]*series[bool]
	keyed    map[string]*series[[]string]
	problems series[[]api.Problem]
}

func newTimeline(steps []Step) *timeline {
	t := &timeline{steps: steps, shapes: map[string]*series[*Shape]{}, exists: map[string]*series[bool]{}, keyed: map[string]*series[[]string]{}}
	for position, step := range steps {
		t.add(position, step)
	}
	t.names = slices.Sorted(maps.Keys(t.shapes))
	return t
}

func (t *timeline) add(position int, step Step) {
	if before, _ := t.problems.at(position); !slices.Equal(before, step.Problems) {
		t.problems.set(position, step.Problems)
	}
	lost := map[string][]string{} // by key: the names that no longer have it, sorted
	gained := map[string][]string{}
	for i := range step.Shapes {
		shape := &step.Shapes[i]
		var keys []string
		before, _ := t.shapes[shape.Name].at(position)
		if before != nil {
			keys = before.Keys
		}
		if before == nil || shape.Data == nil {
			seriesOf(t.exists, shape.Name).set(position, shape.Data != nil)
		}
		noteMissing(lost, shape.Name, keys, shape.Keys)
		noteMissing(gained, shape.Name, shape.Keys, keys)
		if shape.Data == nil {
			seriesOf(t.shapes, shape.Name).set(position, nil)
		} else {
			seriesOf(t.shapes, shape.Name).set(position, shape)
		}
	}
	for key, gone := range lost {
		names, _ := t.keyed[key].at(position)
		t.keyed[key].set(position, slices.DeleteFunc(slices.Clone(names), func(name string) bool { return has(gone, name) }))
	}
	for key, come := range gained {
		names, _ := t.keyed[key].at(position)
		names = slices.Concat(names, come)
		slices.Sort(names)
		seriesOf(t.keyed, key).set(position, names)
	}
}

// noteMissing lists the name under each of the keys that the others lack.
func noteMissing(byKey map[string][]string, name string, keys, others []string) {
	for _, key := range keys {
		if !has(others, key) {
			byKey[key] = append(byKey[key], name)
		}
	}
}

func has(sorted []string, item string) bool {
	_, found := slices.BinarySearch(sorted, item)
	return found
}

func seriesOf[T any](all map[string]*series[T], key string) *series[T] {
	if all[key] == nil {
		all[key] = &series[T]{}
	}
	return all[key]
}
