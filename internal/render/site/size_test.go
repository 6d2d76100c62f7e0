package site_test

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/compare/filediff"
	"sdklog/internal/compare/release"
	"sdklog/internal/render/site"
)

const hugeCount = 21_000

// huge returns a package whose second release removes a property of its own from each of many
// resources, and many from the last.
func huge() *changelog.Package {
	first := &changelog.Release{Package: "huge", Version: "1.0.0", Stable: true, Timeline: true}
	second := &changelog.Release{Package: "huge", Version: "2.0.0", Stable: true, Timeline: true, Base: first}
	var diff release.Diff
	remove := func(id api.ID, property, file string) {
		diff.Deltas = append(diff.Deltas, apidiff.Delta{
			Place: apidiff.Place{ID: id, Side: api.Input, Path: property},
			Old:   &apidiff.State{Type: &api.Type{Form: api.Any}, Deprecation: property + strings.Repeat(" is going", 30)},
			Proof: apidiff.Proof{At: apidiff.Location{File: file, Line: 1}},
		})
	}
	for i := range hugeCount {
		id := api.ID{Kind: api.Resource, Name: fmt.Sprintf("module%03d.AResourceWithALongName%05d", i/100, i)}
		file := strings.ReplaceAll(id.Name, ".", "/") + ".d.ts"
		first.Inventory = append(first.Inventory, release.Subject{ID: id})
		diff.Files = append(diff.Files, release.File{Path: file, Status: filediff.Changed, Class: release.API, Subject: id})
		remove(id, fmt.Sprint("own", i), file)
	}
	last := &diff.Files[hugeCount-1]
	for i := range hugeCount {
		remove(last.Subject, fmt.Sprint("setting", i), last.Path)
	}
	second.SetDiff(&diff)
	log := &changelog.Package{Name: "huge", Releases: []*changelog.Release{first, second}}
	log.Link(&release.Snapshot{Subjects: first.Inventory})
	return log
}

func TestAHugePackageStaysWithinTheLimitsOfHosts(t *testing.T) {
	o := options(t, nil)
	o.Packages = []string{"huge"}
	s, err := site.New(o)
	check(t, err)
	const folder = "packages/huge/"
	perFolder := map[string]int{}
	pages := map[string]string{}
	for _, f := range slices.Concat(slices.Collect(s.Package(huge()))...) {
		perFolder[path.Dir(f.Path)]++
		isPage := path.Ext(f.Path) == ".html" || path.Ext(f.Path) == ".md"
		isSmall := strings.HasPrefix(f.Path, folder+"resources") && !strings.Contains(f.Path, fmt.Sprint(hugeCount-1))
		if !isPage || isSmall {
			continue
		}
		var out bytes.Buffer
		check(t, f.Render(&out))
		pages[strings.TrimPrefix(f.Path, folder)] = out.String()
		if out.Len() > 5<<20 {
			t.Errorf("%s has %d bytes", f.Path, out.Len())
		}
	}
	for name, count := range perFolder {
		if count > 20_000 {
			t.Errorf("%s has %d files", name, count)
		}
	}

	const last = "resources-4/module209.aresourcewithalongname20999"
	for name, want := range map[string]string{
		"releases/2.0.0.html": "would not fit on this page", "releases/2.0.0.md": "Left out to fit",
		last + ".html": "would not fit on this page", last + ".md": "would not fit on this page",
		"index.html": "names/1.html", "names/1.html": last, "files/2.0.0.html": "files/2.0.0~2.html",
	} {
		if !strings.Contains(pages[name], want) {
			t.Errorf("%s lacks %q", name, want)
		}
	}
	proof := regexp.MustCompile(`class="proof" href="\.\./([^#]+)#([^:]+)`).FindStringSubmatch(pages[last+".html"])
	if proof[1] == "files/2.0.0.html" || !strings.Contains(pages[proof[1]], proof[2]) {
		t.Errorf("the last resource's proof is not on %s", proof[1])
	}
}
