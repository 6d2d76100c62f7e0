// Package npmtest is an npm registry on loopback, for tests and benchmarks: files or tarballs go
// in, and listings and downloads come out. Its methods may be called while it serves.
package npmtest

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// A Registry serves what was published to it.
type Registry struct {
	URL string // without a trailing slash

	server    *httptest.Server
	downloads atomic.Int64

	mu       sync.Mutex
	handler  http.Handler
	token    string
	packages map[string]*published
	tarballs map[string]http.HandlerFunc // by the URL's path
}

type published struct {
	integrity, dates, tags map[string]string
	edits                  []func(map[string]any)
}

// New starts a registry that stops when the test ends.
func New(t testing.TB) *Registry {
	r := Start()
	t.Cleanup(r.Close)
	return r
}

// Start starts a registry that the caller must close.
func Start() *Registry {
	r := &Registry{packages: map[string]*published{}, tarballs: map[string]http.HandlerFunc{}}
	r.handler = http.HandlerFunc(r.serve)
	r.server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		r.mu.Lock()
		handler := r.handler
		r.mu.Unlock()
		handler.ServeHTTP(w, req)
	}))
	r.URL = r.server.URL
	return r
}

// Close stops the registry, after which connections to it are refused.
func (r *Registry) Close() {
	r.server.CloseClientConnections()
	r.server.Close()
}

// Publish packs the files, with a minimal package.json if they have none. See [Registry.PublishTarball].
func (r *Registry) Publish(name, version string, files map[string]string) {
	all := map[string]string{"package.json": fmt.Sprintf("{\"name\": %q, \"version\": %q}\n", name, version)}
	maps.Copy(all, files)
	r.PublishTarball(name, version, Pack(all))
}

// PublishTarball adds or replaces a version. A package's first is dated 2024-01-01 and each new one
// a day later. A version that is not a prerelease takes the latest tag, as does the first.
func (r *Registry) PublishTarball(name, version string, tgz []byte) {
	r.add(name, version, Integrity(tgz), func(w http.ResponseWriter, req *http.Request) {
		http.ServeContent(w, req, "", time.Time{}, bytes.NewReader(tgz))
	})
}

// PublishFile is like PublishTarball, but serves the tarball from disk.
func (r *Registry) PublishFile(name, version, file string) error {
	tgz, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	r.add(name, version, Integrity(tgz), func(w http.ResponseWriter, req *http.Request) { http.ServeFile(w, req, file) })
	return nil
}

func (r *Registry) add(name, version, integrity string, serve http.HandlerFunc) {
	r.update(name, func(p *published) {
		if p.dates[version] == "" {
			p.dates[version] = time.Date(2024, 1, 1+len(p.dates), 12, 0, 0, 0, time.UTC).Format(time.RFC3339)
			if p.tags["latest"] == "" || !strings.Contains(version, "-") {
				p.tags["latest"] = version
			}
		}
		p.integrity[version] = integrity
		r.tarballs[TarballPath(name, version)] = serve
	})
}

// Tag points a dist-tag at a version.
func (r *Registry) Tag(name, tag, version string) {
	r.update(name, func(p *published) { p.tags[tag] = version })
}

// Edit changes the package's document each time it is served. Every object in it is a map[string]any.
func (r *Registry) Edit(name string, edit func(packument map[string]any)) {
	r.update(name, func(p *published) { p.edits = append(p.edits, edit) })
}

// EditVersion is Edit for one entry of "versions" and the "dist" inside it.
func (r *Registry) EditVersion(name, version string, edit func(manifest, dist map[string]any)) {
	r.Edit(name, func(packument map[string]any) {
		manifest := packument["versions"].(map[string]any)[version].(map[string]any)
		edit(manifest, manifest["dist"].(map[string]any))
	})
}

// RemoveTarball leaves the version listed, but answers 404 for its tarball.
func (r *Registry) RemoveTarball(name, version string) {
	r.update(name, func(*published) { delete(r.tarballs, TarballPath(name, version)) })
}

func (r *Registry) update(name string, change func(*published)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.packages[name] == nil {
		r.packages[name] = &published{integrity: map[string]string{}, dates: map[string]string{}, tags: map[string]string{}}
	}
	change(r.packages[name])
}

// RequireToken makes every request without this bearer token fail with 401.
func (r *Registry) RequireToken(token string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.token = token
}

// Wrap puts a handler in front of the registry, to watch requests or inject faults, until undo.
func (r *Registry) Wrap(wrap func(w http.ResponseWriter, req *http.Request, next http.Handler)) (undo func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	next := r.handler
	r.handler = http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) { wrap(w, req, next) })
	return func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.handler = next
	}
}

// Downloads counts the tarballs served so far.
func (r *Registry) Downloads() int { return int(r.downloads.Load()) }

// TarballPath returns the path of a version's tarball below the registry's URL.
func TarballPath(name, version string) string {
	return "/" + name + "/-/" + path.Base(name) + "-" + version + ".tgz"
}

func (r *Registry) serve(w http.ResponseWriter, req *http.Request) {
	r.mu.Lock()
	token := r.token
	tarball := r.tarballs[req.URL.Path]
	packument := r.packument(strings.TrimPrefix(req.URL.Path, "/"))
	r.mu.Unlock()
	switch {
	case token != "" && req.Header.Get("Authorization") != "Bearer "+token:
		http.Error(w, "a token is required", http.StatusUnauthorized)
	case tarball != nil:
		r.downloads.Add(1)
		tarball(w, req)
	case packument != nil:
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256(packument)))
		http.ServeContent(w, req, "", time.Time{}, bytes.NewReader(packument))
	default:
		http.NotFound(w, req)
	}
}

func (r *Registry) packument(name string) []byte {
	p := r.packages[name]
	if p == nil {
		return nil
	}
	versions := map[string]any{}
	dates := map[string]any{}
	tags := map[string]any{}
	for version, integrity := range p.integrity {
		dist := map[string]any{"tarball": r.URL + TarballPath(name, version), "integrity": integrity}
		versions[version] = map[string]any{"name": name, "version": version, "dist": dist}
		dates[version] = p.dates[version]
	}
	for tag, version := range p.tags {
		tags[tag] = version
	}
	document := map[string]any{"name": name, "dist-tags": tags, "versions": versions, "time": dates}
	for _, edit := range p.edits {
		edit(document)
	}
	data, err := json.Marshal(document)
	must(err)
	return data
}
