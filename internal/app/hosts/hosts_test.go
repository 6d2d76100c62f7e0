package hosts

import (
	"fmt"
	"strings"
	"testing"
)

func site(files, folders int, size int64) map[string]int64 {
	sizes := map[string]int64{}
	for i := range files {
		sizes[fmt.Sprintf("d%d/%d.html", i%folders, i)] = size
	}
	return sizes
}

func TestExceeded(t *testing.T) {
	for _, c := range []struct {
		sizes map[string]int64
		want  []string
	}{
		{site(20_000, 1, 50_000), nil},
		{site(20_001, 1, 1), []string{"free plan: it has 20,001 files, and the limit is 20,000"}},
		{site(54_001, 2, 1), []string{"free plan"}},
		{site(54_001, 1, 1), []string{"Netlify: d0/ has 54,001 files", "free plan"}},
		{site(1001, 1, 1e6), []string{"GitHub Pages: it takes 1001.0 MB"}},
		{site(1, 1, 27e6), []string{"Netlify: d0/0.html takes 27.0 MB", "Cloudflare Pages: d0/0.html"}},
	} {
		got := Exceeded(c.sizes)
		matches := len(got) == len(c.want)
		for i := 0; matches && i < len(got); i++ {
			matches = strings.Contains(got[i], c.want[i])
		}
		if !matches {
			t.Errorf("%d files give %q, want %q", len(c.sizes), got, c.want)
		}
	}
}
