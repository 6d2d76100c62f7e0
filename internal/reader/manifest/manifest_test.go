package manifest_test

import (
	"maps"
	"testing"

	"sdklog/internal/reader/manifest"
	"sdklog/internal/source/tarball"
)

func parse(t *testing.T, text string) manifest.Manifest {
	m, problem := manifest.Parse(&tarball.File{Path: manifest.Path, Text: text})
	if problem != nil {
		t.Fatal(problem)
	}
	return m
}

func TestFieldsGoByPathAndSubpathsByWhatCanLoadThem(t *testing.T) {
	m := parse(t, "\uFEFF"+`{
		"version": "v1.2.3+build", "_resolved": "x", "engines": {"node": ">=20"},
		"exports": {".": "./a.js", "./esm": {"node": {"import": "./b.mjs"}}, "./closed": null}
	}`)
	got := map[string]string{}
	for _, field := range m.Subject(nil).Input.Props {
		got[field.Name] = field.Default
	}
	want := map[string]string{"engines.node": ">=20", "exports": "listed", `exports."."`: "import, require", `exports."./esm"`: "import"}
	if !maps.Equal(got, want) || m.Version() != "1.2.3" {
		t.Errorf("version %s has the fields %q", m.Version(), got)
	}
}

func TestAnUnreadableManifestNamesItsLineAndHasNoFields(t *testing.T) {
	m, problem := manifest.Parse(&tarball.File{Path: manifest.Path, Text: "{\n\"name\": \"a\",\n}"})
	if problem == nil || problem.Line != 3 || m.Subject(nil) != nil {
		t.Errorf("the problem is %v, and the subject %v", problem, m.Subject(nil))
	}
}
