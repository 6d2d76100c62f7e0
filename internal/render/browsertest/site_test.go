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
	"time"

	"sdklog/internal/testkit/npmtest"
	"sdklog/internal/testkit/sitetest"
)

// This file builds the site that all tests share, serves it, and unzips its bundle.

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
