package history

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/Masterminds/semver/v3"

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
	known   bool
	failure error // it could not be had this time
}

// A probe is what the last try to read a tarball showed. It is cached.
type probe struct {
	Unreadable string // the cause
	Gone       bool   // the registry lacks the tarball; each run asks again, as it may come back
	SDK        bool   // it has resources or functions
}

func (v *version) get() status {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.status
}

func (v *version) set(s status) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.status = s
}

func (v *version) stable() bool { return v.semver.Prerelease() == "" }

func parse(number string) (*semver.Version, error) {
	return semver.StrictNewVersion(strings.TrimPrefix(number, "v"))
}

// pick returns the versions to walk in semver order, and notes on those that are left out although
// the settings ask for them.
func pick(listing *source.Listing, spec Spec) (versions []*version, notes []string) {
	excluded := map[string]bool{}
	for _, number := range spec.Exclude {
		excluded[strings.TrimPrefix(number, "v")] = true
	}
	isExcluded := func(number string) bool { return excluded[strings.TrimPrefix(number, "v")] }
	for _, listed := range listing.Versions {
		if parsed, err := parse(listed.Number); err == nil {
			versions = append(versions, &version{Version: listed, semver: parsed})
		} else if !isExcluded(listed.Number) {
			notes = append(notes, fmt.Sprintf("%s is left out: it is not a semantic version.", listed.Number))
		}
	}
	slices.SortFunc(versions, func(a, b *version) int {
		return cmp.Or(a.semver.Compare(b.semver), strings.Compare(a.Number, b.Number))
	})

	latest, began := latestMajor(listing, versions)
	versions = slices.DeleteFunc(versions, func(v *version) bool {
		if !spec.Prereleases && !v.stable() || isExcluded(v.Number) || spec.Versions != nil && !spec.Versions.Check(v.semver) {
			return true
		}
		stray := latest != nil && v.semver.GreaterThan(latest) && !v.Published.IsZero() && v.Published.Before(began)
		if stray {
			notes = append(notes, fmt.Sprintf("%s is left out as a stray: it is above the latest version, %s, but was published before version %d began.",
				v.Number, latest, latest.Major()))
		}
		return stray
	})
	return versions, notes
}

// latestMajor returns the version tagged latest, and when its major version was first published.
func latestMajor(listing *source.Listing, versions []*version) (latest *semver.Version, began time.Time) {
	latest, err := parse(listing.Tags["latest"])
	if err != nil {
		return nil, began
	}
	for _, v := range versions {
		if v.semver.Major() == latest.Major() && !v.Published.IsZero() && (began.IsZero() || v.Published.Before(began)) {
			began = v.Published
		}
	}
	return latest, began
}

// Find returns the version that a number or dist-tag names.
func Find(listing *source.Listing, wanted string) (source.Version, error) {
	for _, number := range []string{wanted, listing.Tags[wanted], strings.TrimPrefix(wanted, "v")} {
		if i := slices.IndexFunc(listing.Versions, func(v source.Version) bool { return v.Number == number }); i >= 0 {
			return listing.Versions[i], nil
		}
	}
	// Name the neighbours of a number, and otherwise the newest.
	versions, _ := pick(listing, Spec{})
	at := len(versions)
	if target, err := semver.NewVersion(wanted); err == nil {
		at, _ = slices.BinarySearchFunc(versions, target, func(v *version, target *semver.Version) int { return v.semver.Compare(target) })
	}
	var near []string
	for _, v := range versions[max(at-2, 0):min(at+2, len(versions))] {
		near = append(near, v.Number)
	}
	near = append(near, slices.Sorted(maps.Keys(listing.Tags))...)
	return source.Version{}, fmt.Errorf("%s has no version or tag %q; it has, among others: %s", listing.Name, wanted, strings.Join(near, ", "))
}
