package browsertest

import (
	"archive/zip"
	"bytes"
	"context"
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
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"sdklog/internal/testkit/npmtest"
	"sdklog/internal/testkit/sitetest"
)

const (
	repository = "../../../"
	subPath    = "/team/changes/"
	shop       = "packages/@acme/shop/"
	unruly     = "packages/@acme/unruly/"
)

// What all tests share. The first that needs it calls start.
var (
	scratch         string
	registry        *npmtest.Registry
	browser         context.Context
	axe             []byte
	hosted, bundled string // the addresses of the site's root
	cleanups        []func()

	errMissing = errors.New("the browser tests cannot run")
	started    = sync.OnceValue(start)
)

func TestMain(m *testing.M) {
	m.Run()
	for i := range cleanups {
		cleanups[len(cleanups)-1-i]()
	}
}

func need(t *testing.T) {
	t.Helper()
	if err := started(); errors.Is(err, errMissing) && os.Getenv("SDKLOG_BROWSER") != "required" {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
}

func start() error {
	program, err := findChromium()
	if err != nil {
		return err
	}
	if axe, err = os.ReadFile(repository + "assets/node_modules/axe-core/axe.min.js"); err != nil {
		return fmt.Errorf("%w without axe-core: run npm ci in assets/", errMissing)
	}
	if scratch, err = os.MkdirTemp("", "browsertest"); err != nil {
		return err
	}
	registry = npmtest.Start()
	cleanups = append(cleanups, func() { os.RemoveAll(scratch) }, registry.Close)
	for _, step := range []func() error{serve, build, unzip} {
		if err := step(); err != nil {
			return err
		}
	}

	// The defaults turn background networking off, and this keeps a faulty page from reaching out.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	browser, _ = chromedp.NewContext(allocator) // it ends with the allocator
	cleanups = append(cleanups, stop, func() { _ = chromedp.Cancel(browser) })
	return chromedp.Do(browser)
}

func findChromium() (string, error) {
	if name := os.Getenv("SDKLOG_CHROMIUM"); name != "" {
		return exec.LookPath(name)
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome", "chrome"} {
		if program, err := exec.LookPath(name); err == nil {
			return program, nil
		}
	}
	return "", fmt.Errorf("%w without Chromium: install it, or name it in SDKLOG_CHROMIUM", errMissing)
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
	hosted, cleanups = server.URL+subPath, append(cleanups, server.Close)
	return nil
}

func build() error {
	if out, err := exec.Command("go", "build", "-o", scratch, repository+"cmd/gen").CombinedOutput(); err != nil {
		return fmt.Errorf("building gen: %w\n%s", err, out)
	}
	sitetest.Publish(registry, sitetest.ShopVersions)
	files := maps.Clone(sitetest.Content)
	for _, name := range sitetest.Names {
		files["site.toml"] += fmt.Sprintf("[[package]]\nname = %q\n", name)
	}
	if err := sitetest.WriteFiles(filepath.Join(scratch, "content"), files); err != nil {
		return err
	}
	_, err := gen("build", "--base-url", hosted, "--bundle", "site.zip")
	return err
}

func gen(args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.Command(filepath.Join(scratch, "gen"), append(args, "--registry", registry.URL, "--cache", "cache")...)
	cmd.Dir, cmd.Stderr = scratch, &stderr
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

// everywhere runs a test on the hosted site and on the bundle.
func everywhere(t *testing.T, test func(*tab)) {
	need(t)
	t.Parallel()
	t.Run("hosted", func(t *testing.T) { test(newTab(t, hosted)) })
	t.Run("bundled", func(t *testing.T) { test(newTab(t, bundled)) })
}
