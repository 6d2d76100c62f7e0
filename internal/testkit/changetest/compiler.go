package changetest

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sdklog/internal/reader"
	"sdklog/internal/rules"
	"sdklog/internal/testkit/sdktest"
	"sdklog/internal/testkit/tstest"
)

// frameworks stands in for the libraries that fixtures are written against.
const frameworks = `
declare namespace pulumi {
    class Resource { private urn; }
    class CustomResource extends Resource {}
    class ComponentResource extends Resource {}
    interface Output<T> { apply<U>(f: (value: T) => U): Output<U>; get(): T }
    interface InvokeOptions { async?: boolean }
    type Input<T> = T | Output<T>;
    function output<T>(value: T): Output<T>;
}
declare module "@pulumi/pulumi" { export = pulumi; }
declare module "constructs" { export class Construct {} }
declare module "cdktf" { export interface TerraformMetaArguments { count?: number } }
`

// unseenByTheCompiler are the rules that may break only what is deployed, or what a call means.
var unseenByTheCompiler = []string{"token-changed", "argument-moved"}

const breaksMark = "// breaks"

// checkCallers compiles each fixture's caller, in which lib is the package. It must compile
// with the old version, and with the next one fail on just the lines that are marked.
func checkCallers(t *testing.T, fixtures []Fixture) {
	folder := t.TempDir()
	want := map[string]bool{}
	callers := []string{"frameworks.d.ts"}
	Write(t, filepath.Join(folder, callers[0]), frameworks)
	for _, f := range fixtures {
		caller, _ := f.Section("caller.ts")
		switch marked := strings.Contains(caller, breaksMark); {
		case marked && !f.isBreaking(nil):
			t.Errorf("%s: a caller breaks, but no change is called breaking", f.Name)
		case !marked && f.isBreaking(unseenByTheCompiler):
			t.Errorf("%s: a change is called breaking, but no caller breaks", f.Name)
		}
		if caller == "" {
			continue
		}
		for i, side := range []string{"old", "new"} {
			callers = append(callers, install(t, folder, path.Join(side, f.Name), f.Versions[i], caller))
		}
		for i, line := range strings.Split(caller, "\n") {
			if strings.HasSuffix(line, breaksMark) {
				want[fmt.Sprintf("new/%s/caller.ts:%d", f.Name, i+1)] = true
			}
		}
	}

	got := compile(t, folder, callers)
	for place, message := range got {
		if !want[place] {
			t.Errorf("%s does not compile: %s", place, message)
		}
	}
	for place := range want {
		if got[place] == "" {
			t.Errorf("%s still compiles", place)
		}
	}
}

func (f Fixture) isBreaking(exceptRules []string) bool {
	return slices.ContainsFunc(rules.Changes(Compare(f.Versions[0], f.Versions[1]).Deltas), func(c rules.Change) bool {
		return c.Severity == rules.Breaking && !slices.Contains(exceptRules, c.Rule.ID)
	})
}

// install writes a project with a version as its dependency lib, and returns the path of its caller.
func install(t *testing.T, folder, project string, v *reader.Version, caller string) string {
	files := map[string]string{}
	hasEntry := false
	for _, f := range v.Tree.Files {
		files[f.Path] = f.Text
		hasEntry = hasEntry || f.Path == "index.d.ts" || f.Path == "bin/index.d.ts"
	}
	if !hasEntry {
		sdktest.WriteIndexes(files)
	}
	for name, text := range files {
		Write(t, filepath.Join(folder, project, "node_modules/lib", name), text)
	}
	if strings.Contains(caller, "lib.") {
		caller += `import * as lib from "lib";`
	}
	Write(t, filepath.Join(folder, project+"/caller.ts"), caller)
	return project + "/caller.ts"
}

// compile returns the message of each line of a caller that has an error, by file and line.
func compile(t *testing.T, folder string, files []string) map[string]string {
	root := tstest.Root(t)
	script := filepath.Join(root, "internal/testkit/changetest/compile.mjs")
	_, err := os.Stat(filepath.Join(root, "assets/node_modules/typescript"))
	isRequired := os.Getenv("SDKLOG_CORPUS") != "" || os.Getenv("SDKLOG_BROWSER") == "required"
	if err != nil && !isRequired {
		t.Skip("this needs Node.js, and `npm ci` in assets/")
	}
	node := exec.CommandContext(t.Context(), "node", append([]string{script}, files...)...)
	node.Dir = folder
	node.Stderr = t.Output()
	output, err := node.Output()
	var messages map[string]string
	if err != nil || json.Unmarshal(output, &messages) != nil {
		t.Fatalf("the compiler gave %v: %s", err, output)
	}
	return messages
}
