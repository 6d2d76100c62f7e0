package textdiff

import (
	"slices"
	"sort"
)

const (
	// A search for the shortest script may try farDistance edits until the comparison has taken
	// allowance steps, some tens of milliseconds, and nearDistance edits from then on.
	nearDistance = 256
	farDistance  = 2048
	allowance    = 16 << 20
	// maxDepth is how often a stretch may be split at unique tokens within another.
	maxDepth = 8
)

// A box is the tokens a[a0:a1] and b[b0:b1].
type box struct{ a0, a1, b0, b1 int }

// A pair is a token of a and an equal token of b.
type pair struct{ a, b int32 }

// A matcher finds a long common subsequence of two lists of ids: the longest where they are close
// (Myers), and otherwise one through the tokens that occur once in each (patience).
type matcher struct {
	a, b     []int32 // the ids that occur on both sides
	aAt, bAt []int32 // where each of them was
	uses     []use   // by id; all zero between steps
	pairs    []pair  // the subsequence so far, in order
	reach    []int32 // see search
	steps    int     // taken by the searches of this comparison
	result   []box
}

type use struct{ inA, inB, atB int32 }

// changes returns what lies outside the common subsequence, valid until the next call.
// All ids are below idCount.
func (m *matcher) changes(a, b []int32, idCount int) []box {
	// A token that only one side has can never match, and most changed lines are of that kind.
	// Without them the distance left to search is small.
	m.uses = zeroed(m.uses, idCount)
	m.tally(a, b)
	m.a, m.aAt = m.shared(a, m.a[:0], m.aAt[:0])
	m.b, m.bAt = m.shared(b, m.b[:0], m.bAt[:0])
	clear(m.uses)

	m.pairs = m.pairs[:0]
	m.result = m.result[:0]
	m.match(box{0, len(m.a), 0, len(m.b)}, 0)

	var i, j int
	skipTo := func(nextI, nextJ int) {
		if nextI > i || nextJ > j {
			m.result = append(m.result, box{i, nextI, j, nextJ})
		}
		i, j = nextI+1, nextJ+1
	}
	for _, p := range m.pairs {
		skipTo(int(m.aAt[p.a]), int(m.bAt[p.b]))
	}
	skipTo(len(a), len(b))
	return m.result
}

func (m *matcher) tally(a, b []int32) {
	for _, id := range a {
		m.uses[id].inA++
	}
	for j, id := range b {
		m.uses[id].inB++
		m.uses[id].atB = int32(j)
	}
}

func (m *matcher) shared(ids, kept, at []int32) ([]int32, []int32) {
	for i, id := range ids {
		if u := m.uses[id]; u.inA > 0 && u.inB > 0 {
			kept = append(kept, id)
			at = append(at, int32(i))
		}
	}
	return kept, at
}

// match appends the pairs within r.
func (m *matcher) match(r box, depth int) {
	for r.a0 < r.a1 && r.b0 < r.b1 {
		distance, deletions, complete := m.search(r)
		if !complete && depth < maxDepth {
			if anchors := m.anchors(r); len(anchors) > 0 {
				for _, p := range anchors {
					m.match(box{r.a0, int(p.a), r.b0, int(p.b)}, depth+1)
					m.pairs = append(m.pairs, p)
					r.a0, r.b0 = int(p.a)+1, int(p.b)+1
				}
				depth++
				continue
			}
			depth = maxDepth // looking again after every short advance would be quadratic
		}
		r.a0, r.b0 = m.follow(r, distance, deletions)
	}
}

// anchors returns the longest chain of tokens that occur once on each side of r, in the same order.
func (m *matcher) anchors(r box) []pair {
	a, b := m.a[r.a0:r.a1], m.b[r.b0:r.b1]
	m.tally(a, b)
	var unique []pair
	for i, id := range a {
		if u := m.uses[id]; u.inA == 1 && u.inB == 1 {
			unique = append(unique, pair{int32(r.a0 + i), int32(r.b0) + u.atB})
		}
	}
	for _, ids := range [][]int32{a, b} {
		for _, id := range ids {
			m.uses[id] = use{}
		}
	}

	ends := []int32{-1} // ends[n] is the last of the chain of n that ends lowest in b
	previous := make([]int32, len(unique))
	for i, p := range unique {
		n := sort.Search(len(ends)-1, func(n int) bool { return unique[ends[n+1]].b > p.b })
		previous[i] = ends[n]
		if n+1 == len(ends) {
			ends = append(ends, 0)
		}
		ends[n+1] = int32(i)
	}
	chain := make([]pair, 0, len(ends))
	for i := ends[len(ends)-1]; i >= 0; i = previous[i] {
		chain = append(chain, unique[i])
	}
	slices.Reverse(chain)
	return chain
}
