package locks

import (
	"strings"

	"github.com/Masterminds/semver/v3"
)

// unalias takes "npm:@pulumi/aws@^6" apart. Any other spec is about the package name itself.
func unalias(name, spec string) (pkg, wanted string) {
	target, isAlias := strings.CutPrefix(spec, "npm:")
	if !isAlias {
		return name, spec
	}
	pkg, wanted = splitAt(target)
	if wanted != "" {
		return pkg, wanted
	}
	// Yarn also puts npm: before a plain range.
	if _, err := semver.NewConstraint(target); err == nil {
		return name, target
	}
	return target, ""
}

// splitAt splits NAME@REST, where the name may begin with a scope's @.
func splitAt(text string) (name, rest string) {
	unscoped := strings.TrimPrefix(text, "@")
	_, rest, found := strings.Cut(unscoped, "@")
	if !found {
		return text, ""
	}
	return strings.TrimSuffix(text, "@"+rest), rest
}

// exact returns text as npm publishes a version, or "" if it is anything else.
func exact(text string) string {
	number, _, _ := strings.Cut(strings.TrimLeft(text, "=v "), "+")
	if _, err := semver.StrictNewVersion(number); err != nil {
		return ""
	}
	return number
}
