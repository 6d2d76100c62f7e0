package ranges

import (
	"encoding/binary"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
)

// The deltas at one path are stored together, as a numbered group, because one entry may stand for
// several of them, such as an input and its output.

// A region is all that a comparison finds at and below the path of an [apidiff.Part]. The same region
// recurs in many comparisons of a large resource, and is compared only once.
type region struct {
	parts  []apidiff.Part // at most one to a side, unless the sides are cut in different places
	deltas []*apidiff.Delta
}

// A regionKey is equal for regions that have the same groups.
type regionKey struct {
	parts  string // their numbers
	deltas string // encoded
}

// compare returns the numbers of the groups that one comparison finds.
func (e *extender) compare() []int {
	deltas, parts := e.comparer.Name(e.Name.Name, &e.old, &e.now)
	if len(parts) == 0 {
		return e.groups(deltas)
	}
	var regions []*region
	byPath := map[string]*region{}
	slices.SortStableFunc(parts, func(a, b apidiff.Part) int { return strings.Compare(a.Path, b.Path) })
	for _, part := range parts {
		r := regionAt(byPath, part.Path)
		if r == nil {
			r = &region{}
			regions = append(regions, r)
			byPath[part.Path] = r
		}
		r.parts = append(r.parts, part)
	}
	var outside []*apidiff.Delta
	for _, d := range deltas {
		if r := regionAt(byPath, d.Path); r != nil {
			r.deltas = append(r.deltas, d)
		} else {
			outside = append(outside, d)
		}
	}
	numbers := e.groups(outside)
	for _, r := range regions {
		numbers = append(numbers, e.regionGroups(r)...)
	}
	return numbers
}

// regionAt returns the region that holds a path, or nil.
func regionAt(byPath map[string]*region, path string) *region {
	for path != "" && byPath[path] == nil {
		path = api.Parent(path)
	}
	return byPath[path]
}

// regionGroups compares the parts of a region, unless an earlier comparison had the same region.
func (e *extender) regionGroups(r *region) []int {
	var parts []byte
	for _, part := range r.parts {
		if e.parts[part.PartKey] == 0 {
			e.parts[part.PartKey] = uint64(len(e.parts) + 1)
		}
		parts = binary.AppendUvarint(parts, e.parts[part.PartKey])
	}
	key := regionKey{string(parts), string(e.encode(r.deltas))}
	numbers, known := e.regions[key]
	if known {
		return numbers
	}
	asked := len(e.old.asked) + len(e.now.asked)
	numbers = e.groups(apidiff.WithParts(r.deltas, r.parts))
	// A result that needed a lookup is not kept, as other versions may answer differently.
	if len(e.old.asked)+len(e.now.asked) == asked {
		e.regions[key] = numbers
	}
	return numbers
}

// groups splits deltas by path, and returns the number of each group.
func (e *extender) groups(deltas []*apidiff.Delta) (numbers []int) {
	for len(deltas) > 0 {
		end := 1
		for end < len(deltas) && deltas[end].Path == deltas[0].Path {
			end++
		}
		numbers = append(numbers, e.number(e.encode(deltas[:end])))
		deltas = deltas[end:]
	}
	return numbers
}

// number stores a group, unless the same is there already.
func (e *extender) number(encoded []byte) int {
	number, known := e.numbers[string(encoded)]
	if !known {
		number = len(e.encoded)
		e.encoded = append(e.encoded, string(encoded))
		e.numbers[e.encoded[number]] = number
	}
	return number
}

func (e *extender) encode(deltas []*apidiff.Delta) []byte {
	e.group = e.group[:0]
	for _, d := range deltas {
		e.group = append(e.group, *d)
	}
	return e.encoder.Deltas(e.group)
}
