// Package source says what the rest of the program may ask of wherever packages come from: a name
// gives a list of versions, and a version gives a tree of files. The packages below it do the work.
package source

import (
	"context"
	"errors"
	"time"

	"sdklog/internal/history/cache"
	"sdklog/internal/source/tarball"
)

// A Source provides packages. It is safe for concurrent use.
type Source interface {
	// List returns the package's versions as they are now.
	List(ctx context.Context, name string) (*Listing, error)
	// Tree returns a version's files. If they can never be read, the error is a [tarball.UnreadableError].
	Tree(ctx context.Context, v Version, o tarball.Options) (*tarball.Tree, error)
	// Fetch does the waiting part of Tree ahead of it, and returns the path of a tarball that has
	// v.Digest. The outcome, good or bad, is remembered, unless ctx ended first.
	Fetch(ctx context.Context, v Version) (path string, err error)
	// Has reports whether v is on this machine, so that Fetch will download nothing.
	Has(v Version) bool
	// Remote reports whether List needs the network.
	Remote() bool
	// ID identifies where the package comes from, without giving away any credential.
	ID(name string) string
	// Keys returns the entries that the source keeps in the cache for the package, tarballs aside.
	Keys(name string) []cache.Key
}

// Failures that callers tell apart with errors.Is.
var (
	ErrGone      = errors.New("the registry does not have the tarball")
	ErrNotCached = errors.New("not in the cache")
	ErrNoPackage = errors.New("no such package")
)

// A Listing is what a source knows of a package.
type Listing struct {
	Name        string
	Description string
	Repository  string            // an http(s) URL without credentials, or empty
	Tags        map[string]string // dist-tag → version number
	Versions    []Version         // sorted by Number as a string
}

// A Version is one version of a package.
type Version struct {
	Package    string
	Number     string
	Published  time.Time `json:",omitzero"`  // UTC; zero if unknown
	Deprecated string    `json:",omitempty"` // the message; empty if it is not deprecated
	Digest     string    // identifies the content
	Size       int64     `json:",omitempty"` // a hint of the unpacked size; 0 if unknown

	// Location is where its source finds it: a URL or a path. It may hold a credential, so it is
	// never stored or shown.
	Location string `json:"-"`
}

// NoReason is the [Version.Deprecated] of a version that is deprecated without a message.
const NoReason = "deprecated"

// Key identifies the version in the cache. The name and number are part of it so that a version
// listed with another's digest fails whether or not that other is cached.
func (v Version) Key() cache.Key { return cache.KeyOf("tarball", v.Package, v.Number, v.Digest) }
