package locks

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"
)

type packageJSON struct {
	PackageManager       string
	Dependencies         map[string]string
	DevDependencies      map[string]string
	OptionalDependencies map[string]string
	PeerDependencies     map[string]string
}

// wanted returns what each dependency's name asks for.
func (m packageJSON) wanted() map[string]string {
	all := map[string]string{}
	for _, group := range []map[string]string{m.PeerDependencies, m.OptionalDependencies, m.DevDependencies, m.Dependencies} {
		maps.Copy(all, group)
	}
	return all
}

// A pin is one entry of a lock file.
type pin struct {
	name    string // that programs import
	pkg     string // differs from name under an alias
	version string
	folder  string   // for which it is installed, relative to the lock file
	ranges  []string // that it answers; only Yarn goes by these, and not by folder
}

var nodeLocks = []struct {
	file, manager string
	parse         func(text []byte) ([]pin, error)
}{
	{"npm-shrinkwrap.json", "npm", parseNPM},
	{"package-lock.json", "npm", parseNPM},
	{"pnpm-lock.yaml", "pnpm", parsePNPM},
	{"yarn.lock", "yarn", parseYarn},
}

// A nodeLock is a lock file, as seen from one member of its workspace.
type nodeLock struct {
	file   string
	member string           // relative to the lock file
	pins   map[string][]pin // by name
}

func readNode(p project, folder string) ([]Dependency, bool, error) {
	var manifest packageJSON
	file := path.Join(folder, "package.json")
	hasManifest, err := p.parse(file, func(text []byte) error { return json.Unmarshal(text, &manifest) })
	if err != nil {
		return nil, true, err
	}
	folders := []string{folder}
	if hasManifest {
		folders = upward(folder)
	}
	locks, err := nearestNodeLocks(p, folders, manifest.PackageManager)
	if err != nil {
		return nil, true, err
	}

	var list []Dependency
	wanted := manifest.wanted()
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		d := declared(name, wanted[name], p.shown(file))
		pinned := pinsFor(locks, d, wanted[name])
		if len(pinned) == 0 {
			pinned = []Dependency{d}
		}
		list = append(list, pinned...)
	}
	for _, lock := range locks {
		for _, d := range lock.otherLibraries(list) {
			d.Indirect = hasManifest
			list = append(list, d)
		}
	}
	return list, hasManifest || len(locks) > 0, nil
}

// nearestNodeLocks returns the lock files of the first folder that has any. If there are several,
// and package.json does not name its package manager, each of them counts.
func nearestNodeLocks(p project, folders []string, packageManager string) ([]nodeLock, error) {
	manager, _, _ := strings.Cut(packageManager, "@")
	for _, folder := range folders {
		var locks []nodeLock
		for _, format := range nodeLocks {
			if manager != "" && manager != format.manager {
				continue
			}
			file := path.Join(folder, format.file)
			_, err := p.parse(file, func(text []byte) error {
				pins, err := format.parse(text)
				lock := nodeLock{file: p.shown(file), member: relative(folder, folders[0]), pins: map[string][]pin{}}
				for _, pin := range pins {
					lock.pins[pin.name] = append(lock.pins[pin.name], pin)
				}
				locks = append(locks, lock)
				return err
			})
			if err != nil {
				return nil, err
			}
		}
		if len(locks) > 0 {
			return locks, nil
		}
	}
	return nil, nil
}

// declared returns a dependency as package.json alone has it.
func declared(name, spec, file string) Dependency {
	pkg, wanted := unalias(name, spec)
	d := Dependency{Package: pkg, Name: name, File: file, Version: exact(wanted), Library: isLibrary(pkg)}
	if d.Version == "" {
		d.Wanted = wanted
		// All that is not a range or a tag has a colon or a slash: file:sdk, owner/repository.
		fromRegistry := strings.HasPrefix(wanted, "catalog:") || strings.HasPrefix(wanted, "patch:")
		d.Elsewhere = strings.ContainsAny(wanted, ":/") && !fromRegistry
	}
	return d
}

// unalias takes "npm:@pulumi/aws@^6" apart. Any other spec is about the package name itself.
func unalias(name, spec string) (pkg, wanted string) {
	target, isAlias := strings.CutPrefix(spec, "npm:")
	if !isAlias {
		return name, spec
	}
	pkg, wanted = splitAt(target)
	if wanted != "" {
		return pkg, wanted
	}
	// Yarn also puts npm: before a plain range.
	if _, err := semver.NewConstraint(target); err == nil {
		return name, target
	}
	return target, ""
}

// splitAt splits NAME@REST, where the name may begin with a scope's @.
func splitAt(text string) (name, rest string) {
	unscoped := strings.TrimPrefix(text, "@")
	_, rest, found := strings.Cut(unscoped, "@")
	if !found {
		return text, ""
	}
	return strings.TrimSuffix(text, "@"+rest), rest
}

// exact returns text as npm publishes a version, or "" if it is anything else.
func exact(text string) string {
	number, _, _ := strings.Cut(strings.TrimLeft(text, "=v "), "+")
	if _, err := semver.StrictNewVersion(number); err != nil {
		return ""
	}
	return number
}

// pinsFor returns a declared dependency once for each lock file that has its version.
func pinsFor(locks []nodeLock, d Dependency, spec string) []Dependency {
	var pinned []Dependency
	for _, lock := range locks {
		version := lock.versionOf(d.Name, spec)
		if version != "" && !d.Elsewhere {
			pinned = append(pinned, Dependency{Package: d.Package, Name: d.Name, File: lock.file, Version: version, Library: d.Library})
		}
	}
	return pinned
}

// versionOf returns the version that the member gets for a line of its package.json, or "".
func (l nodeLock) versionOf(name, spec string) string {
	for _, pin := range l.pins[name] {
		if pin.folder == l.member && pin.ranges == nil || slices.Contains(pin.ranges, strings.TrimPrefix(spec, "npm:")) {
			return pin.version
		}
	}
	// The version may be hoisted, or chosen by an override. But the lock file may also be that of an
	// unrelated project further up, so the version must fit.
	_, wanted := unalias(name, spec)
	constraint, rangeErr := semver.NewConstraint(wanted)
	visible := l.visible(name)
	if len(visible) != 1 || rangeErr == nil && !constraint.Check(semver.MustParse(visible[0].version)) {
		return ""
	}
	return visible[0].version
}

// visible returns the pins of a name in the nearest folder that has one, as Node.js looks for it.
func (l nodeLock) visible(name string) []pin {
	for _, folder := range upward(l.member) {
		here := slices.DeleteFunc(slices.Clone(l.pins[name]), func(pin pin) bool { return pin.folder != folder })
		if len(here) > 0 {
			return here
		}
	}
	return nil
}

// otherLibraries returns the libraries that code in or below the member can import, apart from those listed.
func (l nodeLock) otherLibraries(listed []Dependency) []Dependency {
	isListed := map[string]bool{}
	for _, d := range listed {
		isListed[d.Package] = isListed[d.Package] || !d.Indirect
	}
	var list []Dependency
	for _, name := range slices.Sorted(maps.Keys(l.pins)) {
		pins := l.visible(name)
		for _, pin := range l.pins[name] {
			if slices.Contains(upward(pin.folder)[1:], l.member) {
				pins = append(pins, pin)
			}
		}
		for _, pin := range pins {
			if pin.pkg == name && isLibrary(name) && !isListed[name] {
				list = append(list, Dependency{Package: name, Name: name, File: l.file, Version: pin.version, Library: true})
			}
		}
	}
	return list
}
