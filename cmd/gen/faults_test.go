package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"sdklog/internal/testkit/npmtest"
)

func TestEveryRequestFailsOnce(t *testing.T) {
	p := newProject(t, someVersions...)
	want := p.cold()
	p.env = append(p.env, "npm_config_fetch_timeout=2000")
	half := func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		whole := httptest.NewRecorder()
		next.ServeHTTP(whole, r)
		w.Header().Set("Content-Length", fmt.Sprint(whole.Body.Len()))
		_, _ = w.Write(whole.Body.Next(whole.Body.Len() / 2))
		w.(http.Flusher).Flush()
	}
	status := func(code int, retryAfter string) func(http.ResponseWriter, *http.Request, http.Handler) {
		return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
			w.Header().Set("Retry-After", retryAfter)
			w.WriteHeader(code)
		}
	}
	faults := []func(http.ResponseWriter, *http.Request, http.Handler){
		half, status(408, ""), status(429, "1"), status(503, ""), half,
		func(http.ResponseWriter, *http.Request, http.Handler) { panic(http.ErrAbortHandler) },
		func(w http.ResponseWriter, r *http.Request, next http.Handler) {
			half(w, r, next)
			<-r.Context().Done()
		},
	}
	var seen sync.Map
	var failed atomic.Int32
	p.Wrap(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if _, again := seen.LoadOrStore(r.URL.Path, true); again {
			next.ServeHTTP(w, r)
		} else {
			faults[int(failed.Add(1)-1)%len(faults)](w, r, next)
		}
	})
	p.gen()
	p.wantFolder("public", want, "after the faults")
	if int(failed.Load()) != len(faults) {
		t.Errorf("%d of %d faults were met", failed.Load(), len(faults))
	}
}

func TestDamagedCacheChangesNothing(t *testing.T) {
	p := newProject(t, someVersions...)
	p.RemoveTarball(acme, "1.2.0")
	p.gen("--cache=cache")
	want := p.read("public")
	truncate := func(data string) string { return data[:len(data)/2] }
	flip := func(data string) string {
		flipped := []byte(data)
		flipped[len(data)/2] ^= 4
		return string(flipped)
	}
	// Damage to some files only leaves results that refer to chunks that are lost.
	for _, every := range []int{1, 3} {
		for name, damage := range map[string]func(string) string{"truncated": truncate, "flipped": flip} {
			count := 0
			for file, data := range p.read("cache") {
				count++
				if data != "" && count%every == 0 {
					p.write("cache/"+file, damage(data))
				}
			}
			p.remove("public/packages")
			p.gen("--cache=cache")
			p.wantFolder("public", want, fmt.Sprintf("with 1 in %d cache files %s", every, name))
		}
	}
}

func TestFailuresLeaveTheSiteAsItWas(t *testing.T) {
	p := newProject(t, "1.0.0", "1.1.0")
	p.gen()
	before := p.read("public")
	for _, version := range []string{"1.2.0", "1.3.0", "1.4.0", "1.5.0"} {
		p.publish(version, "shop.Widget:id")
	}
	allow := refuse(p.Registry, npmtest.TarballPath(acme, "1.3.0"), 403)
	p.Wrap(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.URL.Path == npmtest.TarballPath(acme, "1.2.0") {
			r.URL.Path = npmtest.TarballPath(acme, "1.0.0")
		}
		next.ServeHTTP(w, r)
	})
	causes := []string{"@acme/sdk 1.2.0: the tarball does not match the digest", "@acme/sdk 1.3.0: ", "HTTP 403", ".npmrc"}
	p.start().exits(2, append(causes, "--keep-going")...)
	p.wantFolder("public", before, "after a failed build")
	p.start("analyze").exits(2, causes...)
	p.gen("--offline", "--out=offline")
	p.wantFolder("offline", before, "after a failed build")

	p.start("--keep-going", "--quiet").exits(0, causes...)
	releases := p.read("public/packages/@acme/sdk/releases")
	if !strings.Contains(releases["1.2.0.json"], `"gap"`) || !strings.Contains(releases["1.4.0.json"], `"from":"1.1.0"`) {
		t.Errorf("the holes are not marked:\n%s%s", releases["1.2.0.json"], releases["1.4.0.json"])
	}

	// The versions that did arrive were cached, and the holes were not.
	allow()
	downloads := p.Downloads()
	p.gen()
	if n := p.Downloads() - downloads; n != 2 {
		t.Errorf("%d tarballs were downloaded to fill two holes", n)
	}
	p.wantFolder("public", p.cold(), "once the registry works")
}

