package findings_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"sdklog/internal/api"
	"sdklog/internal/project/findings"
	"sdklog/internal/project/gate"
	"sdklog/internal/project/program"
	"sdklog/internal/project/stack"
	"sdklog/internal/project/uses"
	"sdklog/internal/reader"
	"sdklog/internal/rules"
	"sdklog/internal/testkit/sdktest"
	"sdklog/internal/testkit/usestest"
)

// provider returns the old or the new version of the provider that most archives use.
func provider(isNew bool) sdktest.SDK {
	type props = []sdktest.Prop
	either := func(old, now props) props {
		if isNew {
			return now
		}
		return old
	}
	sdk := sdktest.SDK{
		Config: either(props{{Name: "zone"}, {Name: "skipChecks"}}, props{{Name: "zone"}}),
		Types: map[string][]sdktest.Prop{
			"shop.Meta":       either(props{{Name: "label"}, {Name: "legacyTag", Type: "number"}}, props{{Name: "label"}}),
			"shop.Rule":       {{Name: "meta", Type: "shop.Meta"}, {Name: "rules", Type: "shop.Rule[]"}},
			"shop.Limit":      either(props{{Name: "unit"}}, props{{Name: "unit"}, {Name: "amount", Type: "number", Required: true}}),
			"shop.OldDisplay": {{Name: "text"}},
			"shop.NewDisplay": {{Name: "text"}},
		},
		Resources: []sdktest.Subject{
			{Name: "shop.Widget", Props: slices.Concat(
				props{{Name: "size"}, {Name: "rules", Type: "shop.Rule[]"}, {Name: "meta", Type: "shop.Meta"}, {Name: "limit", Type: "shop.Limit"}},
				either(
					props{{Name: "dbName", Type: "boolean"}, {Name: "port", Type: "string | number"}, {Name: "display", Type: "shop.OldDisplay"}},
					props{{Name: "port", Type: "number"}, {Name: "display", Type: "shop.NewDisplay"}},
				),
			)},
			{Name: "shop.Gadget", Props: either(
				props{{Name: "color"}, {Name: "mode", Default: `"slow"`}, {Name: "meta", Type: "shop.Meta"}},
				props{{Name: "color", Required: true}, {Name: "mode", Default: `"fast"`}, {Name: "meta", Type: "shop.Meta"}},
			)},
		},
		Functions: []sdktest.Subject{
			{Name: "shop.getWidget", Props: either(props{{Name: "size"}, {Name: "serial"}}, props{{Name: "size"}})},
		},
	}
	if isNew {
		delete(sdk.Types, "shop.OldDisplay")
		return sdk
	}
	delete(sdk.Types, "shop.NewDisplay")
	sdk.Resources = append(sdk.Resources, sdktest.Subject{Name: "lambda.Gizmo", Props: props{{Name: "power"}}})
	return sdk
}

// A marker in a comment says what touches its line: `want Widget.size` if certainly, and `may` if possibly.
var marker = regexp.MustCompile(`(?://|#).*?\b((?:want|may) .*)`)

// Each archive is a project. Its files under old/ and new/ are a package's, and without any it uses [provider].
func TestJoin(t *testing.T) {
	names, _ := filepath.Glob("testdata/*.txtar")
	if len(names) == 0 {
		t.Fatal("no archives")
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			old, now := versionIn(t, archive, "old/"), versionIn(t, archive, "new/")
			sources := slices.DeleteFunc(archive.Files, func(f txtar.File) bool {
				return strings.HasPrefix(f.Name, "old/") || strings.HasPrefix(f.Name, "new/")
			})
			result := join(t, old, now, sources)
			got, want := listFindings(result), listMarkers(sources)
			for _, line := range want {
				if !slices.Contains(got, line) {
					t.Error("missing:", line)
				}
			}
			for _, line := range got {
				if !slices.Contains(want, line) {
					t.Error("unwanted:", line)
				}
			}
			if !result.InPrograms || result.Unmatched != nil || result.Blind != nil {
				t.Errorf("used: %v; unmatched: %v; blind: %v", result.InPrograms, result.Unmatched, result.Blind)
			}
			if same := join(t, old, old, sources); same.Findings != nil {
				t.Errorf("a version against itself has %v", listFindings(same))
			}
		})
	}
}

func versionIn(t *testing.T, archive *txtar.Archive, folder string) *api.Package {
	files := map[string]string{}
	for _, f := range archive.Files {
		if name, found := strings.CutPrefix(f.Name, folder); found {
			files[name] = string(f.Data)
		}
	}
	if len(files) == 0 {
		files = provider(folder == "new/").Files("@pulumi/acme", "1.0.0")
	}
	version, err := reader.Read(sdktest.Tree(files, nil), nil)
	if err != nil {
		t.Fatal(err)
	}
	return version.API
}

func join(t *testing.T, old, now *api.Package, sources []txtar.File) *findings.Result {
	wanted := func(language program.Language, module string) bool {
		return findings.MayImport(old.Name, language, module)
	}
	project := findings.Project{Found: uses.Find(usestest.Scan(t, sources...), wanted), DataKeys: func(func(string, program.Place)) {}}
	return findings.Join(old.Name, findings.NewUpgrade(old, now, gate.Coverage{}), project)
}

// listFindings marks a warning with a tilde.
func listFindings(result *findings.Result) (lines []string) {
	for _, f := range result.Findings {
		name := strings.TrimSuffix(api.Leaf(f.Name)+"."+f.Path, ".")
		if f.Kind == api.Manifest {
			name = f.Path
		}
		if f.Severity == rules.Warning {
			name += "~"
		}
		for _, use := range f.Uses {
			word := map[stack.Certainty]string{stack.Certain: "want", stack.Possible: "may"}[use.Certainty]
			lines = append(lines, fmt.Sprintf("%s:%d %s %s", use.File, use.Line, word, name))
		}
	}
	return lines
}

func listMarkers(sources []txtar.File) (lines []string) {
	for _, source := range sources {
		for i, line := range strings.Split(string(source.Data), "\n") {
			found := marker.FindStringSubmatch(line)
			if found == nil {
				continue
			}
			for one := range strings.SplitSeq(found[1], ", ") {
				lines = append(lines, fmt.Sprintf("%s:%d %s", source.Name, i+1, one))
			}
		}
	}
	return lines
}
