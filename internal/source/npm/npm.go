// Package npm turns a package's name into its list of versions, and a version into a local tarball
// whose digest has been checked. The source is a registry, found and authenticated as npm would, or
// a folder of `npm pack` files.
//
// No credential, and no URL that might hold one, is put in an error, a [Listing] or the cache.
package npm

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"sdklog/internal/history/cache"
)

// A Version is one published version of a package.
type Version struct {
	Package    string
	Number     string
	Published  time.Time `json:",omitzero"`  // UTC; zero if unknown
	Deprecated string    `json:",omitempty"` // the message; empty if it is not deprecated
	Digest     string    // identifies the tarball's bytes
	Size       int64     `json:",omitempty"` // a hint of the unpacked size; 0 if unknown

	// location is a URL or a file's path. It may hold a credential, so it is never encoded.
	location string
	// relist says that the version is from a cached listing and only a fresh one has its URL.
	relist bool
}

// A Listing is what a source knows of a package.
type Listing struct {
	Name        string
	Description string
	Repository  string            // an http(s) URL without credentials, or empty
	Tags        map[string]string // dist-tag → version number
	Versions    []Version         // sorted by Number as a string
}

func (l *Listing) sort() {
	slices.SortStableFunc(l.Versions, func(a, b Version) int { return strings.Compare(a.Number, b.Number) })
}

// A Source provides packages. It is safe for concurrent use.
type Source interface {
	// List returns the package's versions as they are now.
	List(ctx context.Context, name string) (*Listing, error)
	// Fetch returns the path of v's tarball, checked against v.Digest. The outcome, good or bad, is
	// remembered, unless ctx ended first.
	Fetch(ctx context.Context, v Version) (path string, err error)
	// ID identifies where the package comes from, without giving away any credential.
	ID(name string) string
	// Keys returns the entries of [cache.Listings] that the source keeps for the package.
	Keys(name string) []cache.Key
}

// Failures that callers tell apart with errors.Is.
var (
	ErrGone      = errors.New("the registry does not have the tarball")
	ErrNotCached = errors.New("not in the cache")
	ErrNoPackage = errors.New("no such package")
)

// TarballKey returns v's key in [cache.Tarballs]. The name and number are part of it so that a
// version listed with another's digest fails whether or not that other is cached.
func TarballKey(v Version) cache.Key { return cache.KeyOf("tarball", v.Package, v.Number, v.Digest) }

// Capitals and ~'!()* are closed to new packages, but old ones have them.
var namePattern = regexp.MustCompile(`^(@[\w~'!()*-][\w.~'!()*-]*/[\w~'!()*-]|[A-Za-z0-9~'!()*-])[\w.~'!()*-]*$`)

// ValidName says why name cannot be the name of an npm package. A valid one is safe in a URL's path
// and has no segment that climbs.
func ValidName(name string) error {
	switch at := strings.LastIndex(name, "@"); {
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
