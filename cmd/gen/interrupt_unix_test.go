//go:build unix

package main

import (
	"net/http"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"sdklog/internal/testkit/npmtest"
)

func (p *project) await(what string, holds func() bool) {
	p.Helper()
	for deadline := time.Now().Add(hang); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			p.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (p *project) count(dir string) int {
	entries, _ := os.ReadDir(p.path(dir)) // none while it does not exist
	return len(entries)
}

func TestKillAtManyMoments(t *testing.T) {
	p := newProject(t, someVersions...)
	want := p.cold()
	// Going by what is on disk reaches each phase on a machine of any speed.
	moments := []struct {
		dir   string
		count int
	}{
		{"cache/listings", 1}, {"cache/tarballs", 1}, {"cache/tarballs", 5},
		{"cache/results", 1}, {"cache/results", 6}, {"cache/results", 12}, {"cache/results", 18},
		{"public", 1}, {"public/.sdklog-staging/packages/@acme/sdk/releases", 4}, {"public/.sdklog-staging", 3}, {"public", 2}, {"public", 4},
	}
	killed := 0
	for _, moment := range moments {
		p.remove("cache", "public")
		run := p.start("--cache=cache")
		ended := make(chan error, 1)
		go func() { ended <- run.Wait() }()
		for len(ended) == 0 && p.count(moment.dir) < moment.count {
			time.Sleep(50 * time.Microsecond)
		}
		_ = run.Process.Kill() // it may have finished
		if <-ended != nil {
			killed++
		}
		p.gen("--cache=cache")
		p.wantFolder("public", want, "after a kill at "+moment.dir)
	}
	t.Logf("%d of %d runs were killed", killed, len(moments))
	if killed == 0 {
		t.Error("every run ended before its kill")
	}
}

func TestInterruptKeepsFinishedWork(t *testing.T) {
	p := newProject(t, "1.0.0", "1.1.0", "1.2.0")
	resume := p.Wrap(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.URL.Path == npmtest.TarballPath(acme, "1.3.0") {
			<-r.Context().Done()
		} else {
			next.ServeHTTP(w, r)
		}
	})
	p.publish("1.3.0", "shop.Widget:id")
	p.env = append(p.env, "npm_config_fetch_timeout=3600000") // only the signal can end the wait

	run := p.start("--cache=cache", "--jobs=1")
	p.await("the first results", func() bool { return p.count("cache/results") >= 3 })
	check(t, run.Process.Signal(syscall.SIGINT))
	run.exits(2, "interrupted")
	if p.count("public") > 0 {
		t.Error("part of a site was published")
	}
	resume()
	if said := p.gen("--cache=cache"); strings.Contains(said, " 0 reused") {
		t.Errorf("no work was kept: %s", said)
	}
	p.wantFolder("public", p.cold(), "after an interrupt")
}

func TestRunsShareACache(t *testing.T) {
	p := newProject(t, someVersions...)
	want := p.cold()
	for _, run := range []*process{p.start("--out=a"), p.start("--out=b"), p.start("prune"), p.start("--out=b")} {
		run.exits(0)
	}
	p.wantFolder("a", want, "from a shared cache")
	p.wantFolder("b", want, "from two runs at once")
}
