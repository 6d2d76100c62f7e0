package history

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"sdklog/internal/compare/release"
	"sdklog/internal/history/cache"
)

// A step is one version's place in the history.
type step struct {
	*version
	pkg      *Package
	base     *version // nil for a baseline or a gap
	gap      string   // the cause
	timeline bool     // it is stable, or the package has only prereleases
	latest   bool     // it is the last of the timeline that is no gap
	needs    []need   // none for a gap
}

// A need is one result that the changelog is made from.
type need struct {
	product *product
	key     cache.Key
}

func (s step) needOf(p *product) need {
	if p.paired && s.base != nil {
		return need{p, resultKey(release.Analyser, p.name, s.base.Version, s.Version)}
	}
	return need{p, resultKey(release.Analyser, p.name, s.Version)}
}

func (s step) needsBase() bool {
	return s.base != nil && slices.ContainsFunc(s.needs, func(n need) bool { return n.product.paired })
}

// releaseKey identifies what is shown of the step's own release.
func (s step) releaseKey() cache.Key {
	parts := []string{s.Number, s.Published.Format(time.RFC3339), s.Deprecated, s.gap, strconv.FormatBool(s.timeline)}
	if s.base != nil {
		parts = append(parts, s.base.Number)
	}
	if s.gap == "" {
		parts = append(parts, string(s.needOf(diffs).key))
	}
	return cache.KeyOf(parts...)
}

// A chain is the versions that can serve as a base so far.
type chain struct {
	last  *version
	probe probe // of the last of them that has been read
}

// plan finds each version's base and needs. It assumes that a version that has not been read yet
// will turn out to be no gap.
func (p *Package) plan() []step {
	steps := make([]step, len(p.versions))
	var stable, all chain
	for i, v := range p.versions {
		before := all
		if v.stable() {
			before = stable
		}
		status := v.get()
		steps[i] = step{version: v, pkg: p, gap: gapCause(status, before)}
		if steps[i].gap != "" {
			continue
		}
		steps[i].base = before.last
		all = chain{last: v, probe: before.probe}
		if status.probed {
			all.probe = status.probe
		}
		if v.stable() {
			stable = all
		}
	}

	latest := cmp.Or(stable.last, all.last)
	for i := range steps {
		s := &steps[i]
		s.timeline = s.stable() || stable.last == nil
		s.latest = s.version == latest
		for _, product := range products {
			if s.gap == "" && product.wanted(*s) {
				s.needs = append(s.needs, s.needOf(product))
			}
		}
	}
	return steps
}

func gapCause(s status, before chain) string {
	// The errors themselves may name hosts and folders, which do not belong on a public site.
	switch {
	case s.hole && s.failure != nil:
		return "it could not be downloaded for this build"
	case s.hole:
		return "the version that it is compared with could not be downloaded for this build"
	case s.Unreadable != "":
		return s.Unreadable
	case s.probed && s.looksBroken(before.probe):
		return "it holds none of the resources of the version before it, and little else, so it looks like a broken publish"
	}
	return ""
}
