package main

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
)

func (p *project) loseEveryTarball() (restore func()) {
	return p.Wrap(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if strings.HasSuffix(r.URL.Path, ".tgz") {
			http.NotFound(w, r)
		} else {
			next.ServeHTTP(w, r)
		}
	})
}

func TestRunWithoutTarballsDamagesNothing(t *testing.T) {
	var versions []string
	for minor := range 20 {
		versions = append(versions, fmt.Sprintf("1.%d.0", minor))
	}
	p := newProject(t, versions...)
	p.gen("--cache=cache")
	before := p.read("public")
	p.remove("cache/tarballs", "cache/listings")
	p.publish("2.0.0", "shop.Widget:id")
	restore := p.loseEveryTarball()

	for range 2 {
		p.start("--cache=cache").exits(2, "1.19.0: the registry does not have the tarball", "public was left as it was")
		p.wantFolder("public", before, "after a run without tarballs")
		p.gen("prune", "--cache=cache")
	}
	p.start("--cache=empty").exits(2, "none of its versions")
	p.wantFolder("public", before, "after a run without tarballs or a cache")
	p.gen("--cache=cache", "--offline", "--out=offline")
	p.wantFolder("offline", before, "from what prune left")

	p.start("--cache=cache", "--keep-going").exits(0, "0 versions analysed, 20 reused, 1 gap")
	const last = "packages/@acme/sdk/releases/1.19.0.json"
	if p.read("public")[last] != before[last] {
		t.Error("--keep-going changed a release that was analysed")
	}

	restore()
	p.start("--cache=cache").exits(0, "Downloading 2 versions.", "1 version analysed")
	p.wantFolder("public", p.cold(), "once the tarballs are back")
}

func TestAnalysedReleaseIsNeverTradedForAGap(t *testing.T) {
	p := newProject(t, "1.0.0", "2.0.0")
	p.gen("--cache=cache")
	before := p.read("public")
	p.remove("cache/tarballs")
	p.publish("1.0.1", "shop.Widget:id") // the new base of 2.0.0
	p.Tag(acme, "latest", "2.0.0")
	p.RemoveTarball(acme, "2.0.0")
	p.start("--cache=cache", "--keep-going").exits(2, "would lose the analysis of @acme/sdk 2.0.0", "exclude this version")
	p.wantFolder("public", before, "without the tarball")

	p.write("content/site.toml", "[[package]]\nname = '@acme/sdk'\nexclude = ['2.0.0']\n")
	p.gen("--cache=cache")
}
