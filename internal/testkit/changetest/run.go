package changetest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"sdklog/internal/compare/apidiff"
	"sdklog/internal/rules"
)

// Run checks the fixtures of the package under test, against what they want and against the compiler.
func Run(t *testing.T) {
	fixtures := Own(t)
	for _, f := range fixtures {
		t.Run(f.Name, func(t *testing.T) {
			f.checkFindings(t)
			f.checkAgainstItself(t)
		})
	}
	t.Run("the compiler agrees", func(t *testing.T) { checkCallers(t, fixtures) })
}

func (f Fixture) checkFindings(t *testing.T) {
	if _, found := f.Section("want"); !found {
		t.Fatal("the fixture has no want section")
	}
	findings := f.findings()
	for i, file := range f.archive.Files {
		got, isChecked := findings[file.Name]
		switch {
		case !isChecked:
		case *Update:
			f.archive.Files[i].Data = []byte(got)
		case got != string(file.Data):
			t.Errorf("%s differs; if that is right, run with -update\ngot:\n%swant:\n%s", file.Name, got, file.Data)
		}
	}
	if *Update {
		Write(t, f.path, string(txtar.Format(f.archive)))
	}
}

// checkAgainstItself reads each version again. The two share no pointer, so no shortcut applies.
func (f Fixture) checkAgainstItself(t *testing.T) {
	for i, v := range f.Versions {
		if diff := Compare(v, Read(t, f.Files[i])); len(diff.Deltas)+len(diff.Files) > 0 {
			t.Errorf("a version differs from itself: %s%v", SpellAll(diff.Deltas), diff.Files)
		}
	}
}

// Write writes a file, and the folders above it.
func Write(t *testing.T, path, text string) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

// findings returns the text of a fixture's sections, by name.
func (f Fixture) findings() map[string]string {
	var want, files strings.Builder
	for i, now := range f.Versions[1:] {
		if i > 0 {
			want.WriteString("then:\n")
		}
		diff := Compare(f.Versions[i], now)
		want.WriteString(SpellAll(diff.Deltas))
		for _, p := range diff.Problems {
			fmt.Fprintln(&want, "problem", p)
		}
		for _, file := range diff.Files {
			fmt.Fprintln(&files, file.Class, file.Status, file.Path)
		}
	}
	return map[string]string{"want": want.String(), "files": files.String()}
}

// SpellAll spells deltas as fixtures do, a change to a line.
func SpellAll(deltas []apidiff.Delta) string { return spellIndented(deltas, "") }

func spellIndented(deltas []apidiff.Delta, indent string) (text string) {
	for _, c := range rules.Changes(deltas) {
		text += indent + Spell(c) + "\n" + spellIndented(c.Inside, indent+"    ")
	}
	return text
}

// Spell spells one change.
func Spell(c rules.Change) string {
	words := []string{c.Severity.String(), c.Rule.ID + ":", string(c.Kind), c.Name, string(c.Side), c.Path}
	detail := func(label, value string) {
		if value != "" {
			words = append(words, label+"="+value)
		}
	}
	if c.Path == "" && (c.Old == nil || c.New == nil) {
		detail("token", c.Token)
	}
	detail("old", c.Was)
	detail("new", c.Is)
	detail("message", c.Message)
	detail("source", string(c.Source))
	detail("alsoAt", strings.Join(c.AlsoAt, ","))
	detail("successor", c.Successor)
	detail("evidence", string(c.Evidence))
	if c.Experimental() {
		words = append(words, "experimental")
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}
