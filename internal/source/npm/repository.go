package npm

import "sdklog/internal/source/tarball"

// RepositoryOf returns the web address of the repository that a version's package.json names, or nothing.
func RepositoryOf(tree *tarball.Tree) string {
	manifest := tree.File("package.json")
	if manifest == nil {
		return ""
	}
	return repositoryURL(parseManifest([]byte(manifest.Text)).Repository)
}
