package notes

import (
	"path"
	"regexp"
	"slices"

	"sdklog/internal/plain"
	"sdklog/internal/source/tarball"
)

var (
	changelogFolders = []string{"", "docs/", "doc/", "dist/", "bin/"}
	// A name may go on, as CHANGELOG.v2.md and CHANGELOG-old.md do.
	changelogName = regexp.MustCompile(`(?i)^(change[-_ ]?logs?|changes|history|release[-_ ]?notes|releases|news)(([-_.][\w.-]+)?\.(md|markdown|mdown|mdx|txt|rst))?$`)
)

// Shipped returns the notes in a package's own changelog files.
func Shipped(tree *tarball.Tree, pkg string) (log Log) {
	var files []*tarball.File
	for _, file := range tree.Files {
		folder, name := path.Split(file.Path)
		if slices.Contains(changelogFolders, folder) && changelogName.MatchString(name) {
			files = append(files, file)
		}
	}
	slices.SortStableFunc(files, func(a, b *tarball.File) int { return rank(a.Path) - rank(b.Path) })
	const maxFiles = 8
	for _, file := range files[:min(len(files), maxFiles)] {
		text, err := plain.Decode([]byte(file.Text))
		if err == nil {
			log = append(log, Split(string(text), pkg)...)
		}
	}
	return log
}

// rank puts CHANGELOG.md before its translations and older parts, and those before files in folders.
func rank(file string) int {
	folder, name := path.Split(file)
	rank := 2 * slices.Index(changelogFolders, folder)
	suffix := changelogName.FindStringSubmatch(name)[3] // ".v2" in CHANGELOG.v2.md
	if suffix != "" {
		rank++
	}
	return rank
}
