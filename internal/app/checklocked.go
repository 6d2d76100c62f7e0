package app

import (
	"fmt"
	"slices"

	"sdklog/internal/project/findings"
	"sdklog/internal/project/locks"
	"sdklog/internal/project/program"
	"sdklog/internal/project/uses"
)

// mentions reports whether the project imports a package, or a stack has its provider.
func (c *check) mentions(pkg string) bool {
	if slices.ContainsFunc(c.deployed(), func(d locks.Dependency) bool { return d.Package == pkg }) {
		return true
	}
	for _, file := range c.project.Files {
		for _, e := range file.Exprs {
			if e.Op == program.Import && findings.Imports(pkg, file.Language, e.Name) {
				return true
			}
		}
	}
	return false
}

// noteUnversioned notes the libraries that the project uses although nothing that was read gives their
// versions. Left out silently, they would seem to have no upgrade.
func (c *check) noteUnversioned(locked []locks.Dependency, named []upgrade) {
	isListed := map[string]bool{}
	for _, d := range locked {
		isListed[d.Package] = true
		isListed[d.Name] = true // an alias
	}
	for _, u := range named {
		isListed[u.pkg] = true
	}
	if c.Base == "" { // a stack tells today's versions, and not those at a ref
		for _, d := range c.deployed() {
			isListed[d.Package] = true
		}
	}
	for _, e := range uses.ForeignImports(c.project.Files) {
		pkg := findings.LibraryOf(e.File.Language, e.Name)
		if pkg == "" || isListed[pkg] {
			continue
		}
		isListed[pkg] = true
		c.addUnchecked("%s:%d imports %s, but no file that is read in or above %q gives its version; list it there, check the folder that does, or pass --upgrade %[3]s@FROM..TO",
			e.File.Path, e.Line, pkg, c.Dir)
	}
	if c.Base != "" && named == nil && c.project.HasUnscannedProgram {
		c.addUnchecked("the versions of a program in %s are not read; pass each upgrade with --upgrade PACKAGE@FROM..TO", c.unscannedLanguages())
	}
}

// toLatest takes each library to its latest version. A stack gives the version of one that the files leave open.
func (c *check) toLatest(locked []locks.Dependency) ([]upgrade, error) {
	hasVersion := func(list []locks.Dependency, pkg string) bool {
		return slices.ContainsFunc(list, func(d locks.Dependency) bool { return d.Package == pkg && d.Version != "" })
	}
	all := slices.Clone(locked)
	for _, d := range c.deployed() {
		if !hasVersion(locked, d.Package) && !slices.Contains(all, d) {
			all = append(all, d)
		}
	}
	var upgrades []upgrade
	for _, d := range all {
		switch {
		case d.Version != "":
			upgrades = append(upgrades, upgrade{d.Package, d.Version, "latest", d.File})
		case !hasVersion(all, d.Package):
			c.addUnchecked("%v", d.Unlocked())
		}
	}
	if upgrades == nil && c.report.Unchecked == nil {
		return nil, fmt.Errorf("%s locks no Pulumi provider or CDK library; name a package with --upgrade PACKAGE@FROM..TO, or a stack with --stack", c.Dir)
	}
	return upgrades, nil
}

// deployed returns the providers of the stacks, once for each version that a stack states, or else once without any.
func (c *check) deployed() []locks.Dependency {
	var list []locks.Dependency
	for _, s := range c.stacks {
		for _, provider := range s.Providers() {
			d := locks.Dependency{Package: locks.FromProvider(provider), Name: provider, File: "the stack"}
			if d.Package == "" {
				continue
			}
			versions := s.Versions(provider)
			if versions == nil {
				list = append(list, d)
			}
			for _, version := range versions {
				d.Version = version
				list = append(list, d)
			}
		}
	}
	return list
}

// sinceBase pairs each version that is no longer locked with the highest that now is.
func (c *check) sinceBase(before, now []locks.Dependency) []upgrade {
	isIn := func(list []locks.Dependency, d locks.Dependency) bool {
		return slices.ContainsFunc(list, func(other locks.Dependency) bool {
			return other.Package == d.Package && other.Version == d.Version && (d.Version != "" || other.Wanted == d.Wanted && other.UnreadLock == d.UnreadLock)
		})
	}
	of := func(list []locks.Dependency, pkg string) []locks.Dependency {
		return slices.DeleteFunc(slices.Clone(list), func(d locks.Dependency) bool { return d.Package != pkg })
	}
	byVersion := func(a, b locks.Dependency) int { return compareNumbers(a.Version, b.Version) }

	var upgrades []upgrade
	for _, old := range before {
		current := of(now, old.Package)
		arrived := slices.DeleteFunc(slices.Clone(current), func(d locks.Dependency) bool { return isIn(before, d) })
		isRemoved := len(current) == 0
		isUnchanged := isIn(now, old) && len(arrived) == 0 && old.UnreadLock == ""
		if isRemoved || isUnchanged {
			continue
		}
		if len(arrived) > 0 {
			current = arrived
		}
		target := slices.MaxFunc(current, byVersion)
		switch {
		case target.Version == "":
			c.addUnchecked("%v", target.Unlocked())
		case old.Version == "":
			c.addUnchecked("at %s, %v", c.Base, old.Unlocked())
		default:
			upgrades = append(upgrades, upgrade{old.Package, old.Version, target.Version, target.File})
		}
	}
	for _, d := range now {
		if len(of(before, d.Package)) == 0 {
			c.addRemark("%s is new since %s, so there is nothing to compare it with.", d.Package, c.Base)
		}
	}
	return upgrades
}
