package browsertest

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"sdklog/internal/testkit/npmtest"
	"sdklog/internal/testkit/sitetest"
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

func startSite() error {
	var err error
	scratch, err = os.MkdirTemp("", "browsertest")
	if err != nil {
		return err
	}
	atExit(func() { os.RemoveAll(scratch) })
	registry = npmtest.Start()
	atExit(registry.Close)
	for _, step := range []func() error{serve, build, unzip} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// serve does what a static host does.
func serve() error {
	settings, err := os.ReadFile(repository + "netlify.toml")
	policy := regexp.MustCompile(`Content-Security-Policy = "(.+)"`).FindSubmatch(settings)
	if policy == nil {
		return errors.Join(errors.New("netlify.toml has no security policy"), err)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", string(policy[1]))
		name, inside := strings.CutPrefix(r.URL.Path, subPath)
		public := os.DirFS(filepath.Join(scratch, "public"))
		if file, err := public.Open(name); err == nil && inside {
			defer file.Close()
			http.ServeContent(w, r, name, time.Time{}, file.(io.ReadSeeker))
			return
		}
		page, _ := fs.ReadFile(public, "404.html") // the test of it fails if it is missing
		w.WriteHeader(http.StatusNotFound)
		_, _ = w.Write(page)
	}))
	atExit(server.Close)
	hosted = server.URL + subPath
	return nil
}

func build() error {
	if out, err := exec.Command("go", "build", "-o", scratch, repository+"cmd/gen").CombinedOutput(); err != nil {
		return fmt.Errorf("building gen: %w\n%s", err, out)
	}
	sitetest.Publish(registry, sitetest.ShopVersions)
	publishCloud(registry)
	files := maps.Clone(sitetest.Content)
	for _, name := range slices.Concat(sitetest.Names, []string{cloudName, cloudxName, queueName}) {
		files["site.toml"] += fmt.Sprintf("[[package]]\nname = %q\n", name)
		if name == sitetest.Shop {
			files["site.toml"] += "notes = 'NEWS.md'\n"
		}
	}
	files["NEWS.md"] = shopNotes
	if err := sitetest.WriteFiles(filepath.Join(scratch, "content"), files); err != nil {
		return err
	}
	_, err := gen("build", "--base-url", hosted, "--bundle", "site.zip")
	return err
}

func gen(args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.Command(filepath.Join(scratch, "gen"), append(args, "--registry", registry.URL, "--cache", "cache")...)
	cmd.Dir = scratch
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("gen %q: %w\n%s", args, err, &stderr)
	}
	return string(out), nil
}

func unzip() error {
	archive, err := zip.OpenReader(filepath.Join(scratch, "site.zip"))
	if err != nil {
		return err
	}
	defer archive.Close()
	dir := filepath.Join(scratch, "my bundle")
	bundled = fileURL(dir) + "/"
	return os.CopyFS(dir, archive)
}

func fileURL(name string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(name), "/")}).String()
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
