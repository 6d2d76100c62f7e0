package content

import (
	"os"
	"path/filepath"
	"strings"
)

// isProjectRoot reports whether dir holds a whole project, and not only the site's content.
func isProjectRoot(dir string) bool {
	for _, mark := range []string{".git", ".hg", ".github", "go.mod", "package.json"} {
		if _, err := os.Lstat(filepath.Join(dir, mark)); err == nil {
			return true
		}
	}
	// Commands are run from a project's root, unless someone has stepped into its content folder.
	here, _ := realPath(".")
	there, err := realPath(dir)
	return err == nil && here == there && !strings.EqualFold(filepath.Base(here), "content")
}

// ThemeDir returns the folder that may hold the owner's templates/ and assets/: the one above the content
// folder. It returns "" if there is no content folder, or if what lies above it is outside the project.
func ThemeDir(dir string) string {
	if dir == "" || isProjectRoot(dir) {
		return ""
	}
	return filepath.Join(dir, "..")
}

// ThemeFolders returns the templates/ and assets/ in [ThemeDir], which need not exist.
func ThemeFolders(dir string) []string {
	above := ThemeDir(dir)
	if above == "" {
		return nil
	}
	return []string{filepath.Join(above, "templates"), filepath.Join(above, "assets")}
}
