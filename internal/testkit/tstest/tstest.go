// Package tstest runs browser code under Node.js, so that a rule which Go and TypeScript both hold
// is tested against one set of fixtures.
package tstest

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

// main passes standard input to the test's function, and prints the result.
const main = `
Promise.resolve(run(JSON.parse(require("node:fs").readFileSync(0, "utf8"))))
  .then((result) => process.stdout.write(JSON.stringify(result)));`

// Run calls run(input), which source declares, and stores its result in output. Both pass through
// JSON. The source is TypeScript that imports from assets/, as in "./lib/match".
//
// Without Node.js the test is skipped, unless SDKLOG_BROWSER is "required".
func Run(t testing.TB, source string, input, output any) {
	t.Helper()
	if _, err := exec.LookPath("node"); err != nil && os.Getenv("SDKLOG_BROWSER") != "required" {
		t.Skip("this test needs Node.js")
	}
	data, err := json.Marshal(input)
	if err != nil {
		t.Fatal(err)
	}
	var stderr bytes.Buffer
	node := exec.CommandContext(t.Context(), "node", bundle(t, source+main))
	node.Stdin = bytes.NewReader(data)
	node.Stderr = &stderr
	result, err := node.Output()
	if err != nil {
		t.Fatalf("node: %v\n%s", err, &stderr)
	}
	if err := json.Unmarshal(result, output); err != nil {
		t.Fatalf("node printed %q: %v", result, err)
	}
}

// Root returns the folder of go.mod.
func Root(t testing.TB) string {
	t.Helper()
	goMod, err := exec.CommandContext(t.Context(), "go", "env", "GOMOD").Output()
	if err != nil {
		t.Fatal(err)
	}
	return filepath.Dir(string(goMod))
}

// bundle returns the name of a script that holds source and all that it imports.
func bundle(t testing.TB, source string) string {
	t.Helper()
	assets := filepath.Join(Root(t), "assets")
	script := filepath.Join(t.TempDir(), "test.cjs")
	result := esbuild.Build(esbuild.BuildOptions{
		Stdin:    &esbuild.StdinOptions{Contents: source, ResolveDir: assets, Loader: esbuild.LoaderTS},
		Bundle:   true,
		Platform: esbuild.PlatformNode,
		Outfile:  script,
		Write:    true,
	})
	if len(result.Errors) > 0 {
		t.Fatal(esbuild.FormatMessages(result.Errors, esbuild.FormatMessagesOptions{}))
	}
	return script
}
