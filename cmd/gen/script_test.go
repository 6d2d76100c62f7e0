package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"sdklog/internal/testkit/npmtest"
)

// TestScripts runs testdata/script. Each script has an empty registry at $REGISTRY, which npm's
// configuration names. Commands act on the package $PKG, at first @acme/sdk.
func TestScripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script", RequireExplicitExec: true, RequireUniqueNames: true,
		Setup: func(env *testscript.Env) error {
			r := &scriptRegistry{Registry: npmtest.Start()}
			env.Defer(r.Close)
			env.Values[registryKey{}] = r
			env.Vars = slices.Concat(env.Vars, isolate(t, env.WorkDir, r.URL), []string{"REGISTRY=" + r.URL, "PKG=" + acme})
			return addGit(env)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": scripted(script.exits), "publish": scripted(script.publish), "pack": scripted(script.pack),
			"spoil": scripted(script.spoil), "listing": scripted(script.listing), "downloads": scripted(script.downloads),
			"releases": scripted(script.releases), "changes": scripted(script.changes), "same": scripted(script.same),
			"expand": scripted(script.expand), "cat": scripted(script.cat), "unpack": scripted(script.unpack),
		},
	})
}

// addGit puts git on a script's PATH, if there is one. Its own folder may also hold npm, so it is linked.
func addGit(env *testscript.Env) error {
	git, _ := exec.LookPath("git")
	if git == "" {
		return nil // the scripts that need it skip
	}
	bin := filepath.Join(env.WorkDir, ".tmp")
	env.Setenv("PATH", env.Getenv("PATH")+string(os.PathListSeparator)+bin)
	return os.Symlink(git, filepath.Join(bin, "git"))
}

type registryKey struct{}

type scriptRegistry struct {
	*npmtest.Registry
	counted int // downloads
}

type script struct {
	*testscript.TestScript
	*scriptRegistry
	pkg string
}

func scripted(command func(script, []string)) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		if negated {
			ts.Fatalf("this command cannot be negated")
		}
		command(script{ts, ts.Value(registryKey{}).(*scriptRegistry), ts.Getenv("PKG")}, args)
	}
}
