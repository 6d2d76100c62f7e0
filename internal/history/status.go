package history

import (
	"strconv"
	"sync"

	"github.com/Masterminds/semver/v3"

	"sdklog/internal/api"
	"sdklog/internal/compare/release"
	"sdklog/internal/history/cache"
	"sdklog/internal/source"
)

// A version is one that is walked, with what is known of it so far.
type version struct {
	source.Version
	semver *semver.Version

	mu     sync.Mutex
	status status
}

type status struct {
	probe
	probed   bool  // the probe is filled in
	analysed bool  // an earlier run read it, so a site may be showing it
	failure  error // why its files could not be had in this run
	hole     bool  // a failure, its own or its base's, leaves it without results in this run
}

// A probe is what the last try to read a version showed. It is cached.
type probe struct {
	Unreadable string // the cause
	Gone       bool   // the registry lacks the tarball; each run asks again, as it may come back
	SDK        bool   // it has resources, or functions that call a provider
	Subjects   int    // the size of its API
}

func probeOf(p *api.Package) probe {
	return probe{SDK: p.IsSDK(), Subjects: len(p.Subjects)}
}

// looksBroken reports whether a version was probably published without being built. A library that
// drops its few resources and keeps the rest of its API was not.
func (p probe) looksBroken(base probe) bool {
	return base.SDK && !p.SDK && p.Subjects*2 <= base.Subjects
}

func (v *version) get() status {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.status
}

func (v *version) update(change func(*status)) {
	v.mu.Lock()
	defer v.mu.Unlock()
	change(&v.status)
}

func (v *version) stable() bool { return v.semver.Prerelease() == "" }

// tried reports whether this run has nothing more to learn from trying to read the version.
func (s status) tried() bool { return s.probed || s.hole }

// unusable is true once its files could not be had, or could not be read.
func (s status) unusable() bool { return s.failure != nil || s.Unreadable != "" }

// recall sets a version's status to what earlier runs learnt.
func (v *version) recall(results store) {
	var s status
	for i, key := range v.probeKeys() {
		var p probe
		if _, err := results.get(key, &p); err != nil {
			continue
		}
		s.analysed = s.analysed || p.Unreadable == ""
		if i == 0 {
			s.probe = p
			s.probed = true
			break
		}
	}
	v.update(func(old *status) { *old = s })
}

// probeKeys returns the key of the version's probe, and then those that earlier analysers used.
// Their results are worked out again, but their probes still show that the version was readable.
func (v *version) probeKeys() (keys []cache.Key) {
	current, _ := strconv.Atoi(release.Analyser)
	for analyser := current; analyser > 0; analyser-- {
		keys = append(keys, resultKey(strconv.Itoa(analyser), "probe", v.Version))
	}
	return keys
}

func (v *version) probeKey() cache.Key { return resultKey(release.Analyser, "probe", v.Version) }
