package apidiff

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"sdklog/internal/api"
)

// ManifestID is the subject of changes to package.json.
var ManifestID = api.ManifestID

func compareManifests(old, now *api.Package) (deltas []Delta) {
	if old.Manifest == nil || now.Manifest == nil {
		return nil
	}
	oldFields, nowFields := fields(old), fields(now)
	maskOld, maskNow := VersionMask(old.Version), VersionMask(now.Version)
	paths := slices.Concat(slices.Collect(maps.Keys(oldFields)), slices.Collect(maps.Keys(nowFields)))
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		// These differ in every release, or are npm's own notes.
		if path == "version" || path == "gitHead" || strings.HasPrefix(path, "_") {
			continue
		}
		was, had := oldFields[path]
		is, has := nowFields[path]
		// A range that happens to move with the package's own version is still a change.
		ownVersion := maskOld(was) == maskNow(is) && (!isDependency(path) || !strings.ContainsAny(is, "^~<>"))
		if had && has && (was == is || ownVersion) || !had && is == now.Version || !has && was == old.Version {
			continue
		}
		d := Delta{Place: Place{ID: ManifestID, Path: path}}
		if had {
			d.Old = &State{Value: was}
		}
		if has {
			d.New = &State{Value: is}
		}
		deltas = append(deltas, d)
	}
	return deltas
}

// VersionMask returns a function that blanks a version wherever a text repeats it.
func VersionMask(version string) func(string) string {
	pattern, err := regexp.Compile(`\bv?` + regexp.QuoteMeta(version) + `(\+[\w.-]+)?\b`)
	return func(text string) string {
		if version == "" || err != nil || !strings.Contains(text, version) {
			return text
		}
		return pattern.ReplaceAllLiteralString(text, "\x00")
	}
}

// isDependency leaves out devDependencies, which users of the package never install.
func isDependency(path string) bool {
	field, _, _ := strings.Cut(path, ".")
	return field == "dependencies" || field == "peerDependencies" || field == "optionalDependencies"
}

var majorOfRange = regexp.MustCompile(`0\.\d+|\d+`)

// major returns the first major version that a range names; below 1.0, the minor plays that part.
func major(versions string) string { return majorOfRange.FindString(versions) }

func fields(p *api.Package) map[string]string {
	values := map[string]string{}
	for _, field := range p.Manifest.Input.Props {
		values[field.Name] = field.Default
	}
	return values
}
