package browsertest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// waitFor is a script that resolves once a condition holds and the browser has drawn the result.
// It gives the milliseconds since `start`, which is the start of navigation unless a step set it.
const waitFor = `new Promise((resolve) => {
	const poll = () => (%s) ? setTimeout(() => resolve(performance.now() - (window.start ?? 0))) : requestAnimationFrame(poll);
	requestAnimationFrame(poll);
})`

// typeInto is a script that starts the clock and enters a text.
func typeInto(selector, text string) string {
	return fmt.Sprintf(`window.start = performance.now(); document.querySelector(%q).focus(); document.execCommand("insertText", false, %q)`, selector, text)
}

// openLargestDiff is a script that starts the clock and follows a link to the file with the most changed lines.
const openLargestDiff = `
	const size = (row) => [...row.querySelectorAll("ins, del")].reduce((sum, e) => sum + Number(e.textContent.slice(1)), 0);
	const largest = [...document.querySelectorAll("li[data-chunk]")].reduce((a, b) => size(a) >= size(b) ? a : b);
	window.start = performance.now();
	location.hash = largest.querySelector("code").textContent`

// BenchmarkPages times the largest page of each kind in Chromium, from file:// and with nothing cached:
//
//	SDKLOG_SITE=$PWD/public go test ./internal/render/browsertest -run '^$' -bench Pages -benchtime 5x
func BenchmarkPages(b *testing.B) {
	site, err := filepath.Abs(siteFolder(b))
	require(b, err)
	release := largestPage(b, site, "releases/*.html")
	files := largestPage(b, site, "files/*.html")
	folder := release[:strings.LastIndex(release, "releases/")]
	const (
		searched = `document.querySelector("#hit-0") && document.querySelector("#search [role=status]").textContent !== "Loading…"`
		diffSeen = `document.querySelector(".target .line")`
	)
	for _, c := range []struct{ name, page, step, done string }{
		{"package", largestPage(b, site, "index.html"), "", "true"},
		{"release", release, "", "true"},
		{"filter", release, typeInto(".toolbar input", "name"), `document.querySelector(".toolbar [role=status]").textContent`},
		{"resource", largestPage(b, site, "resources/*.html"), "", "true"},
		{"files", files, "", "true"},
		{"diff", files, openLargestDiff, diffSeen},
		{"all of a diff", files, openLargestDiff, diffSeen + ` && !document.querySelector("[aria-busy]")`},
		{"source", folder + "source.html", "", `document.querySelector(".source-pane .line")`},
		{"first keystroke", "index.html", typeInto("#search input", "e"), `document.querySelector("#hit-0")`},
		{"search of all properties", "index.html", typeInto("#search input", "region"), searched},
		{"upgrade", folder + "upgrade.html#from=" + firstVersion(b, site, folder), "", `document.querySelector("#upgrade-results li")`},
	} {
		b.Run(c.name, func(b *testing.B) {
			var total float64
			for b.Loop() {
				tab := newTab(b, fileURL(site)+"/")
				tab.open(c.page)
				tab.run(c.step)
				total += eval[float64](tab, fmt.Sprintf(waitFor, c.done))
				tab.check(tab.driver.navigate("about:blank")) // or it would go on working while the next is timed
			}
			b.ReportMetric(0, "ns/op") // that would count opening the tab
			b.ReportMetric(total/float64(b.N), "ms")
		})
	}
}

// largestPage returns the address, from the site's root, of the largest that fits a pattern.
func largestPage(t testing.TB, site, pattern string) (largest string) {
	var most int64
	for _, file := range inPackages(site, pattern) {
		info, err := os.Stat(file)
		require(t, err)
		if info.Size() > most {
			most = info.Size()
			largest = filepath.ToSlash(file[len(site)+1:])
		}
	}
	if largest == "" {
		t.Fatalf("no package has %s", pattern)
	}
	return largest
}

// inPackages returns the files that fit a pattern within any package's folder.
func inPackages(site, pattern string) []string {
	unscoped, _ := filepath.Glob(filepath.Join(site, "packages/[^@]*", pattern)) // the patterns are well formed
	scoped, _ := filepath.Glob(filepath.Join(site, "packages/@*/*", pattern))
	return append(unscoped, scoped...)
}

// firstVersion returns a package's oldest stable version that could be read.
func firstVersion(t testing.TB, site, folder string) (first string) {
	text, err := os.ReadFile(filepath.Join(site, folder, "index.json"))
	require(t, err)
	var index struct {
		Releases []struct { // newest first
			Version, Gap string
			Prerelease   bool
		}
	}
	require(t, json.Unmarshal(text, &index))
	for _, r := range index.Releases {
		if r.Gap == "" && !r.Prerelease {
			first = r.Version
		}
	}
	return first
}
