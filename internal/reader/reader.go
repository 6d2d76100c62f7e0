// Package reader turns the files of one version into its API.
package reader

import (
	"sdklog/internal/reader/pulumi"
	"sdklog/internal/source/tarball"
)

// A Version is one version of a package, read.
type Version = pulumi.SDK

// MaxNesting is the limit on how deeply types may nest.
const MaxNesting = pulumi.MaxNesting

// Read reads a package. previous, which may be nil, only makes it quicker.
func Read(tree *tarball.Tree, previous *Version) (*Version, error) {
	return pulumi.Read(tree, previous)
}
