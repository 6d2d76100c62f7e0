// Package aliases reads the names by which a project imports its own modules: the paths of a
// tsconfig.json, and the name and imports of a package.json.
package aliases

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"sdklog/internal/project/program"
)

// ScanTSConfig reads a tsconfig.json or a jsconfig.json.
func ScanTSConfig(name, src string) (*program.File, error) {
	file := newFile(name)
	if !strings.Contains(src, `"paths"`) && !strings.Contains(src, `"baseUrl"`) {
		return file, nil // it has no aliases, so it need not even parse
	}
	var config struct {
		CompilerOptions struct {
			BaseURL string
			Paths   map[string][]string
		}
	}
	standard, err := hujson.Standardize([]byte(src))
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(standard, &config); err != nil {
		return nil, err
	}
	options := config.CompilerOptions
	folder := path.Dir(name)
	base := path.Join(folder, options.BaseURL)
	for _, pattern := range longestFirst(options.Paths) {
		add(file, folder, pattern, base, options.Paths[pattern]...)
	}
	if options.BaseURL != "" {
		add(file, folder, "*", base, "*")
	}
	return file, nil
}

// ScanManifest reads a package.json. One that is no JSON, such as a template, is no package.
func ScanManifest(name, src string) (*program.File, error) {
	file := newFile(name)
	var manifest struct {
		Name                 string
		Types, Main, Exports any
		Imports              map[string]any
	}
	_ = json.Unmarshal([]byte(src), &manifest) // the fields that have the right type are still filled
	folder := path.Dir(name)
	for _, pattern := range longestFirst(manifest.Imports) {
		add(file, folder, pattern, folder, pathsIn(manifest.Imports[pattern])...)
	}
	if manifest.Name == "" {
		return file, nil
	}
	main := manifest.Exports
	if subpaths, ok := main.(map[string]any); ok && subpaths["."] != nil {
		main = subpaths["."]
	}
	// What the manifest names is often compiled, and ignored by git. The sources are then in the usual places.
	entries := slices.Concat(pathsIn(main), pathsIn(manifest.Main), []string{"index", "src/index"}, pathsIn(manifest.Types))
	add(file, ".", manifest.Name, folder, entries...)
	add(file, ".", manifest.Name+"/*", folder, "*", "src/*")
	return file, nil
}

func newFile(name string) *program.File {
	return &program.File{Path: name, Language: program.Aliases}
}

// add notes an alias that holds within a folder. The targets are relative to base.
func add(file *program.File, within, pattern, base string, targets ...string) {
	alias := program.Alias{Within: within, Pattern: pattern}
	for _, target := range targets {
		alias.Targets = append(alias.Targets, path.Join(base, target))
	}
	file.Aliases = append(file.Aliases, alias)
}

// longestFirst returns the patterns so that the most specific is tried first.
func longestFirst[T any](patterns map[string]T) []string {
	sorted := slices.Sorted(maps.Keys(patterns))
	slices.SortStableFunc(sorted, func(a, b string) int { return len(b) - len(a) })
	return sorted
}

// pathsIn returns the paths in a target of "exports" or "imports": "./a.js", or {"import": "./a.mjs", "require": "./a.cjs"}.
func pathsIn(target any) (paths []string) {
	switch target := target.(type) {
	case string:
		return []string{target}
	case map[string]any:
		for _, condition := range slices.Sorted(maps.Keys(target)) {
			if !strings.HasPrefix(condition, ".") {
				paths = append(paths, pathsIn(target[condition])...)
			}
		}
	}
	return paths
}
