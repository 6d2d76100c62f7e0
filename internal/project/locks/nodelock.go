package locks

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"
)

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
	parse         func(text []byte) ([]pin, error) // nil if the format is not read
}{
	{"npm-shrinkwrap.json", "npm", parseNPM},
	{"package-lock.json", "npm", parseNPM},
	{"pnpm-lock.yaml", "pnpm", parsePNPM},
	{"yarn.lock", "yarn", parseYarn},
	{"bun.lock", "bun", parseBun},
	{"bun.lockb", "bun", nil},
	{"deno.lock", "deno", nil},
}

// A nodeLock is a lock file, as seen from one member of its workspace.
type nodeLock struct {
	file     string
	member   string           // relative to the lock file
	pins     map[string][]pin // by name
	isUnread bool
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
				lock := nodeLock{file: p.shown(file), member: relative(folder, folders[0]), pins: map[string][]pin{}, isUnread: format.parse == nil}
				locks = append(locks, lock)
				if lock.isUnread {
					return nil
				}
				pins, err := format.parse(text)
				for _, pin := range pins {
					lock.pins[pin.name] = append(lock.pins[pin.name], pin)
				}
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

// versionOf returns the version that the member gets for a line of its package.json, or "".
func (l nodeLock) versionOf(name, spec string) string {
	for _, pin := range l.pins[name] {
		isMembersOwn := pin.folder == l.member && pin.ranges == nil
		if isMembersOwn || slices.Contains(pin.ranges, strings.TrimPrefix(spec, "npm:")) {
			return pin.version
		}
	}
	// The version may be hoisted, or chosen by an override. But the lock file may also be that of an
	// unrelated project further up, so the version must fit.
	visible := l.visible(name)
	if len(visible) != 1 {
		return ""
	}
	version := visible[0].version
	_, wanted := unalias(name, spec)
	constraint, err := semver.NewConstraint(wanted)
	isRange := err == nil // and no tag, which any version may have
	if isRange && !constraint.Check(semver.MustParse(version)) {
		return ""
	}
	return version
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
			isBelowMember := slices.Contains(upward(pin.folder)[1:], l.member)
			if isBelowMember {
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
