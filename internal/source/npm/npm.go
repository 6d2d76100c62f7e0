// Package npm holds the sources of npm packages: a registry, found and authenticated as npm would;
// a folder of `npm pack` files; and one tarball or package folder. Each tarball's digest is checked.
//
// No credential, and no URL that might hold one, is put in an error, a [source.Listing] or the cache.
package npm

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"sdklog/internal/source"
	"sdklog/internal/source/tarball"
)

func sortVersions(l *source.Listing) {
	slices.SortStableFunc(l.Versions, func(a, b source.Version) int { return strings.Compare(a.Number, b.Number) })
}

// fetchTree is Tree for a source of tarballs.
func fetchTree(ctx context.Context, from source.Source, v source.Version, o tarball.Options) (*tarball.Tree, error) {
	path, err := from.Fetch(ctx, v)
	if err != nil {
		return nil, err
	}
	return o.ReadFile(ctx, path)
}

// Capitals and ~'!()* are closed to new packages, but old ones have them.
var namePattern = regexp.MustCompile(`^(@[\w~'!()*-][\w.~'!()*-]*/[\w~'!()*-]|[A-Za-z0-9~'!()*-])[\w.~'!()*-]*$`)

// ValidName says why name cannot be the name of an npm package. A valid one is safe in a URL's path
// and has no segment that climbs.
func ValidName(name string) error {
	at := strings.LastIndex(name, "@")
	switch {
	case name == "":
		return errors.New("the package name is empty")
	case len(name) > 214:
		return errors.New("the package name is longer than npm's limit of 214 characters")
	case namePattern.MatchString(name):
		return nil
	case strings.Contains(name, "://"):
		return errors.New("a URL is not a package name; give the name, and the registry separately")
	case at > 0 && namePattern.MatchString(name[:at]):
		return fmt.Errorf("%q is not a package name; leave the version out and write %q", name, name[:at])
	case namePattern.MatchString("@" + name):
		return fmt.Errorf("%q is not a package name; did you mean %q?", name, "@"+name)
	}
	return fmt.Errorf("%q is not a package name, which looks like name or @scope/name", name)
}
