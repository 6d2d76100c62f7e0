// Package hosts knows what the usual hosts of static sites refuse.
package hosts

import (
	"fmt"
	"maps"
	"path"
	"slices"

	"sdklog/internal/changelog"
)

// A host's limit of zero is no limit.
type host struct {
	name                 string
	siteBytes, fileBytes int64
	files, inFolder      int
}

var hosts = []host{
	{name: "GitHub Pages", siteBytes: 1e9},
	{name: "Netlify", inFolder: 54_000, fileBytes: 10e6}, // a larger file may fail the whole deploy
	{name: "Cloudflare Pages", files: 100_000, fileBytes: 25 << 20},
	{name: "Cloudflare Pages' free plan", files: 20_000},
}

// Exceeded says which hosts' limits a site is over. The sizes of its files are given by path.
func Exceeded(sizes map[string]int64) (excesses []string) {
	var total int64
	inFolder := map[string]int{}
	var largest, fullest string
	for _, file := range slices.Sorted(maps.Keys(sizes)) {
		total += sizes[file]
		if sizes[file] > sizes[largest] {
			largest = file
		}
		folder := path.Dir(file)
		inFolder[folder]++
		if inFolder[folder] > inFolder[fullest] {
			fullest = folder
		}
	}
	for _, h := range hosts {
		exceed := func(fact, limit string) {
			excesses = append(excesses, fmt.Sprintf("the site is over a limit of %s: %s, and the limit is %s", h.name, fact, limit))
		}
		if h.siteBytes > 0 && total > h.siteBytes {
			exceed("it takes "+megabytes(total), megabytes(h.siteBytes))
		}
		if h.fileBytes > 0 && sizes[largest] > h.fileBytes {
			exceed(largest+" takes "+megabytes(sizes[largest]), megabytes(h.fileBytes))
		}
		if h.files > 0 && len(sizes) > h.files {
			exceed("it has "+changelog.Plural(len(sizes), "file"), changelog.Number(h.files))
		}
		if h.inFolder > 0 && inFolder[fullest] > h.inFolder {
			exceed(fullest+"/ has "+changelog.Plural(inFolder[fullest], "file"), changelog.Number(h.inFolder))
		}
	}
	return excesses
}

func megabytes(n int64) string { return fmt.Sprintf("%.1f MB", float64(n)/1e6) }
