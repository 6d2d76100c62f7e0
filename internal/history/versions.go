package history

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/Masterminds/semver/v3"

	"sdklog/internal/changelog"
	"sdklog/internal/source"
)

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
		if !spec.admits(v.semver) || isExcluded(v.Number) {
			return true
		}
		stray := latest != nil && v.semver.GreaterThan(latest) && !v.Published.IsZero() && v.Published.Before(began)
		if stray {
			notes = append(notes, fmt.Sprintf("%s is left out as a stray: it is above the latest version, %s, but was published before version %d began.",
				v.Number, latest, latest.Major()))
		}
		return stray
	})

	versions, dropped := dropOldPrereleases(versions, spec.MaxPrereleases)
	if dropped > 0 {
		notes = append(notes, fmt.Sprintf("Only the newest %d prereleases are shown, with %s left out; prereleases = true in site.toml takes them all.",
			spec.MaxPrereleases, changelog.Plural(dropped, "older prerelease")))
	}
	return versions, notes
}

// admits reports whether the settings ask for a version.
func (spec Spec) admits(v *semver.Version) bool {
	switch {
	case v.Prerelease() != "" && !spec.Prereleases:
		return false
	case spec.Versions == nil:
		return true
	}
	// 7.0.0-alpha.1 sorts below 7.0.0, but whoever writes <7 wants nothing of version 7. So a
	// prerelease needs its release to be in the range too, unless the range is such as <7.0.0-beta.
	release := semver.New(v.Major(), v.Minor(), v.Patch(), "", "")
	return spec.Versions.Check(v) && (spec.Versions.Check(release) || strings.Contains(spec.Versions.String(), release.String()+"-"))
}

// dropOldPrereleases keeps the highest few, or all if limit is 0.
func dropOldPrereleases(versions []*version, limit int) (kept []*version, dropped int) {
	seen := 0
	for _, v := range slices.Backward(versions) {
		if !v.stable() {
			seen++
		}
		if v.stable() || limit == 0 || seen <= limit {
			kept = append(kept, v)
		}
	}
	slices.Reverse(kept)
	return kept, len(versions) - len(kept)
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
