// Package gate decides which part of a comparison concerns a reader, and whether that part passes.
// A gate passes only on what it understood, so the package also finds what was not.
package gate

import (
	"fmt"
	"slices"

	"github.com/Masterminds/semver/v3"

	"sdklog/internal/changelog"
	"sdklog/internal/project/accept"
	"sdklog/internal/rules"
)

// A Level is what a gate fails on. The empty one fails on nothing.
type Level string

// The levels.
const (
	Breaking    Level = "breaking"
	Warning     Level = "warning"     // and breaking changes too
	Unversioned Level = "unversioned" // breaking changes that the version number does not announce
)

// ParseLevel returns the level with a name.
func ParseLevel(name string) (Level, error) {
	if !slices.Contains([]Level{Breaking, Warning, Unversioned}, Level(name)) {
		return "", fmt.Errorf("--fail-on must be breaking or warning or unversioned, not %q", name)
	}
	return Level(name), nil
}

// Accept marks the entries that the list accepts. Harmless ones need no mark.
func Accept(r *changelog.Release, list *accept.List) {
	for i := range r.Entries {
		e := &r.Entries[i]
		e.Accepted = list.Accepts(r.Package, e.Change) && e.Severity <= rules.Warning
	}
}

// Failures returns, for each entry that fails the gate, the line that would accept it.
func (l Level) Failures(r *changelog.Release) ([]string, error) {
	least := rules.Breaking
	switch l {
	case "":
		return nil, nil
	case Warning:
		least = rules.Warning
	case Unversioned:
		announced, err := announces(r)
		if announced || err != nil {
			return nil, err
		}
	}
	var lines []string
	for _, e := range r.Entries {
		if e.Severity <= least && !e.Accepted {
			lines = append(lines, accept.Line(e.Change))
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines), nil
}

// announces reports whether the release's number allows it to break. A build whose number was not
// raised at all announces nothing.
func announces(r *changelog.Release) (bool, error) {
	var numbers [2]*semver.Version
	for i, text := range []string{r.Base.Version, r.Version} {
		number, err := semver.StrictNewVersion(text)
		if err != nil {
			return false, fmt.Errorf("--fail-on unversioned needs a version number in package.json at both ends, and one is %q", text)
		}
		numbers[i] = number
	}
	return numbers[1].GreaterThan(numbers[0]) && !r.Unannounced(), nil
}
