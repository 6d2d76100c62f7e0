package locks

import (
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
)

// A goModule is one go.mod.
type goModule struct {
	*modfile.File
	folder string
}

// readGo reads go.mod, which has exact versions. In a workspace it reads that of every member, since all
// are built with the highest version that any of them asks for.
func readGo(p project, folder string) ([]Dependency, bool, error) {
	modules, err := readGoModules(p, folder)
	if err != nil {
		return nil, true, err
	}
	folders := []string{folder}
	if modules != nil {
		folders = upward(folder)
	}
	members, overrides, err := nearestGoWork(p, folders)
	if err != nil {
		return nil, true, err
	}
	if modules != nil && !slices.Contains(members, folder) {
		return goDependencies(p, folder, modules, nil), true, nil // it is in no workspace
	}
	modules, err = readGoModules(p, members...)
	return goDependencies(p, folder, modules, overrides), modules != nil, err
}

// readGoModules passes over a folder without go.mod, such as a member that lies outside the repository.
func readGoModules(p project, folders ...string) ([]goModule, error) {
	var modules []goModule
	for _, folder := range folders {
		_, err := p.parse(path.Join(folder, "go.mod"), func(text []byte) error {
			file, err := modfile.Parse("go.mod", text, nil)
			modules = append(modules, goModule{file, folder})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return modules, nil
}

// nearestGoWork returns the members' folders and the replace lines of the first go.work in some folders.
func nearestGoWork(p project, folders []string) (members []string, overrides []*modfile.Replace, err error) {
	for _, folder := range folders {
		found, err := p.parse(path.Join(folder, "go.work"), func(text []byte) error {
			work, err := modfile.ParseWork("go.work", text, nil)
			if err != nil {
				return err
			}
			for _, use := range work.Use {
				members = append(members, path.Join(folder, use.Path))
			}
			overrides = work.Replace
			return nil
		})
		if found {
			return members, overrides, err
		}
	}
	return nil, nil, nil
}

// goDependencies returns the libraries that some modules require. Only what a module in or below folder
// asks for is direct. The overrides win over the modules' own replace lines.
func goDependencies(p project, folder string, modules []goModule, overrides []*modfile.Replace) []Dependency {
	type requirement struct{ version, file string }
	highest := map[string]requirement{} // by module path
	isDirect := map[string]bool{}
	var replaces []*modfile.Replace
	for _, m := range modules {
		replaces = append(replaces, m.Replace...)
		for _, require := range m.Require {
			name := require.Mod.Path
			if semver.Compare(require.Mod.Version, highest[name].version) > 0 {
				highest[name] = requirement{require.Mod.Version, path.Join(m.folder, "go.mod")}
			}
			if !require.Indirect && slices.Contains(upward(m.folder), folder) {
				isDirect[name] = true
			}
		}
	}
	var list []Dependency
	for _, name := range slices.Sorted(maps.Keys(highest)) {
		npm, _ := FromGo(name)
		if npm == "" {
			continue
		}
		d := Dependency{Package: npm, Name: name, File: p.shown(highest[name].file), Library: true, Indirect: !isDirect[name]}
		required := module.Version{Path: name, Version: highest[name].version}
		list = append(list, withModule(d, replaced(required, overrides, replaces)))
	}
	return list
}

// replaced applies the first group of replace lines that has one for a module: that for this version of
// it, or else that for all of them.
func replaced(m module.Version, groups ...[]*modfile.Replace) module.Version {
	for _, lines := range groups {
		for _, old := range []module.Version{m, {Path: m.Path}} {
			i := slices.IndexFunc(lines, func(line *modfile.Replace) bool { return line.Old == old })
			if i >= 0 {
				return lines[i].New
			}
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
