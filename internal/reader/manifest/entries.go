package manifest

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"
)

// An Entry is a way into the package.
type Entry struct {
	Subpath string   // such as "testing"; empty for the main entry. It may hold a *, as Targets then do.
	Targets []string // the paths at which its declarations may be, the likeliest first
}

// Entries returns the main entry, and then the others by subpath, as TypeScript would find them.
func (m Manifest) Entries() []Entry {
	targets := map[string][]string{"": nil}
	for subpath, target := range m.exports() {
		name := strings.TrimPrefix(strings.TrimPrefix(subpath, "."), "/")
		targets[name] = m.conditionTargets(target)
	}
	redirects := m.typesVersions()
	for subpath, paths := range redirects {
		if !m.Has("exports") && !strings.Contains(subpath, "*") && subpath != "." {
			targets[subpath] = paths
		}
	}
	for _, target := range m.MainTargets() {
		for _, pattern := range redirects["*"] {
			targets[""] = append(targets[""], strings.Replace(pattern, "*", target, 1))
		}
		targets[""] = append(targets[""], target)
	}
	// Some Pulumi SDKs publish the folder above their build.
	targets[""] = append(targets[""], "bin/index")

	var entries []Entry
	for _, subpath := range slices.Sorted(maps.Keys(targets)) {
		entries = append(entries, Entry{subpath, targets[subpath]})
	}
	return entries
}

// MainTargets returns the paths that the fields other than exports give for the main entry.
func (m Manifest) MainTargets() (targets []string) {
	for _, field := range []string{"types", "typings", "main"} {
		if target := m.Text(field); target != "" {
			targets = append(targets, path.Clean(target))
		}
	}
	return append(targets, "index")
}

// exports returns the target of each subpath, such as "." and "./testing".
func (m Manifest) exports() map[string]any {
	exports := map[string]any{}
	listed, _ := m.fields["exports"].(map[string]any)
	for key, target := range listed {
		if strings.HasPrefix(key, ".") && target != nil {
			exports[key] = target
		}
	}
	if m.Has("exports") && len(exports) == 0 {
		exports["."] = m.fields["exports"]
	}
	return exports
}

// Closed returns the subpaths and patterns that exports maps to null, which no other pattern then opens.
func (m Manifest) Closed() (subpaths []string) {
	listed, _ := m.fields["exports"].(map[string]any)
	for key, target := range listed {
		if target == nil {
			subpaths = append(subpaths, strings.TrimPrefix(key, "./"))
		}
	}
	return subpaths
}

// conditionTargets returns the paths under a target's conditions. Both module systems nearly always
// have the same declarations, so the package's own stands for both.
func (m Manifest) conditionTargets(target any) (paths []string) {
	switch target := target.(type) {
	case string:
		return []string{target}
	case []any:
		for _, fallback := range target {
			paths = append(paths, m.conditionTargets(fallback)...)
		}
	case map[string]any:
		conditions := []string{"types", "node", "require", "import", "default", "browser"}
		if m.Text("type") == "module" {
			conditions = []string{"types", "node", "import", "default", "require", "browser"}
		}
		for _, condition := range conditions {
			paths = append(paths, m.conditionTargets(target[condition])...)
		}
	}
	return paths
}

// moduleSystems says which of import and require can load a target.
func moduleSystems(target any) string {
	var systems []string
	for _, system := range []string{"import", "require"} {
		if loads(target, system) {
			systems = append(systems, system)
		}
	}
	return strings.Join(systems, ", ")
}

func loads(target any, system string) bool {
	conditions, isMap := target.(map[string]any)
	if !isMap {
		return target != nil
	}
	return loads(conditions[system], system) || loads(conditions["node"], system) || loads(conditions["default"], system)
}

// compiler is the version of TypeScript for which typesVersions is read.
var compiler = semver.MustParse("5.9.0")

// typesVersions returns the paths to which each subpath is redirected.
func (m Manifest) typesVersions() map[string][]string {
	byRange, _ := m.fields["typesVersions"].(map[string]any)
	redirects := map[string][]string{}
	// Of several ranges that hold, the one with the highest bound is meant.
	for _, versions := range slices.Backward(slices.Sorted(maps.Keys(byRange))) {
		constraint, err := semver.NewConstraint(versions)
		if err != nil || !constraint.Check(compiler) {
			continue
		}
		subpaths, _ := byRange[versions].(map[string]any)
		for subpath, targets := range subpaths {
			redirects[subpath] = m.conditionTargets(targets)
		}
		break
	}
	return redirects
}
