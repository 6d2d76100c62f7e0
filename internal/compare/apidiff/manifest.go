package apidiff

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"sdklog/internal/api"
)

// BuildSettings is the path of the one delta that stands for the fields of package.json that no user feels.
const BuildSettings = "build settings"

// feltFields are those that change what is installed, run or imported.
var feltFields = []string{
	"name", "license", "licenses", "engines", "os", "cpu", "bin", "type", "main", "module", "browser", "exports", "deprecated",
	"dependencies", "peerDependencies", "peerDependenciesMeta", "optionalDependencies", "typeScriptVersion",
	"scripts.preinstall", "scripts.install", "scripts.postinstall", "pulumi", api.OptionalInputs, api.OneValue,
}

// Under reports whether a path of package.json is one of the fields, or lies in one.
func Under(path string, fields ...string) bool {
	return slices.ContainsFunc(fields, func(field string) bool { return path == field || strings.HasPrefix(path, field+".") })
}

func compareManifests(old, now *api.Subject) (deltas []*Delta) {
	if old == nil || now == nil {
		return nil
	}
	var settings []string
	var firstSetting *Origins
	merge(old.Input.Props, now.Input.Props, byName, func(a, b *api.Prop) {
		if sameField(a, b, old.Token, now.Token) {
			return
		}
		d := &Delta{Place: Place{ID: api.ManifestID, Path: cmp.Or(a, b).Name}}
		d.Origins = &Origins{Home: now.File}
		if a != nil {
			d.Old = &State{Value: a.Default}
			d.Origins.Before = a.Origin
		}
		if b != nil {
			d.New = &State{Value: b.Default}
			d.Origins.After = b.Origin
		}
		if Under(d.Path, feltFields...) {
			d.Fit = exportFit(d, now.Input)
			deltas = append(deltas, d)
			return
		}
		field, _, _ := strings.Cut(d.Path, ".")
		settings = append(settings, field)
		firstSetting = cmp.Or(firstSetting, d.Origins)
	})
	if settings != nil {
		d := &Delta{Place: Place{ID: api.ManifestID, Path: BuildSettings}, Old: &State{}, New: &State{}}
		d.New.Value = strings.Join(slices.Compact(settings), ", ")
		d.Origins = firstSetting
		deltas = append(deltas, d)
	}
	return deltas
}

// sameField reports whether a field, which either version may lack, says the same in both.
func sameField(old, now *api.Prop, oldVersion, nowVersion string) bool {
	path := cmp.Or(old, now).Name
	switch {
	case old == nil:
		return now.Default == nowVersion || path == api.OptionalInputs || path == api.OneValue
	case now == nil:
		return old.Default == oldVersion || path == api.OptionalInputs
	case old.Default == now.Default:
		return true
	case IsDependency(path) && strings.ContainsAny(now.Default, "^~<>"):
		return false // a range that happens to move with the package's own version is still a change
	}
	return SameButForVersion(old.Default, now.Default, oldVersion, nowVersion)
}

// exportFit says whether programs can still import a subpath that is no longer listed.
func exportFit(d *Delta, now *api.Object) Fit {
	if d.New != nil || !strings.HasPrefix(d.Path, `exports."./`) || now.Prop("exports") == nil {
		return Same
	}
	for i := range now.Props {
		start, _, isPattern := strings.Cut(now.Props[i].Name, "*")
		if isPattern && strings.HasPrefix(d.Path, start) {
			return Unsure
		}
	}
	return Misfits
}

var buildData = regexp.MustCompile(`^\+[\w.-]+`)

// SameButForVersion reports whether two texts differ only where each repeats its own version.
func SameButForVersion(old, now, oldVersion, nowVersion string) bool {
	return slices.Equal(aroundVersion(old, oldVersion), aroundVersion(now, nowVersion))
}

// aroundVersion splits a text at a version, with any v before it and build data after.
func aroundVersion(text, version string) []string {
	if version == "" {
		return []string{text}
	}
	parts := strings.Split(text, version)
	for i := range parts {
		if i > 0 && strings.HasPrefix(parts[i], "+") {
			parts[i] = parts[i][len(buildData.FindString(parts[i])):]
		}
		if i < len(parts)-1 {
			parts[i] = strings.TrimSuffix(parts[i], "v")
		}
	}
	return parts
}

// IsDependency leaves out devDependencies, which users of the package never install.
func IsDependency(path string) bool {
	return Under(path, "dependencies", "peerDependencies", "optionalDependencies")
}
