package app

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"sdklog/internal/progress"
	"sdklog/internal/reader"
	"sdklog/internal/testkit/npmtest"
	"sdklog/internal/testkit/sdktest"
)

func TestPairIsReadOnlyForWhatTheCacheLacks(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(t.TempDir())
	t.Setenv("HOME", t.TempDir())
	registry := npmtest.New(t)
	for _, version := range []string{"1.0.0", "1.1.0", "1.2.0"} {
		sdk := sdktest.SDK{Resources: []sdktest.Subject{{Name: "shop.Widget", Doc: "As of " + version}}}
		registry.Publish("widgets", version, sdk.Files("widgets", version))
	}
	env := Env{Progress: progress.New(io.Discard, true), Config: "absent.toml", Cache: "cache", Registry: registry.URL, Jobs: 1}
	must(Analyze(t.Context(), env, AnalyzeOptions{Packages: []string{"widgets"}}))

	// downloads runs use on a pair, in a new run with no tarballs at hand.
	downloads := func(from, to int, use func(*pair) error) int {
		t.Helper()
		must(os.RemoveAll(filepath.Join("cache", "tarballs")))
		c, err := env.openCatalog()
		must(err)
		defer c.Close()
		listing, err := c.list(t.Context(), "widgets")
		must(err)
		before := registry.Downloads()
		must(use(c.pair(listing.Versions[from], listing.Versions[to])))
		return registry.Downloads() - before
	}
	diff := func(p *pair) error {
		d, err := p.diff(t.Context())
		if err == nil && len(d.Deltas) == 0 {
			t.Error("the diff is empty")
		}
		return err
	}
	versions := func(p *pair) error {
		got, err := cached(t.Context(), p, "versions", func(old, now *reader.Version) (string, error) {
			return old.API.Version + " " + now.API.Version, nil
		})
		if want := p.ends[0].Number + " " + p.ends[1].Number; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		return err
	}
	for _, c := range []struct {
		what           string
		from, to, want int
		use            func(*pair) error
	}{
		{"neighbours that a walk compared", 0, 1, 0, diff},
		{"a distant pair", 0, 2, 2, diff},
		{"the same again", 0, 2, 0, diff},
		{"another result", 0, 2, 2, versions},
		{"the same again", 0, 2, 0, versions},
		{"the other way round", 2, 0, 2, versions},
	} {
		if got := downloads(c.from, c.to, c.use); got != c.want {
			t.Errorf("%s: %d downloads, want %d", c.what, got, c.want)
		}
	}
}
