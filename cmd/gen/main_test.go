package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts this binary on PATH as gen, so that tests run the program as a user does.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"gen": main}) }

const acme = "@acme/sdk"

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func genPath(t testing.TB) string {
	path, err := exec.LookPath("gen")
	check(t, err)
	return path
}

// isolate returns an environment in which gen finds no npm, .npmrc or cache but those in dir.
func isolate(t testing.TB, dir, registry string) []string {
	// This ends the search for a project's .npmrc.
	check(t, os.WriteFile(filepath.Join(dir, "package.json"), []byte("{}"), 0o666))
	home := filepath.Join(dir, "home")
	return []string{
		"PATH=" + filepath.Dir(genPath(t)), "GOCOVERDIR=" + os.Getenv("GOCOVERDIR"), "npm_config_registry=" + registry,
		"HOME=" + home, "USERPROFILE=" + home, "XDG_CACHE_HOME=" + home, "LocalAppData=" + home,
	}
}
