package locks

import (
	"path"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

// readGo reads go.mod, which has exact versions.
func readGo(p project, folder string) ([]Dependency, bool, error) {
	var list []Dependency
	file := path.Join(folder, "go.mod")
	found, err := p.parse(file, func(text []byte) error {
		mod, err := modfile.Parse("go.mod", text, nil)
		if err != nil {
			return err
		}
		replacements := map[module.Version]module.Version{}
		for _, replace := range mod.Replace {
			replacements[replace.Old] = replace.New
		}
		for _, require := range mod.Require {
			if npm, _ := FromGo(require.Mod.Path); npm != "" {
				d := Dependency{Package: npm, Name: require.Mod.Path, File: p.shown(file), Library: true, Indirect: require.Indirect}
				list = append(list, withModule(d, replaced(require.Mod, replacements)))
			}
		}
		return nil
	})
	return list, found, err
}

// replaced applies the replace line for one version of a module, or else that for all of them.
func replaced(m module.Version, replacements map[module.Version]module.Version) module.Version {
	for _, old := range []module.Version{m, {Path: m.Path}} {
		if replacement, ok := replacements[old]; ok {
			return replacement
		}
	}
	return m
}

// withModule gives d the module's version, unless that is a fork, a folder or an untagged commit.
func withModule(d Dependency, m module.Version) Dependency {
	if m.Path == d.Name && !module.IsPseudoVersion(m.Version) {
		d.Version = exact(m.Version)
	}
	if d.Version == "" {
		d.Wanted = strings.TrimSpace(m.Path + " " + m.Version)
		d.Elsewhere = true
	}
	return d
}
