package uses_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"sdklog/internal/project/program"
	"sdklog/internal/project/scan"
	"sdklog/internal/project/uses"
	"sdklog/internal/testkit/savetest"
)

var update = flag.Bool("update", false, "rewrite the expected uses")

func wanted(_ program.Language, module string) bool { return strings.Contains(module, "acme") }

// Each archive is a project, and its last file lists the uses that end a chain.
func archives(t testing.TB) map[string]*txtar.Archive {
	names, _ := filepath.Glob("testdata/*.txtar")
	if len(names) == 0 {
		t.Fatal("no archives")
	}
	all := map[string]*txtar.Archive{}
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		all[name] = archive
	}
	return all
}

func TestFind(t *testing.T) {
	for name, archive := range archives(t) {
		sources := archive.Files[:len(archive.Files)-1]
		want := &archive.Files[len(sources)]
		if *update {
			want.Data = []byte(listUses(t, sources, savetest.Forms["clean"]))
			if err := os.WriteFile(name, txtar.Format(archive), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		for saving, save := range savetest.Forms {
			t.Run(filepath.Base(name)+"/"+saving, func(t *testing.T) {
				if got := listUses(t, sources, save); got != string(want.Data) {
					t.Errorf("got:\n%s\nwant:\n%s", got, want.Data)
				}
			})
		}
	}
}

func listUses(t *testing.T, sources []txtar.File, save func([]byte) []byte) string {
	var files []*program.File
	for _, source := range sources {
		scanned, err := scan.File(source.Name, save(source.Data))
		if err != nil {
			t.Fatal(source.Name, err)
		}
		files = append(files, scanned...)
	}
	found := uses.Find(files, wanted)
	isPrefix := map[uses.Chain]bool{}
	key := func(chain *uses.Chain, at program.Place) uses.Chain {
		return uses.Chain{Parent: chain, Name: fmt.Sprint(at)}
	}
	for _, use := range found.Uses {
		isPrefix[key(use.Chain.Parent, use.Place)] = true
	}
	var lines []string
	for _, use := range found.Uses {
		given := spellArguments(use)
		line := fmt.Sprintf("%s:%d %s%s\n", use.File, use.Line, use.Chain, given)
		if (given != "" || !isPrefix[key(use.Chain, use.Place)]) && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	var lost []string
	for chain := range found.Lost {
		lost = append(lost, "lost "+chain.String()+"\n")
	}
	slices.Sort(lost)
	return strings.Join(lines, "") + strings.Join(lost, "")
}

func spellArguments(use uses.Use) string {
	all := slices.Clone(use.Arguments)
	if use.Keywords != nil {
		all = append(all, uses.Values{use.Keywords})
	}
	if use.Given != nil {
		all = append(all, use.Given)
	}
	var spelt strings.Builder
	for _, values := range all {
		spelt.WriteString(" " + spell(values, 0))
	}
	return spelt.String()
}

var opNames = map[program.Op]string{
	program.Unknown: "?", program.Nothing: "nothing", program.Text: "text", program.Number: "number",
	program.Boolean: "boolean", program.Function: "function",
}

func spell(values uses.Values, depth int) string {
	if depth > 6 {
		return "…"
	}
	var parts []string
	for _, v := range values {
		switch {
		case v.Chain != nil && v.Chain.Root.Wanted:
			parts = append(parts, v.Chain.String())
		case v.Op == program.Literal:
			parts = append(parts, fmt.Sprintf("%q", v.Text))
		case v.Op == program.List:
			parts = append(parts, "["+spell(v.Items, depth+1)+"]")
		case v.Op == program.Object:
			var fields []string
			for _, field := range v.Fields {
				fields = append(fields, fmt.Sprintf("%s@%d: %s", field.Name, field.Line, spell(field.Values, depth+1)))
			}
			if v.Open {
				fields = append(fields, "...")
			}
			parts = append(parts, "{"+strings.Join(fields, ", ")+"}")
		default:
			parts = append(parts, opNames[v.Op])
		}
	}
	return strings.Join(parts, "|")
}

// fuzz checks that a scanner either refuses a file or gives uses that lie inside it, the same
// whichever way its lines end.
func fuzz(f *testing.F, name string) {
	for _, archive := range archives(f) {
		for _, file := range archive.Files {
			if filepath.Ext(file.Name) == filepath.Ext(name) {
				f.Add(file.Data)
			}
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		files, err := scan.File(name, data)
		if err != nil {
			return
		}
		found := uses.Find(files, wanted)
		for _, use := range found.Uses {
			if use.File != name || use.Line < 1 || use.Line > len(data) {
				t.Errorf("a use at %v", use.Place)
			}
		}
		if bytes.ContainsAny(data, "\r\uFFFD") {
			return
		}
		sources := []txtar.File{{Name: name, Data: data}}
		if len(found.Uses) < 100 && listUses(t, sources, savetest.Forms["CRLF"]) != listUses(t, sources, savetest.Forms["clean"]) {
			t.Error("CRLF changes the uses")
		}
	})
}

func FuzzTypeScript(f *testing.F) { fuzz(f, "index.ts") }
func FuzzJSX(f *testing.F)        { fuzz(f, "index.tsx") }
func FuzzPython(f *testing.F)     { fuzz(f, "__main__.py") }
func FuzzGo(f *testing.F)         { fuzz(f, "main.go") }
func FuzzYAML(f *testing.F)       { fuzz(f, "Pulumi.yaml") }
func FuzzTSConfig(f *testing.F)   { fuzz(f, "tsconfig.json") }
func FuzzManifest(f *testing.F)   { fuzz(f, "package.json") }

// Past its limits the solver forgets values, and must say so.
func TestWhatIsNotFollowedIsUnknownOrLost(t *testing.T) {
	var src strings.Builder
	src.WriteString("import * as acme from 'acme';\nfor (const one of [")
	for i := range 2000 {
		fmt.Fprintf(&src, "new acme.Kind%d(),", i)
	}
	src.WriteString("]) acme.take(one);\nlet node = acme.root; node = node.left; node = node.right;")
	listed := listUses(t, []txtar.File{{Name: "index.ts", Data: []byte(src.String())}}, savetest.Forms["clean"])
	for _, want := range []string{"acme.take() ?|", "lost acme.Kind1999()\n", "acme.root.left.right"} {
		if !strings.Contains(listed, want) {
			t.Errorf("the uses lack %q", want)
		}
	}
}