func TestRegistryThatStaysDown(t *testing.T) {
	p := newProject(t, someVersions...)
	p.gen("--cache=cache")
	before := p.read("public")
	p.remove("cache/tarballs", "cache/listings")
	// The listener stays, so that no other server can take over the port.
	p.Wrap(func(http.ResponseWriter, *http.Request, http.Handler) { panic(http.ErrAbortHandler) })

	// Both sit through all the retries, so they do it together.
	lenient := p.start("--cache=cache", "--keep-going", "--out=lenient")
	p.start("--cache=cache").exits(2, "site.toml:2: @acme/sdk: ", "--offline")
	p.wantFolder("public", before, "after a failed build")
	lenient.exits(0, "warning: ")
	const folder = "packages/@acme/sdk/"
	if site := p.read("lenient"); site[folder+"releases/2.0.0.json"] != before[folder+"releases/2.0.0.json"] ||
		!strings.Contains(site[folder+"index.html"], "releases may be missing") {
		t.Error("--keep-going should keep the known releases, and say that others may be missing")
	}

	p.gen("--cache=cache", "--offline", "--out=offline")
	p.wantFolder("offline", before, "from the cache")
}

func TestTokenGoesOnlyToItsHost(t *testing.T) {
	const token = "made-up-token-5678"
	p := newProject(t, "1.0.0")
	p.RequireToken(token)
	storage := npmtest.New(t)
	storage.Wrap(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if sent := fmt.Sprint(r.URL, r.Header); strings.Contains(sent, token) || r.Header.Get("Authorization") != "" {
			t.Errorf("the second host got %s", sent)
		}
		next.ServeHTTP(w, r)
	})
	for _, r := range []*npmtest.Registry{p.Registry, storage} {
		for _, version := range []string{"1.1.0", "1.2.0"} {
			r.PublishTarball(acme, version, tarballOf(acme, version, []string{"shop.Widget"}))
		}
	}
	p.EditVersion(acme, "1.0.0", func(_, dist map[string]any) { dist["tarball"] = fmt.Sprint(dist["tarball"], "?token=", token) })
	p.EditVersion(acme, "1.1.0", func(_, dist map[string]any) { dist["tarball"] = storage.URL + npmtest.TarballPath(acme, "1.1.0") })
	p.Wrap(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.URL.Path == npmtest.TarballPath(acme, "1.2.0") {
			http.Redirect(w, r, storage.URL+r.URL.Path, http.StatusFound)
		} else {
			next.ServeHTTP(w, r)
		}
	})

	said := p.start().exits(2, "HTTP 401", "_authToken")
	p.write(".npmrc", strings.TrimPrefix(p.URL, "http:")+"/:_authToken=${ACME_TOKEN}\n")
	said += p.start().exits(2, "set the variable ACME_TOKEN")
	p.env = append(p.env, "ACME_TOKEN="+token)
	said += p.gen("--base-url=https://changes.example.com")
	if storage.Downloads() != 2 {
		t.Errorf("the second host served %d tarballs", storage.Downloads())
	}
	p.RequireToken("another")
	said += p.start().exits(2, "HTTP 401")

	everything := p.read(".")
	everything["the messages"] = said
	for name, text := range everything {
		if strings.Contains(text, token) {
			t.Errorf("the token is in %s", name)
		}
	}
}
