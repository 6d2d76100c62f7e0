package locks

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/pelletier/go-toml/v2"
)

// readPython reads requirements.txt, pyproject.toml and Pipfile, with the versions from the nearest lock file.
func readPython(p project, folder string) ([]Dependency, bool, error) {
	required, hasRequirements, err := readRequirements(p, path.Join(folder, "requirements.txt"), map[string]bool{})
	if err != nil {
		return nil, true, err
	}
	var declared []Dependency
	hasManifest := false
	for _, name := range []string{"pyproject.toml", "Pipfile"} {
		list, found, err := readPythonManifest(p, path.Join(folder, name))
		if err != nil {
			return nil, true, err
		}
		declared = append(declared, list...)
		hasManifest = hasManifest || found
	}
	folders := []string{folder}
	if hasManifest {
		folders = upward(folder)
	}
	locked, hasLock, err := nearestPythonLock(p, folders)
	if err != nil {
		return nil, true, err
	}
	for i := range locked {
		locked[i].Indirect = hasManifest
	}
	return slices.Concat(locked, required, declared), hasRequirements || hasManifest || hasLock, nil
}

// readPythonManifest reads pyproject.toml or Pipfile, which have no table in common.
func readPythonManifest(p project, file string) ([]Dependency, bool, error) {
	var manifest struct {
		Project struct{ Dependencies []string }
		Tool    struct {
			Poetry struct{ Dependencies map[string]any }
		}
		Packages map[string]any // of a Pipfile
	}
	found, err := p.parse(file, func(text []byte) error { return unmarshalTOML(text, &manifest) })
	var list []Dependency
	for _, line := range manifest.Project.Dependencies {
		list = appendRequirement(list, line, p.shown(file))
	}
	for _, table := range []map[string]any{manifest.Tool.Poetry.Dependencies, manifest.Packages} {
		for _, name := range slices.Sorted(maps.Keys(table)) {
			list = appendPython(list, name, wantedBy(table[name]), p.shown(file))
		}
	}
	return list, found, err
}

// wantedBy returns the range in `name = "^6"` or `name = { version = "^6" }`.
func wantedBy(entry any) string {
	if fields, isTable := entry.(map[string]any); isTable {
		entry = fields["version"]
	}
	wanted, _ := entry.(string)
	return wanted
}

func unmarshalTOML(text []byte, into any) error {
	err := toml.Unmarshal(text, into)
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := syntax.Position()
		return fmt.Errorf("line %d: %w", line, err)
	}
	return err
}
