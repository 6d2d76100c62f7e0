package locks

import (
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"
)

// A pythonPin is one entry of a lock file. One that does not come from an index has an address, in the
// field that its format has for that.
type pythonPin struct {
	Name, Version string

	Git, Path, URL, File string   // PDM's and Pipenv's
	Source               struct { // Poetry has Type and URL, and uv one of the fields
		Type, URL, Git, Path, Directory, Editable, Virtual string
	}
	VCS, Directory struct{ URL, Path string } // pylock.toml's
}

// wanted returns "==VERSION" or "@ ADDRESS", as a requirement has it.
func (p pythonPin) wanted() string {
	s := p.Source
	address := cmp.Or(p.Git, p.Path, p.URL, p.File, s.URL, s.Git, s.Path, s.Directory, s.Editable, s.Virtual, p.VCS.URL, p.VCS.Path, p.Directory.Path)
	if address == "" || s.Type == "legacy" { // Poetry's word for another index
		return "==" + strings.TrimPrefix(p.Version, "==")
	}
	return "@ " + address
}

var pythonLocks = []struct {
	file  string
	parse func(text []byte) ([]pythonPin, error)
}{
	{"uv.lock", parseTOMLLock},
	{"poetry.lock", parseTOMLLock},
	{"pdm.lock", parseTOMLLock},
	{"pylock.toml", parseTOMLLock},
	{"Pipfile.lock", parsePipenv},
}

// nearestPythonLock reads the first lock file in the first folder that has one.
func nearestPythonLock(p project, folders []string) ([]Dependency, bool, error) {
	for _, folder := range folders {
		for _, format := range pythonLocks {
			var list []Dependency
			file := path.Join(folder, format.file)
			found, err := p.parse(file, func(text []byte) error {
				pins, err := format.parse(text)
				for _, pin := range pins {
					list = appendPython(list, pin.Name, pin.wanted(), p.shown(file))
				}
				return err
			})
			if found {
				return list, true, err
			}
		}
	}
	return nil, false, nil
}

// parseTOMLLock reads a list of [[package]], which pylock.toml calls [[packages]].
func parseTOMLLock(text []byte) ([]pythonPin, error) {
	var lock struct{ Package, Packages []pythonPin }
	err := unmarshalTOML(text, &lock)
	return slices.Concat(lock.Package, lock.Packages), err
}

// parsePipenv reads Pipfile.lock, which is JSON.
func parsePipenv(text []byte) ([]pythonPin, error) {
	var lock struct{ Default, Develop map[string]pythonPin }
	if err := json.Unmarshal(text, &lock); err != nil {
		return nil, err
	}
	var pins []pythonPin
	for _, group := range []map[string]pythonPin{lock.Default, lock.Develop} {
		for _, name := range slices.Sorted(maps.Keys(group)) {
			pin := group[name]
			pin.Name = name
			pins = append(pins, pin)
		}
	}
	return pins, nil
}
