package app

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"sdklog/internal/history"
	"sdklog/internal/project/locks"
	"sdklog/internal/source"
)

// An upgrade is a package and two versions or tags.
type upgrade struct {
	pkg, from, to string
	lockedIn      string // the file that gives a version; empty if the user did
}

func parseUpgrade(text string) (upgrade, error) {
	at := strings.LastIndexByte(text, '@')
	from, to, _ := strings.Cut(text[at+1:], "..")
	if at <= 0 || from == "" || to == "" {
		return upgrade{}, fmt.Errorf("--upgrade must be PACKAGE@FROM..TO, such as @pulumi/aws@6.83.4..latest, not %q", text)
	}
	return upgrade{pkg: text[:at], from: from, to: to}, nil
}

// pairs returns the versions to compare. A locked package that cannot be compared is reported as
// not checked, or is an error if no other is left.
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
			c.addUnchecked("%v; %s names it, but only what is on npm can be compared, so pass the nearest with --upgrade %s@FROM..TO", err, u.lockedIn, u.pkg)
		case err != nil:
			return nil, err
		case u.to == "latest" && u.lockedIn != "" && !isBefore(ends[0].Number, ends[1].Number):
			isAnyCurrent = true
			c.addRemark("%s %s is up to date.", u.pkg, u.from)
		default:
			pairs = append(pairs, c.catalog.pair(ends[0], ends[1]))
		}
	}
	if pairs != nil || isAnyCurrent || c.report.Unchecked == nil {
		return pairs, nil
	}
	var causes []error
	for _, part := range c.report.Unchecked {
		causes = append(causes, errors.New(part.Message))
	}
	return nil, errors.Join(causes...)
}

// A notListedError says that a package's listing lacks a version.
type notListedError struct{ error }

func isNotPublished(err error) bool {
	_, isNotListed := errors.AsType[notListedError](err)
	return isNotListed || errors.Is(err, source.ErrNoPackage)
}

// find looks up both ends of an upgrade in the package's listing.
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

// upgrades returns those that the user names. With --base, or if none is named, it adds those that the
// project's files imply.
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
	locked, err := locks.Read(c.Dir)
	if err != nil {
		return nil, err
	}
	c.noteUnversioned(locked, named)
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
	if upgrades == nil && c.report.Unchecked == nil {
		c.addRemark("No provider or CDK library has changed its version since %s.", c.Base)
	}
	return upgrades, nil
}
