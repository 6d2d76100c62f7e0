package locks

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"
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

// readNode reads package.json, with the versions from the nearest lock file.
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
			d.UnreadLock = unreadLockOf(locks, d)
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

// unreadLockOf returns the file that may lock the range of a dependency although it is not read, or "".
func unreadLockOf(locks []nodeLock, d Dependency) string {
	for _, lock := range locks {
		if lock.isUnread && d.Version == "" && !d.Elsewhere {
			return lock.file
		}
	}
	return ""
}
