package app

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"sdklog/internal/history"
	"sdklog/internal/project/findings"
	"sdklog/internal/project/locks"
	"sdklog/internal/project/program"
	"sdklog/internal/source"
)

// An upgrade is a package and two versions or tags.
type upgrade struct {
	pkg, from, to string
	lockedIn      string // the file that gives a version; empty if the user did
}

const upgradeSyntax = "--upgrade PACKAGE@FROM..TO"

func parseUpgrade(text string) (upgrade, error) {
	at := strings.LastIndexByte(text, '@')
	from, to, _ := strings.Cut(text[at+1:], "..")
	if at <= 0 || from == "" || to == "" {
		return upgrade{}, fmt.Errorf("--upgrade must be PACKAGE@FROM..TO, such as @pulumi/aws@6.83.4..latest, not %q", text)
	}
	return upgrade{pkg: text[:at], from: from, to: to}, nil
}

// pairs returns the versions to compare. A locked package that cannot be compared is a gap, or an
// error if no other is left.
func (c *check) pairs(ctx context.Context) ([]*pair, error) {
	upgrades, err := c.upgrades(ctx)
	if err != nil {
		return nil, err
	}
	var pairs []*pair
	isAnyCurrent := false
	for _, u := range upgrades {
		ends, err := c.find(ctx, u)
		switch {
		case err != nil && u.lockedIn != "" && isNotPublished(err):
			c.addGap("%v; %s names it, but only what is on npm can be compared, so pass the nearest with --upgrade %s@FROM..TO", err, u.lockedIn, u.pkg)
		case err != nil:
			return nil, err
		case u.to == "latest" && u.lockedIn != "" && !isBefore(ends[0].Number, ends[1].Number):
			isAnyCurrent = true
			c.addRemark("%s %s is up to date.", u.pkg, u.from)
		default:
			pairs = append(pairs, c.catalog.pair(ends[0], ends[1]))
		}
	}
	if pairs != nil || isAnyCurrent || c.report.Gaps == nil {
		return pairs, nil
	}
	var causes []error
	for _, gap := range c.report.Gaps {
		causes = append(causes, errors.New(gap.Message))
	}
	return nil, errors.Join(causes...)
}

// A notListedError says that a package's listing lacks a version.
type notListedError struct{ error }

func isNotPublished(err error) bool {
	_, isNotListed := errors.AsType[notListedError](err)
	return isNotListed || errors.Is(err, source.ErrNoPackage)
}

func (c *check) find(ctx context.Context, u upgrade) (ends [2]source.Version, err error) {
	if c.listings[u.pkg] == nil {
		c.listings[u.pkg], err = c.catalog.list(ctx, u.pkg)
		if err != nil {
			return ends, err
		}
	}
	for i, wanted := range []string{u.from, u.to} {
		ends[i], err = history.Find(c.listings[u.pkg], wanted)
		if err != nil {
			return ends, notListedError{err}
		}
	}
	return ends, nil
}

func compareNumbers(a, b string) int {
	x, errX := semver.NewVersion(a)
	y, errY := semver.NewVersion(b)
	if errX != nil || errY != nil {
		return strings.Compare(a, b)
	}
	return x.Compare(y)
}

func isBefore(a, b string) bool { return compareNumbers(a, b) < 0 }

// upgrades returns those that the user names, and with --base or without any, those that the project's files imply.
func (c *check) upgrades(ctx context.Context) ([]upgrade, error) {
	var named []upgrade
	for _, text := range c.Upgrades {
		u, err := parseUpgrade(text)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(named, u) {
			named = append(named, u)
		}
	}
	if named != nil && c.Base == "" {
		return named, nil
	}
	locked, err := locks.Read(ctx, c.Dir)
	if err != nil {
		return nil, err
	}
	locked = slices.DeleteFunc(locked, func(d locks.Dependency) bool {
		isNamed := slices.ContainsFunc(named, func(u upgrade) bool { return u.pkg == d.Package })
		return isNamed || !d.Library || d.Indirect && !c.mentions(d.Package)
	})
	if c.Base == "" {
		return c.toLatest(locked)
	}
	before, err := locks.ReadAt(ctx, c.Dir, c.Base)
	if err != nil {
		return nil, err
	}
	upgrades := slices.Concat(named, c.sinceBase(before, locked))
	if upgrades == nil && c.report.Gaps == nil {
		c.addRemark("No provider or CDK library has changed its version since %s.", c.Base)
	}
	return upgrades, nil
}

// mentions reports whether the project imports a package, or a stack has its provider.
func (c *check) mentions(pkg string) bool {
	for _, s := range c.stacks {
		if slices.ContainsFunc(s.Providers(), func(name string) bool { return locks.FromProvider(name) == pkg }) {
			return true
		}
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

// toLatest takes each library to its latest version. A stack gives the version of one that the files leave open.
func (c *check) toLatest(locked []locks.Dependency) ([]upgrade, error) {
	var upgrades []upgrade
	has := func(pkg string) bool {
		return slices.ContainsFunc(upgrades, func(u upgrade) bool { return u.pkg == pkg })
	}
	for _, d := range locked {
		if d.Version != "" {
			upgrades = append(upgrades, upgrade{d.Package, d.Version, "latest", d.File})
		}
	}
	var deployed []upgrade
	for _, s := range c.stacks {
		for _, provider := range s.Providers() {
			pkg := locks.FromProvider(provider)
			if pkg != "" && !has(pkg) && s.Versions(provider) == nil {
				locked = append(locked, locks.Dependency{Package: pkg, Name: provider, File: "the stack"})
			}
			for _, version := range s.Versions(provider) {
				u := upgrade{pkg, version, "latest", "the stack"}
				if pkg != "" && !has(pkg) && !slices.Contains(deployed, u) {
					deployed = append(deployed, u)
				}
			}
		}
	}
	upgrades = append(upgrades, deployed...)
	for _, d := range locked {
		if !has(d.Package) {
			c.addGap("%v", d.Unlocked())
		}
	}
	if upgrades == nil && c.report.Gaps == nil {
		return nil, fmt.Errorf("%s locks no Pulumi provider or CDK library; name a package with %s, or a stack with --stack", c.Dir, upgradeSyntax)
	}
	return upgrades, nil
}

// sinceBase pairs each version that is no longer locked with the highest that now is.
func (c *check) sinceBase(before, now []locks.Dependency) []upgrade {
	isIn := func(list []locks.Dependency, d locks.Dependency) bool {
		return slices.ContainsFunc(list, func(other locks.Dependency) bool {
			return other.Package == d.Package && other.Version == d.Version && (d.Version != "" || other.Wanted == d.Wanted)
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
		if len(current) == 0 || isIn(now, old) && len(arrived) == 0 {
			continue
		}
		if len(arrived) > 0 {
			current = arrived
		}
		target := slices.MaxFunc(current, byVersion)
		switch {
		case target.Version == "":
			c.addGap("%v", target.Unlocked())
		case old.Version == "":
			c.addGap("at %s, %v", c.Base, old.Unlocked())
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
