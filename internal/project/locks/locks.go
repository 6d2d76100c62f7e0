// Package locks finds the versions that a project has locked, in its folder or at a git ref. Whatever
// the project's language, it gives each dependency its name and version on npm. It runs no package
// manager.
package locks

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"

	"sdklog/internal/api/match"
)

// A Dependency is a package that a project uses.
type Dependency struct {
	Package string // its name on npm
	Name    string // as the file spells it
	File    string // that gives the version, relative to the project's folder
	Version string // as npm spells it; empty if it is not locked
	Wanted  string // the range, path or address that the file has in place of a version
	// UnreadLock is the lock file that has the version, if its format is not read.
	UnreadLock string

	// Library is set for a Pulumi provider or a CDK library. Other packages are listed only if
	// package.json names them.
	Library bool
	// Indirect is set if the project does not ask for it itself. It may be the dependency of a
	// dependency, or of another member of the workspace.
	Indirect bool
	// Elsewhere is set if it does not come from a registry, but from a folder, git or the like.
	Elsewhere bool
}

// Unlocked returns nil if the version is known, and otherwise says why not and what to do.
func (d Dependency) Unlocked() error {
	advice := fmt.Sprintf("pass --upgrade %s@FROM..TO", d.Package)
	switch {
	case d.Version != "":
		return nil
	case d.Elsewhere:
		return fmt.Errorf("%s takes %s from %q, which is not a release on npm; if one matches it, %s", d.File, d.Name, d.Wanted, advice)
	case d.UnreadLock != "":
		return fmt.Errorf("the version of %s is in %s, whose format is not read; pin it in %s, or %s", d.Name, d.UnreadLock, d.File, advice)
	case d.Wanted == "":
		return fmt.Errorf("%s gives no version for %s; pin one, or %s", d.File, d.Name, advice)
	}
	return fmt.Errorf("%s gives only the range %q for %s, and no lock file has its version; lock it, or %s", d.File, d.Wanted, d.Name, advice)
}

// Read returns the dependencies of the project in dir, by package. A package is listed again only
// with another version.
func Read(dir string) ([]Dependency, error) {
	p, err := onDisk(dir)
	if err != nil {
		return nil, err
	}
	return p.dependencies()
}

// ReadAt is like [Read], for the files as they are at a git ref.
func ReadAt(ctx context.Context, dir, ref string) ([]Dependency, error) {
	p, closeGit, err := inGit(ctx, dir, ref)
	if err != nil {
		return nil, err
	}
	defer closeGit()
	found, err := p.dependencies()
	if err != nil {
		return nil, fmt.Errorf("at %s: %w", ref, err)
	}
	return found, nil
}

// A language reads the dependencies that one folder's files declare. found is false if the folder
// has none of the language's files.
type language func(p project, folder string) (list []Dependency, found bool, err error)

// runtimes are the languages by Pulumi's names for them. The others, such as dotnet, have no reader.
var runtimes = map[string][]language{
	"":       {readNode, readPython, readGo}, // it is no Pulumi project
	"nodejs": {readNode},
	"bun":    {readNode},
	"python": {readPython},
	"go":     {readGo},
	"yaml":   {readPulumiYAML},
}

// dependencies reads the nearest folder that has files of the project's language.
func (p project) dependencies() ([]Dependency, error) {
	settings, err := p.readPulumiFile(p.dir, projectFiles...)
	if err != nil {
		return nil, err
	}
	folders := upward(p.dir)
	if settings.Main != "" { // a file or a folder
		main := path.Join(p.dir, settings.Main)
		folders = slices.Insert(folders, 1, main, path.Dir(main))
	}
	for _, folder := range folders {
		var all []Dependency
		isProject := false
		for _, read := range runtimes[settings.runtime()] {
			list, found, err := read(p, folder)
			if err != nil {
				return nil, err
			}
			all = append(all, list...)
			isProject = isProject || found
		}
		if isProject {
			return merge(all), nil
		}
	}
	return nil, nil
}

// merge sorts the list, and drops repeats and the ranges for which another line has the version.
func merge(list []Dependency) []Dependency {
	locked := map[string]bool{}
	direct := map[string]bool{}
	for _, d := range list {
		name := match.Fold(d.Name)
		locked[name] = locked[name] || d.Version != ""
		direct[d.Package] = direct[d.Package] || !d.Indirect
	}
	list = slices.DeleteFunc(list, func(d Dependency) bool {
		return d.Version == "" && !d.Elsewhere && locked[match.Fold(d.Name)]
	})
	for i := range list {
		list[i].Indirect = !direct[list[i].Package]
	}
	order := func(a, b Dependency) int {
		return cmp.Or(cmp.Compare(a.Package, b.Package), cmp.Compare(a.Version, b.Version))
	}
	slices.SortStableFunc(list, order)
	return slices.CompactFunc(list, func(a, b Dependency) bool { return order(a, b) == 0 })
}
