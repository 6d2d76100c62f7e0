package textdiff

import "slices"

// unreachable marks a path that would leave the box. It stays negative when one is added.
const unreachable = -2

// row returns how far into a the paths of d edits get, indexed by how many of them are deletions.
func (m *matcher) row(d int) []int32 { return m.reach[d*(d+1)/2:][:d+1] }

// lastEdit chooses how the path with so many deletions extends one of the previous row. It returns
// the position in a just after that edit, and the deletions before it.
func lastEdit(previous []int32, deletions int) (x int32, before int) {
	if deletions == len(previous) || deletions > 0 && previous[deletions-1] >= previous[deletions] {
		return previous[deletions-1] + 1, deletions - 1
	}
	return previous[deletions], deletions
}

// search looks for the shortest edit script of r, by Myers' O(ND) algorithm. If that takes more
// edits than it may try, it returns the path that got furthest instead.
func (m *matcher) search(r box) (distance, deletions int, complete bool) {
	a, b := m.a[r.a0:r.a1], m.b[r.b0:r.b1]
	m.reach = m.reach[:0]
	furthest := -1
	previous := []int32{0}
	for d := 0; d <= nearDistance || d <= farDistance && m.steps < allowance; d++ {
		m.reach = slices.Grow(m.reach, d+1)[:len(m.reach)+d+1]
		m.steps += d + 1
		row := m.row(d)
		for k := range row {
			start, _ := lastEdit(previous, k)
			x, y := int(start), int(start)+d-2*k
			if x < 0 || x > len(a) || y > len(b) {
				row[k] = unreachable
				continue
			}
			for x < len(a) && y < len(b) && a[x] == b[y] {
				x, y = x+1, y+1
			}
			row[k] = int32(x)
			m.steps += x - int(start)
			if x == len(a) && y == len(b) {
				return d, k, true
			}
			if x+y > furthest {
				furthest = x + y
				distance = d
				deletions = k
			}
		}
		previous = row
	}
	return distance, deletions, false
}

// follow appends the pairs along a path of the last search, and returns where the path ends.
func (m *matcher) follow(r box, distance, deletions int) (a, b int) {
	first := len(m.pairs)
	end := int(m.row(distance)[deletions])
	for d, k := distance, deletions; d >= 0; d-- {
		start := int32(0)
		before := 0
		if d > 0 {
			start, before = lastEdit(m.row(d-1), k)
		}
		for x := m.row(d)[k] - 1; x >= start; x-- {
			m.pairs = append(m.pairs, pair{int32(r.a0) + x, int32(r.b0+d-2*k) + x})
		}
		k = before
	}
	slices.Reverse(m.pairs[first:])
	return r.a0 + end, r.b0 + end + distance - 2*deletions
}
