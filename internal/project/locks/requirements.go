package locks

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"strings"
)

var (
	continuedLine = regexp.MustCompile(`\\\r?\n`)
	comment       = regexp.MustCompile(`(^|\s)#.*`)
	// inclusion is "-r base.txt" or "-c constraints.txt".
	inclusion = regexp.MustCompile(`^(-r|-c|--requirement|--constraint)[\s=]*(\S.*)$`)
	// requirement is "pulumi-aws[extra] >=6,<7 ; python_version > '3' --hash=...".
	requirement = regexp.MustCompile(`^([\w.-]+)\s*(?:\[.*?\])?\s*\(?([<>=!~@].*?)?\)?\s*(?:;.*|\s--.*)?$`)
	// release is a version that npm has too, such as ==6.83.4 or ==7.0.0a1.
	release = regexp.MustCompile(`^(?:===?)?\s*v?(\d+)(?:\.(\d+))?(?:\.(\d+))?(?:(a|b|rc)(\d+))?$`)
)

// readRequirements reads a requirements file and those that it includes, each once.
func readRequirements(p project, file string, seen map[string]bool) ([]Dependency, bool, error) {
	if seen[file] {
		return nil, true, nil
	}
	seen[file] = true
	var list []Dependency
	found, err := p.parse(file, func(text []byte) error {
		for line := range strings.Lines(continuedLine.ReplaceAllString(string(text), " ")) {
			line = strings.TrimSpace(comment.ReplaceAllString(line, ""))
			parts := inclusion.FindStringSubmatch(line)
			if parts == nil {
				list = appendRequirement(list, line, p.shown(file))
				continue
			}
			included, err := readIncluded(p, path.Dir(file), parts[2], seen)
			if err != nil {
				return err
			}
			isConstraint := parts[1] == "-c" || parts[1] == "--constraint" // gives versions, and asks for nothing
			for _, d := range included {
				d.Indirect = d.Indirect || isConstraint
				list = append(list, d)
			}
		}
		return nil
	})
	return list, found, err
}

func readIncluded(p project, folder, name string, seen map[string]bool) ([]Dependency, error) {
	if strings.Contains(name, "://") {
		return nil, nil // nothing is fetched; a version that only it gives shows as not locked
	}
	list, found, err := readRequirements(p, path.Join(folder, name), seen)
	if !found {
		return nil, fmt.Errorf("it includes %s, which is not there", name)
	}
	return list, err
}

func appendRequirement(list []Dependency, line, file string) []Dependency {
	parts := requirement.FindStringSubmatch(strings.TrimSpace(line))
	if parts == nil {
		return list
	}
	return appendPython(list, parts[1], parts[2], file)
}

// appendPython adds a distribution if it is a library.
func appendPython(list []Dependency, name, wanted, file string) []Dependency {
	d := Dependency{Package: FromPython(name), Name: name, File: file, Version: npmVersion(wanted), Library: true}
	if d.Package == "" {
		return list
	}
	if d.Version == "" {
		address, isAddress := strings.CutPrefix(wanted, "@")
		d.Wanted = strings.TrimSpace(address)
		d.Elsewhere = isAddress
	}
	return append(list, d)
}

// npmVersion returns 7.0.0-alpha.1 for ==7.0.0a1, and "" for a range.
func npmVersion(wanted string) string {
	parts := release.FindStringSubmatch(wanted)
	if parts == nil {
		return ""
	}
	version := parts[1] + "." + cmp.Or(parts[2], "0") + "." + cmp.Or(parts[3], "0")
	if stage := parts[4]; stage != "" {
		version += "-" + map[string]string{"a": "alpha", "b": "beta", "rc": "rc"}[stage] + "." + parts[5]
	}
	return exact(version)
}
