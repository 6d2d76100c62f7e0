package history

import (
	"slices"
	"strconv"
	"time"

	"sdklog/internal/compare/release"
	"sdklog/internal/history/cache"
)

// A product is a kind of stored result.
type product string

const (
	probed    product = "probe"
	diffed    product = "diff"      // against the base
	listed    product = "inventory" // of a baseline
	described product = "snapshot"  // of the latest version
	packed    product = "sources"
)

// A need is one result that the changelog is made from.
type need struct {
	product product
	key     cache.Key
}

func needOf(p product, versions ...*version) need {
	parts := []string{release.Analyser, string(p)}
	for _, v := range versions {
		parts = append(parts, string(v.Key()))
	}
	return need{p, cache.KeyOf(parts...)}
}

// A step is one version's place in the history.
type step struct {
	*version
	base     *version // nil for a baseline or a gap
	gap      string   // the cause
	timeline bool     // it is stable, or the package has only prereleases
	needs    []need
}

func (s *step) has(p product) bool {
	return slices.ContainsFunc(s.needs, func(n need) bool { return n.product == p })
}

// key identifies what is shown of the step's own release.
func (s *step) key() cache.Key {
	parts := []string{s.Number, s.Published.Format(time.RFC3339), s.Deprecated, s.gap, strconv.FormatBool(s.timeline)}
	if s.base != nil {
		parts = append(parts, s.base.Number)
	}
	if s.gap == "" {
		parts = append(parts, string(s.needs[1].key))
	}
	return cache.KeyOf(parts...)
}

// A chain is the versions that can serve as a base so far.
type chain struct {
	last *version
	sdk  bool // one of them has resources or functions
}

// plan finds each version's base and needs from what is known now, and hopes the best of the rest.
// The needs of a good step start with its probe and then its diff or inventory.
func (p *Package) plan() []step {
	steps := make([]step, len(p.versions))
	var stable, all chain
	for i, v := range p.versions {
		s, status, before := &steps[i], v.get(), all
		if v.stable() {
			before = stable
		}
		s.version, s.gap = v, gapCause(status, before)
		if status.failure == nil {
			s.needs = []need{needOf(probed, v)}
		}
		if s.gap != "" {
			continue
		}
		if s.base = before.last; s.base != nil {
			s.needs = append(s.needs, needOf(diffed, s.base, v))
		} else {
			s.needs = append(s.needs, needOf(listed, v))
		}
		if all = (chain{v, before.sdk || status.SDK}); v.stable() {
			stable = all
		}
	}

	latest := stable.last
	if latest == nil {
		latest = all.last
	}
	for i := range steps {
		s := &steps[i]
		s.timeline = s.stable() || stable.last == nil
		if s.version == latest {
			s.needs = append(s.needs, needOf(described, latest))
		}
		if s.gap == "" && (p.Sources == AllSources || p.Sources == LatestSources && s.version == latest) {
			s.needs = append(s.needs, needOf(packed, s.version))
		}
	}
	return steps
}

func gapCause(s status, before chain) string {
	switch {
	case s.failure != nil:
		// The error itself may name hosts and folders, which do not belong on a public site.
		return "it could not be downloaded for this build"
	case s.Unreadable != "":
		return s.Unreadable
	case s.known && !s.SDK && before.sdk:
		return "it holds no resources or functions although earlier versions do, so it looks like a broken publish"
	}
	return ""
}
