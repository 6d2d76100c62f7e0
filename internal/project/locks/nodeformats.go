package locks

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
	"go.yaml.in/yaml/v3"
)

// appendPin adds a pin if it is that of a release.
func appendPin(pins []pin, p pin) []pin {
	p.version = exact(p.version)
	if p.version == "" {
		return pins
	}
	return append(pins, p)
}

// parseNPM reads package-lock.json. Its version 1 has only "dependencies", and later ones have
// "packages", by keys such as "infra/node_modules/@pulumi/aws".
func parseNPM(text []byte) ([]pin, error) {
	type entry struct{ Name, Version string }
	var lock struct{ Packages, Dependencies map[string]entry }
	if err := json.Unmarshal(text, &lock); err != nil {
		return nil, err
	}
	var pins []pin
	for _, key := range slices.Sorted(maps.Keys(lock.Packages)) {
		entry := lock.Packages[key]
		folder, name, isInstalled := strings.Cut(key, "node_modules/")
		if isInstalled && !strings.Contains(name, "/node_modules/") {
			pins = appendPin(pins, pin{name: name, pkg: cmp.Or(entry.Name, name), version: entry.Version, folder: path.Clean(folder)})
		}
	}
	if lock.Packages != nil {
		return pins, nil
	}
	for name, entry := range lock.Dependencies {
		pkg, version := unalias(name, entry.Version)
		pins = appendPin(pins, pin{name: name, pkg: pkg, version: version, folder: "."})
	}
	return pins, nil
}

// A pnpmImporter is the dependencies of one member of a workspace.
type pnpmImporter struct {
	Dependencies map[string]pnpmVersion
	Dev          map[string]pnpmVersion `yaml:"devDependencies"`
	Optional     map[string]pnpmVersion `yaml:"optionalDependencies"`
}

// A pnpmVersion is a plain string up to format 5, and the field "version" of an object after it.
type pnpmVersion string

func (v *pnpmVersion) UnmarshalYAML(node *yaml.Node) error {
	entry := struct{ Version string }{node.Value}
	var err error
	if node.Kind == yaml.MappingNode {
		err = node.Decode(&entry)
	}
	*v = pnpmVersion(entry.Version)
	return err
}

// pnpmRelease takes apart a version with its alias and its peers, such as 6.1.0_typescript@5.0.0,
// /@pulumi/aws/6.1.0 or @pulumi/aws@6.1.0(typescript@5.0.0).
var pnpmRelease = regexp.MustCompile(`^(?:/?((?:@[^/]+/)?[^/@:(]+?)[/@])??(\d+\.\d+\.[^_(]+)(?:$|[_(])`)

// parsePNPM reads pnpm-lock.yaml, which may hold several documents. Before format 9, a project
// outside a workspace has its dependencies at the top.
func parsePNPM(text []byte) ([]pin, error) {
	var pins []pin
	documents := yaml.NewDecoder(bytes.NewReader(text))
	for {
		var lock struct {
			Top       pnpmImporter `yaml:",inline"`
			Importers map[string]pnpmImporter
		}
		err := documents.Decode(&lock)
		if errors.Is(err, io.EOF) {
			return pins, nil
		}
		if err != nil {
			return nil, err
		}
		pins = append(pins, lock.Top.pins(".")...)
		for _, folder := range slices.Sorted(maps.Keys(lock.Importers)) {
			pins = append(pins, lock.Importers[folder].pins(folder)...)
		}
	}
}

func (importer pnpmImporter) pins(folder string) []pin {
	var pins []pin
	for _, group := range []map[string]pnpmVersion{importer.Dependencies, importer.Dev, importer.Optional} {
		for name, version := range group {
			if parts := pnpmRelease.FindStringSubmatch(string(version)); parts != nil {
				pins = appendPin(pins, pin{name: name, pkg: cmp.Or(parts[1], name), version: parts[2], folder: folder})
			}
		}
	}
	return pins
}

var yarnVersion = regexp.MustCompile(`^  "?version"?:? +"?([^"]+)"?$`)

// parseYarn reads yarn.lock. That of Yarn 1 is not YAML, but it and its successor have the same lines:
//
//	"@pulumi/aws@^6.0.0", "@pulumi/aws@^6.1.0":      "@pulumi/aws@npm:^6.0.0, @pulumi/aws@npm:^6.1.0":
//	  version "6.1.0"                                  version: 6.1.0
func parseYarn(text []byte) ([]pin, error) {
	var pins []pin
	heading := ""
	for i, line := range strings.Split(string(text), "\n") {
		line = strings.TrimRight(line, " \r")
		if version := yarnVersion.FindStringSubmatch(line); version != nil {
			pins = append(pins, yarnPins(heading, version[1])...)
		}
		switch {
		case line == "" || line[0] == '#' || line[0] == ' ' || line == ":":
		case strings.HasSuffix(line, ":") || strings.HasPrefix(line, "? "): // YAML's form for a long key
			heading = strings.TrimPrefix(strings.TrimSuffix(line, ":"), "? ")
		default:
			return nil, fmt.Errorf("line %d is not part of a Yarn lock file", i+1)
		}
	}
	return pins, nil
}

// yarnPins returns one pin for each name in an entry's heading.
func yarnPins(heading, version string) []pin {
	byName := map[string]pin{}
	for descriptor := range strings.SplitSeq(heading, ",") {
		name, spec := splitAt(strings.Trim(descriptor, ` "`))
		pkg, wanted := unalias(name, spec)
		// The other entries are members of the workspace, addresses and patched copies.
		if !strings.ContainsAny(wanted, ":/") {
			ranges := byName[name].ranges
			ranges = append(ranges, strings.TrimPrefix(spec, "npm:"))
			byName[name] = pin{name: name, pkg: pkg, version: version, folder: ".", ranges: ranges}
		}
	}
	var pins []pin
	for _, pin := range byName {
		pins = appendPin(pins, pin)
	}
	return pins
}

// bunKey matches the name of a package, and before it perhaps that of the one for which it is installed.
var bunKey = regexp.MustCompile(`^(?:((?:@[^/]+/)?[^/@]+)/)?((?:@[^/]+/)?[^/@]+)$`)

// parseBun reads bun.lock, which is JSON with trailing commas. A version that only one member of the
// workspace gets has that member's name before its key:
//
//	"@pulumi/aws": ["@pulumi/aws@6.1.0", …],
//	"infra/@pulumi/aws": ["@pulumi/aws@7.0.0", …],
func parseBun(text []byte) ([]pin, error) {
	standard, err := hujson.Standardize(text)
	if err != nil {
		return nil, err
	}
	var lock struct {
		Workspaces map[string]struct{ Name string } // by folder
		Packages   map[string][1]string             // the rest of each list is left out
	}
	if err := json.Unmarshal(standard, &lock); err != nil {
		return nil, err
	}
	folders := map[string]string{} // by the member's name
	for _, folder := range slices.Sorted(maps.Keys(lock.Workspaces)) {
		folders[lock.Workspaces[folder].Name] = path.Clean(folder)
	}
	var pins []pin
	for _, key := range slices.Sorted(maps.Keys(lock.Packages)) {
		pkg, version := splitAt(lock.Packages[key][0])
		parts := bunKey.FindStringSubmatch(key)
		if parts == nil {
			continue
		}
		member := parts[1]
		folder := folders[member]
		if member == "" {
			folder = "."
		}
		if folder != "" { // or else it is installed for a dependency
			pins = appendPin(pins, pin{name: parts[2], pkg: pkg, version: version, folder: folder})
		}
	}
	return pins, nil
}
