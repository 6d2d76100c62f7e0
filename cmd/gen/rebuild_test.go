package main

import (
	"archive/zip"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"sdklog/internal/testkit/savetest"
)

func TestSecondRunDownloadsAndWritesNothing(t *testing.T) {
	p := newProject(t, someVersions...)
	args := []string{"--cache=cache", "--bundle=public/site.zip"}
	p.gen(args...)
	long := time.Date(2001, 1, 1, 0, 0, 0, 0, time.UTC)
	for name := range p.read("public") {
		check(t, os.Chtimes(p.path("public/"+name), long, long))
	}
	p.gen(args...)
	if p.Downloads() != len(someVersions) {
		t.Errorf("two runs made %d downloads of %d versions", p.Downloads(), len(someVersions))
	}
	p.remove("cache") // now only a look at the files can tell that they are right
	p.gen(args...)
	for name := range p.read("public") {
		if info, err := os.Stat(p.path("public/" + name)); err != nil || !info.ModTime().Equal(long) {
			t.Errorf("%s was written again: %v", name, err)
		}
	}
}

func TestNewReleaseNeedsOnlyResultsAndTwoTarballs(t *testing.T) {
	for _, jobs := range []string{"--jobs=1", "--jobs=7"} {
		t.Run(jobs, func(t *testing.T) {
			p := newProject(t, someVersions...)
			p.RemoveTarball(acme, "1.2.0")
			p.gen("--cache=cache", jobs)
			p.remove("cache/tarballs", "cache/listings")
			p.publish("2.1.0", "shop.Widget:id", "shop.Gadget")
			before := p.Downloads()
			p.start("--cache=cache", jobs).exits(0, "1 version analysed")
			if n := p.Downloads() - before; n > 2 {
				t.Errorf("%d tarballs were downloaded", n)
			}
			p.wantFolder("public", p.cold("--jobs=3"), "after a new release")
		})
	}
}

func TestAResourcePageFollowsItsDeclarationDownTheFile(t *testing.T) {
	p := newProject(t)
	files := sdkOf([]string{"shop.Widget:id"}).Files(acme, "1.0.0")
	p.Publish(acme, "1.0.0", files)
	p.gen()
	// No change to the API, but the page links to the line.
	files["shop/widget.d.ts"] = "\n\n" + files["shop/widget.d.ts"]
	p.Publish(acme, "1.0.1", files)
	p.gen()
	p.wantFolder("public", p.cold(), "after the class moved")
}

func TestWhatCouldNotBeReadIsSaid(t *testing.T) {
	p := newProject(t, "1.0.0")
	files := sdkOf([]string{"shop.Widget:id,p0", "shop.getWidget:id"}).Files(acme, "1.1.0")
	files["shop/widget.d.ts"] += "export interface WidgetState { size: ; }\n"
	p.Publish(acme, "1.1.0", files)
	p.Publish(acme, "1.2.0", map[string]string{"README.md": "Nothing else was packed."})
	p.gen()
	for name, want := range map[string]bool{"resources/shop.widget.html": true, "resources/shop.widget.md": true, "functions/shop.getwidget.md": false} {
		page, err := os.ReadFile(p.path("public/packages/" + acme + "/" + name))
		check(t, err)
		if strings.Contains(string(page), "could not all be read for 1.1.0") != want {
			t.Errorf("%s should warn: %v", name, want)
		}
	}
	if report := p.gen("diff", acme, "1.0.0", "1.2.0", "--format=markdown"); !strings.Contains(report, "> This version has lost its whole API") {
		t.Errorf("the report does not warn of the broken publish:\n%s", report)
	}
}

func TestBundleIsTheSiteAndReproducible(t *testing.T) {
	p := newProject(t, "1.0.0", "1.1.0")
	site := p.cold("--bundle=first/site.zip", "--jobs=1")
	p.write("public/CNAME", "not part of the site")
	p.gen()
	p.gen("--bundle=second/site.zip", "--jobs=4")
	p.wantFolder("second", p.read("first"), "from another build")

	archive, err := zip.OpenReader(p.path("second/site.zip"))
	check(t, err)
	defer archive.Close()
	check(t, os.CopyFS(p.path("unzipped"), archive))
	delete(site, ".sdklog-files")
	p.wantFolder("unzipped", site, "from the bundle")
}

func TestFilesSavedOnWindowsGiveTheSameResult(t *testing.T) {
	p := newProject(t, "1.0.0", "1.1.0")
	files := map[string]string{
		"content/site.toml": "title = \"Änderungen\"\n\n[[package]]\nname = \"@acme/sdk\"\n",
		"content/about.md":  "# Über uns\n\nTwo\nlines.\n\n```\ncode\n```\n",
		"stack.json":        "{\"deployment\": {\n\"resources\": [{\"type\": \"acme:shop/widget:Widget\"}]}}\n",
	}
	result := func(save func([]byte) []byte) tree {
		for name, text := range files {
			p.write(name, string(save([]byte(text))))
		}
		p.remove("public")
		p.gen()
		site := p.read("public")
		site["diff"] = p.start("diff", acme, "1.0.0", "1.1.0", "--stack=stack.json").exits(0, "shop.Widget")
		return site
	}
	want := result(savetest.Forms["clean"])
	for name, save := range savetest.Forms {
		if err := result(save).compare(want); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// testdata/format1 is a site as the first release stored it. Add a folder for a new format, and never edit one.
func TestStoredSiteStillOpens(t *testing.T) {
	p := newProject(t, "1.0.0", "1.1.0-rc.1", "1.1.0", "1.2.0")
	p.remove("content")
	check(t, os.CopyFS(p.dir, os.DirFS("testdata/format1")))
	p.write("content/site.toml", strings.Replace(p.read("content")["site.toml"], "REGISTRY", p.URL, 1))
	check(t, os.Mkdir(p.path("tarballs"), 0o777))
	check(t, os.WriteFile(p.path("tarballs/local.tgz"), tarballOf("local", "1.0.0", []string{"net.Link"}), 0o666))
	listed := strings.Split(strings.TrimSpace(p.read("public")[".sdklog-files"]), "\n")[1:]
	for _, name := range listed {
		p.write("public/"+name, "as an earlier release wrote it")
	}

	if said := p.gen("--quiet"); said != "" {
		t.Errorf("gen said %s", said)
	}
	want := p.cold()
	want["CNAME"] = "changes.example.com\n"
	p.wantFolder("public", want, "built over the stored one")
	for name, text := range map[string]string{
		"index.html": "Stored home", "404.html": "Stored apology", "guides/start.html": "Stored guide", "feed.xml": "Stored title",
		"packages/@acme/sdk/index.html": "Stored introduction", "packages/@acme/sdk/releases/1.1.0.html": "Stored note",
		"packages/local/resources/net.link.html": "Link", "guides/dot.svg": "<svg",
	} {
		if !strings.Contains(want[name], text) {
			t.Errorf("%s lacks %q", name, text)
		}
	}
	if releases, _ := fs.Glob(os.DirFS(p.dir), "public/packages/@acme/sdk/releases/*.json"); len(releases) != 1 || filepath.Base(releases[0]) != "1.1.0.json" {
		t.Errorf("the stored settings leave %v", releases)
	}
}
