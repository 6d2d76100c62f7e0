package locks

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/pelletier/go-toml/v2"
)

// readPython reads requirements.txt and pyproject.toml, with the versions from the nearest lock file.
func readPython(p project, folder string) ([]Dependency, bool, error) {
	required, hasRequirements, err := readRequirements(p, path.Join(folder, "requirements.txt"), map[string]bool{})
	if err != nil {
		return nil, true, err
	}
	declared, hasProject, err := readPyproject(p, path.Join(folder, "pyproject.toml"))
	if err != nil {
		return nil, true, err
	}
	folders := []string{folder}
	if hasProject {
		folders = upward(folder)
	}
	locked, hasLock, err := nearestPythonLock(p, folders)
	if err != nil {
		return nil, true, err
	}
	for i := range locked {
		locked[i].Indirect = hasProject
	}
	return slices.Concat(locked, required, declared), hasRequirements || hasProject || hasLock, nil
}

// nearestPythonLock reads uv.lock or poetry.lock, which list packages in the same way.
func nearestPythonLock(p project, folders []string) ([]Dependency, bool, error) {
	for _, folder := range folders {
		for _, name := range []string{"uv.lock", "poetry.lock"} {
			var lock struct {
				Package []struct {
					Name, Version string
					Source        pythonSource
				}
			}
			file := path.Join(folder, name)
			found, err := p.parse(file, func(text []byte) error { return unmarshalTOML(text, &lock) })
			if !found {
				continue
			}
			var list []Dependency
			for _, entry := range lock.Package {
				list = appendPython(list, entry.Name, cmp.Or(entry.Source.address(), "=="+entry.Version), p.shown(file))
			}
			return list, true, err
		}
	}
	return nil, false, nil
}

// A pythonSource has Poetry's Type and URL, or one of uv's fields.
type pythonSource struct{ Type, URL, Git, Path, Directory, Editable, Virtual string }

// address returns "@ WHERE", as a requirement has it, or "" for a package from an index.
func (s pythonSource) address() string {
	where := cmp.Or(s.URL, s.Git, s.Path, s.Directory, s.Editable, s.Virtual)
	if where == "" || s.Type == "legacy" { // Poetry's word for another index
		return ""
	}
	return "@ " + where
}

func readPyproject(p project, file string) ([]Dependency, bool, error) {
	var manifest struct {
		Project struct{ Dependencies []string }
		Tool    struct {
			Poetry struct{ Dependencies map[string]any }
		}
	}
	found, err := p.parse(file, func(text []byte) error { return unmarshalTOML(text, &manifest) })
	var list []Dependency
	for _, line := range manifest.Project.Dependencies {
		list = appendRequirement(list, line, p.shown(file))
	}
	poetry := manifest.Tool.Poetry.Dependencies
	for _, name := range slices.Sorted(maps.Keys(poetry)) {
		wanted, _ := poetry[name].(string)
		list = appendPython(list, name, wanted, p.shown(file))
	}
	return list, found, err
}

func unmarshalTOML(text []byte, into any) error {
	err := toml.Unmarshal(text, into)
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := syntax.Position()
		return fmt.Errorf("line %d: %w", line, err)
	}
	return err
}
