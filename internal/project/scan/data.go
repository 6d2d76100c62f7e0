package scan

import (
	"path"
	"regexp"
	"strings"

	"sdklog/internal/project/program"
)

func isData(extension string) bool {
	return extension == ".json" || extension == ".yaml" || extension == ".yml"
}

var dataKey = regexp.MustCompile(`([A-Za-z_]\w*)["']?[ \t]*:`)

// DataKeys calls visit for each key in the project's JSON and YAML files, other than those of its
// tools. A program may pass on what it loads from them.
func (p *Project) DataKeys(visit func(key string, at program.Place)) {
	for _, name := range p.data {
		if isToolFile(name) {
			continue
		}
		data, err := p.readText(name)
		if err != nil {
			continue // it is no source file, so nothing is claimed about it
		}
		for i, line := range strings.Split(string(data), "\n") {
			for _, found := range dataKey.FindAllStringSubmatch(line, -1) {
				visit(found[1], program.Place{File: name, Line: i + 1})
			}
		}
	}
}

// isToolFile reports whether a file belongs to a package manager or the like, or lies in a hidden folder.
func isToolFile(name string) bool {
	base := path.Base(name)
	switch base {
	case "package.json", "package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "Pulumi.yaml":
		return true
	}
	return strings.HasPrefix(base, "tsconfig") || strings.Contains("/"+name, "/.")
}
