package browsertest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"sdklog/internal/testkit/npmtest"
)

const (
	repository = "../../../"
	subPath    = "/team/changes/"
	shop       = "packages/@acme/shop/"
	unruly     = "packages/@acme/unruly/"
)

// What all tests share. The first that needs it calls prepareSite.
var (
	scratch         string
	registry        *npmtest.Registry
	hosted, bundled string // the addresses of the site's root

	errMissing  = errors.New("the browser tests cannot run")
	prepareSite = sync.OnceValue(startSite)
)

// cleanups run after the last test, in reverse order.
var cleanups struct {
	sync.Mutex
	list []func()
}

func atExit(cleanup func()) {
	cleanups.Lock()
	defer cleanups.Unlock()
	cleanups.list = append(cleanups.list, cleanup)
}

func TestMain(m *testing.M) {
	m.Run()
	for _, cleanup := range slices.Backward(cleanups.list) {
		cleanup()
	}
}

// need makes sure of Chromium and the site.
func need(t testing.TB) {
	t.Helper()
	_, err := chromium()
	require(t, err)
	require(t, prepareSite())
}

// require ends a test that cannot start. A missing program skips it, unless browsers are required.
func require(t testing.TB, err error) {
	t.Helper()
	if errors.Is(err, errMissing) && os.Getenv("SDKLOG_BROWSER") != "required" {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// findProgram returns the program that an environment variable names, or else the first on the PATH.
func findProgram(variable string, names ...string) (string, error) {
	if name := os.Getenv(variable); name != "" {
		return exec.LookPath(name)
	}
	for _, name := range names {
		if program, err := exec.LookPath(name); err == nil {
			return program, nil
		}
	}
	return "", fmt.Errorf("%w without %s: install it, or name it in %s", errMissing, names[0], variable)
}

// onHosted runs a test in Chromium on the hosted site, for what does not depend on how files load.
func onHosted(t *testing.T, test func(*tab)) {
	need(t)
	t.Parallel()
	test(newTab(t, hosted))
}

// everywhere runs a test in Chromium, on the hosted site and on the bundle.
func everywhere(t *testing.T, test func(*tab)) {
	need(t)
	t.Parallel()
	t.Run("hosted", func(t *testing.T) { test(newTab(t, hosted)) })
	t.Run("bundled", func(t *testing.T) { test(newTab(t, bundled)) })
}

// inBothBrowsers is everywhere for a main path, which also runs in Firefox.
func inBothBrowsers(t *testing.T, test func(*tab)) {
	everywhere(t, test)
	t.Run("Firefox hosted", func(t *testing.T) { test(newFirefoxTab(t, hosted)) })
	t.Run("Firefox bundled", func(t *testing.T) { test(newFirefoxTab(t, bundled)) })
}

// siteFolder returns the site that SDKLOG_SITE names, for checks that hold of any site, or else the fixture's.
func siteFolder(t testing.TB) string {
	t.Helper()
	if folder := os.Getenv("SDKLOG_SITE"); folder != "" {
		return folder
	}
	require(t, prepareSite())
	return filepath.Join(scratch, "public")
}
