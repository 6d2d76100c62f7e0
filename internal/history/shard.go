package history

import (
	"cmp"
	"slices"
)

// A Shard is one of several runs that share the work. The zero Shard is all of it.
type Shard struct{ Index, Count int } // Index counts from 1

// share says of each version whether it is the shard's. A shard gets stretches of neighbours, since
// the first of each stretch costs a second read, of its base. The choice depends on the listings
// alone, so shards agree whatever each has cached.
func (s Shard) share(packages []*Package) map[*version]bool {
	own := map[*version]bool{}
	count := max(s.Count, 1)
	give := func(v *version, shard int) { own[v] = s.Count == 0 || shard%count+1 == s.Index }

	// Packages with sizes are laid end to end, and cut by size.
	var row []*version
	var ends []int64
	var total int64
	for turn, p := range packages {
		usual := p.usualSize()
		for i, v := range p.versions {
			if usual == 0 {
				give(v, turn+deal(i, len(p.versions), count))
				continue
			}
			total += min(cmp.Or(v.Size, usual), 1<<30)
			row = append(row, v)
			ends = append(ends, total)
		}
	}
	for i, v := range row {
		give(v, int(float64(ends[i]-1)/float64(total)*float64(count)))
	}
	return own
}

// deal returns the shard of version i of n, for a package whose listing has no sizes. SDKs grow, so
// a long history is cut into two stretches for each shard: three shards get 0 1 2 2 1 0.
func deal(i, n, shards int) int {
	const shortestStretch = 8
	if n < 2*shards*shortestStretch {
		return i * shards / n
	}
	stretch := i * 2 * shards / n
	return min(stretch, 2*shards-1-stretch)
}

// usualSize stands in for a size that the listing does not give. It is 0 if that gives none.
func (p *Package) usualSize() int64 {
	var sizes []int64
	for _, v := range p.versions {
		if v.Size > 0 {
			sizes = append(sizes, v.Size)
		}
	}
	if len(sizes) == 0 {
		return 0
	}
	slices.Sort(sizes)
	return sizes[len(sizes)/2]
}

// stepsFor returns the steps that a shard works on, with the needs that fall to it.
func (p *Package) stepsFor(own map[*version]bool) (steps []step) {
	ownsLatest := own[p.newest()]
	var unread *version // the nearest earlier one of another shard
	for _, s := range p.plan() {
		// Whether a version without resources is a broken publish depends on what came before it.
		doubtfulBase := own[s.version] && s.get().SDK && s.base != nil && s.base.lacksAPI()
		doubtfulLatest := ownsLatest && s.latest && s.lacksAPI() && !p.seemsPlain()
		if (doubtfulBase || doubtfulLatest) && unread != nil {
			steps = append(steps, step{version: unread, pkg: p})
		}
		if own[s.version] {
			steps = append(steps, s)
			continue
		}
		if !s.get().tried() {
			unread = s.version
		}
		if ownsLatest && s.latest {
			steps = append(steps, s.asLatestOnly())
		}
	}
	return steps
}

// asLatestOnly keeps just the needs that the step has because it is the latest.
func (s step) asLatestOnly() step {
	ordinary := s
	ordinary.latest = false
	s.needs = slices.DeleteFunc(s.needs, func(n need) bool { return n.product.wanted(ordinary) })
	return s
}

// newest returns the version that will be the latest, unless it turns out to be a gap. Only the shard
// that reads it can know, so that shard also stores what the latest version needs, whichever it is.
func (p *Package) newest() (newest *version) {
	for _, v := range p.versions {
		if newest == nil || v.stable() || !newest.stable() {
			newest = v
		}
	}
	return newest
}

// seemsPlain reports whether so many versions lack resources that the package is probably no SDK.
// A shard then stops looking for an earlier version that has some. If it is wrong, the build finds out.
func (p *Package) seemsPlain() bool {
	const enough = 8
	count := 0
	for _, v := range p.versions {
		if v.lacksAPI() {
			count++
		}
	}
	return count >= enough
}

func (v *version) lacksAPI() bool {
	s := v.get()
	return s.probed && !s.hole && s.Unreadable == "" && !s.SDK
}
