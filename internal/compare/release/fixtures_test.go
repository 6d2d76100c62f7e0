package release_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"sdklog/internal/compare/apidiff"
	"sdklog/internal/compare/release"
	"sdklog/internal/reader"
	"sdklog/internal/rules"
	"sdklog/internal/testkit/sdktest"
)

var update = flag.Bool("update", false, "rewrite what the fixtures want, and docs/rules.md")

// A fixture is a txtar file with the versions old/, perhaps mid/, and new/. Files under all/ are in
// every version. Its want lists the changes, and its files, if it has that section, their classes.
// Its caller.ts is for the compiler to judge. In a file, ␍ stands for a carriage return and ⟨BOM⟩ for a byte order mark.
type fixture struct {
	*txtar.Archive
	name, path string
	versions   []*reader.Version
}

func fixtures(t testing.TB) (list []fixture) {
	paths, _ := filepath.Glob("testdata/*/*.txtar")
	invisible := strings.NewReplacer("␍", "\r", "⟨BOM⟩", "\uFEFF")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		f := fixture{Archive: archive, name: strings.TrimSuffix(filepath.Base(path), ".txtar"), path: path}
		for _, version := range []string{"old", "mid", "new"} {
			files, exists := map[string]string{"package.json": "{}"}, version != "mid"
			for _, file := range archive.Files {
				if folder, name, _ := strings.Cut(file.Name, "/"); folder == version || folder == "all" {
					files[name], exists = invisible.Replace(string(file.Data)), exists || folder == version
				}
			}
			if exists {
				f.versions = append(f.versions, read(t, files))
			}
		}
		list = append(list, f)
	}
	return list
}

type failer interface{ Fatal(...any) }

func read(t failer, files map[string]string) *reader.Version {
	sdk, err := reader.Read(sdktest.Tree(files, nil), nil)
	if err != nil {
		t.Fatal(err)
	}
	return sdk
}

func compare(old, now *reader.Version) *release.Diff {
	diff, _ := release.Compare(old, now)
	return diff
}

// findings returns the text of a fixture's sections, by name.
func (f fixture) findings() map[string]string {
	var want, files strings.Builder
	for i, now := range f.versions[1:] {
		if i > 0 {
			want.WriteString("then:\n")
		}
		diff := compare(f.versions[i], now)
		want.WriteString(spellAll(diff.Deltas, ""))
		for _, p := range diff.Problems {
			fmt.Fprintln(&want, "problem", p)
		}
		for _, file := range diff.Files {
			fmt.Fprintln(&files, file.Class, file.Status, file.Path)
		}
	}
	return map[string]string{"want": want.String(), "files": files.String()}
}

func spellAll(deltas []apidiff.Delta, indent string) (text string) {
	for _, c := range rules.Changes(deltas) {
		text += indent + spell(c) + "\n" + spellAll(c.Inside, indent+"    ")
	}
	return text
}

func spell(c rules.Change) string {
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

func TestFixtures(t *testing.T) {
	for _, f := range fixtures(t) {
		t.Run(f.name, func(t *testing.T) {
			if !slices.ContainsFunc(f.Files, func(file txtar.File) bool { return file.Name == "want" }) {
				t.Fatal("the fixture has no want section")
			}
			findings := f.findings()
			for i, file := range f.Files {
				if got, ok := findings[file.Name]; ok && *update {
					f.Files[i].Data = []byte(got)
				} else if ok && got != string(file.Data) {
					t.Errorf("%s differs; if that is right, run with -update\ngot:\n%swant:\n%s", file.Name, got, file.Data)
				}
			}
			if *update {
				write(t, f.path, txtar.Format(f.Archive))
			}
		})
	}
}

func write(t *testing.T, path string, data []byte) {
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestNoFixtureDiffersFromItself(t *testing.T) {
	for _, f := range fixtures(t) {
		for _, sdk := range f.versions {
			// A second reading shares no pointer with the first, so no shortcut applies.
			again, err := reader.Read(sdk.Tree, nil)
			if err != nil {
				t.Fatal(err)
			}
			if diff := compare(sdk, again); len(diff.Deltas)+len(diff.Files) > 0 {
				t.Errorf("%s gave %s%v", f.name, spellAll(diff.Deltas, ""), diff.Files)
			}
		}
	}
}

func TestEveryRuleHasAFixture(t *testing.T) {
	found := map[string]string{}
	for _, f := range fixtures(t) {
		if filepath.Base(filepath.Dir(f.path)) == "rules" {
			found[f.name] = f.findings()["want"]
		}
	}
	for _, rule := range rules.Table {
		if !strings.Contains(found[rule.ID], rule.Severity.String()+" "+rule.ID+":") {
			t.Errorf("testdata/rules/%s.txtar is missing, or does not trigger its rule", rule.ID)
		}
		delete(found, rule.ID)
	}
	for name := range found {
		t.Errorf("testdata/rules/%s.txtar is named after no rule", name)
	}
}
