package npm

import (
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"sdklog/internal/plain"
)

// This file finds the places where npm keeps its configuration.

func expandHome(name string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(filepath.ToSlash(name), "~/") {
		return filepath.Join(home, name[2:])
	}
	return name
}

// projectRoot returns the nearest folder upward that has package.json or node_modules, or the
// workspace root above that. Without either it is dir itself.
func projectRoot(dir string) string {
	dir, _ = filepath.Abs(dir)
	nearest := ""
	for at := dir; ; at = filepath.Dir(at) {
		if nearest != "" && hasWorkspace(at, nearest) {
			return at
		}
		if nearest == "" && (exists(filepath.Join(at, "package.json")) || exists(filepath.Join(at, "node_modules"))) {
			nearest = at
		}
		if at == filepath.Dir(at) {
			return cmp.Or(nearest, dir)
		}
	}
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}

// workspacesOf returns the patterns in a folder's package.json, as a list or as Yarn's object.
func workspacesOf(root string) []string {
	var asList struct{ Workspaces []string }
	var asObject struct{ Workspaces struct{ Packages []string } }
	// A file that cannot be read names none, and at most one of the two forms fits.
	text, _ := plain.ReadFile(filepath.Join(root, "package.json"))
	_ = json.Unmarshal(text, &asList)
	_ = json.Unmarshal(text, &asObject)
	return append(asList.Workspaces, asObject.Workspaces.Packages...)
}

func hasWorkspace(root, member string) bool {
	relative, _ := filepath.Rel(root, member)
	relative = filepath.ToSlash(relative)
	return slices.ContainsFunc(workspacesOf(root), func(pattern string) bool {
		if above, _, deep := strings.Cut(path.Clean(pattern), "**"); deep {
			return strings.HasPrefix(relative, above)
		}
		matched, _ := path.Match(path.Clean(pattern), relative)
		return matched
	})
}

// installedIn returns the folder that a program on PATH really is in, or "".
func installedIn(program string) string {
	name, err := exec.LookPath(program)
	if err == nil {
		name, err = filepath.EvalSymlinks(name)
	}
	if err != nil {
		return ""
	}
	return filepath.Dir(name)
}

func nodePrefix() string {
	dir := installedIn("node")
	if dir == "" || runtime.GOOS == "windows" {
		return dir
	}
	return filepath.Dir(dir)
}

// builtinFile is the npmrc inside npm itself. Distributions and installers use it to move the global one.
func builtinFile() string {
	switch dir := installedIn("npm"); {
	case dir == "":
		return ""
	case runtime.GOOS == "windows":
		return filepath.Join(dir, "node_modules", "npm", "npmrc")
	default:
		return filepath.Join(filepath.Dir(dir), "npmrc")
	}
}
