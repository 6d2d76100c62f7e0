package npm

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"sdklog/internal/history/cache"
	"sdklog/internal/source"
	"sdklog/internal/testkit/npmtest"
)

const (
	widgets = "@acme/widgets"
	token   = "made-up-token-1234"
)

// A world is a home folder, a project, a cache and a registry that holds widgets 1.0.0, cut off
// from the machine's own npm and its settings.
type world struct {
	*testing.T
	server        *npmtest.Registry
	cache         *cache.Cache
	home, project string
	options       Options
}

func newWorld(t *testing.T) *world {
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		if isSetting(name) || strings.HasSuffix(strings.ToLower(name), "_proxy") || name == "PREFIX" || name == "NODE_EXTRA_CA_CERTS" {
			t.Setenv(name, "")
		}
	}
	w := &world{T: t, server: npmtest.New(t), home: t.TempDir(), project: t.TempDir()}
	for _, name := range []string{"HOME", "USERPROFILE", "PATH"} {
		t.Setenv(name, w.home)
	}
	w.write(w.project, "package.json", "{}")
	var err error
	w.cache, err = cache.Open(t.TempDir())
	w.must(err)
	t.Cleanup(func() { w.cache.Close() })
	w.options = Options{Registry: w.server.URL, Dir: w.project, Timing: Timing{FirstRetry: time.Microsecond, MaxRetryAfter: time.Millisecond}}
	w.server.Publish(widgets, "1.0.0", nil)
	return w
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) fails(err error, want string) {
	w.Helper()
	if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), token) {
		w.Errorf("got %v, want an error with %q and no token", err, want)
	}
}

func (w *world) write(dir, name, text string) string {
	name = filepath.Join(dir, name)
	w.must(os.MkdirAll(filepath.Dir(name), 0o700))
	w.must(os.WriteFile(name, []byte(text), 0o700))
	return name
}

// npmrc writes the project's file. HOST stands for the registry's host and port.
func (w *world) npmrc(text string) {
	w.write(w.project, ".npmrc", strings.ReplaceAll(text, "HOST", strings.TrimPrefix(w.server.URL, "http://")))
}

// fakeNpm installs a program named npm that runs the shell script.
func (w *world) fakeNpm(script string) {
	if runtime.GOOS == "windows" {
		w.Skip("needs a shell")
	}
	w.Setenv("PATH", filepath.Dir(w.write(w.home, "npm/bin/npm", "#!/bin/sh\n"+script)))
}

// run stands for a new process.
func (w *world) run() *Registry {
	r, err := NewRegistry(w.cache, w.options)
	w.must(err)
	return r
}

func (w *world) list(s source.Source) *source.Listing {
	w.Helper()
	l, err := s.List(w.Context(), widgets)
	w.must(err)
	return l
}

// fetch lists widgets in a new run and fetches its first version.
func (w *world) fetch() (string, error) {
	r := w.run()
	l, err := r.List(w.Context(), widgets)
	if err != nil {
		return "", err
	}
	return r.Fetch(w.Context(), l.Versions[0])
}

func (w *world) fetches() string {
	w.Helper()
	path, err := w.fetch()
	w.must(err)
	return path
}

func (w *world) fetchFails(want string) {
	w.Helper()
	_, err := w.fetch()
	w.fails(err, want)
}

func (w *world) cacheFiles() []string {
	files, err := filepath.Glob(filepath.Join(w.cache.Dir(), "*", "*"))
	w.must(err)
	return files
}
