package npm

import (
	"compress/gzip"
	"crypto/sha1"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"sdklog/internal/source"
	"sdklog/internal/source/tarball"
	"sdklog/internal/testkit/npmtest"
)

func TestValidName(t *testing.T) {
	for _, name := range []string{"a", "@acme/widgets", "JSONStream", "a.b_c-d", "@a/_b"} {
		if err := ValidName(name); err != nil {
			t.Error(err)
		}
	}
	for _, name := range []string{"", "..", "@a/..", "@../a", "a/b", "@a", "@a/b/c", "a@1", "_a", "a b", "a?b", "a%2f", "a\n", strings.Repeat("a", 215)} {
		if ValidName(name) == nil {
			t.Errorf("%q is accepted", name)
		}
	}
}

func TestSecondRunRevalidatesAndDownloadsNothing(t *testing.T) {
	w := newWorld(t)
	var conditional atomic.Int32
	w.server.Wrap(func(rw http.ResponseWriter, req *http.Request, next http.Handler) {
		if req.Header.Get("If-None-Match") != "" && req.RequestURI == "/@acme%2fwidgets" {
			conditional.Add(1)
		}
		next.ServeHTTP(rw, req)
	})
	first := w.list(w.run())
	second := w.list(w.run())
	if !reflect.DeepEqual(first, second) || conditional.Load() != 1 {
		t.Errorf("%+v, then %+v after %d revalidations", first, second, conditional.Load())
	}
	w.fetches()
	tree, err := tarball.Options{}.ReadFile(t.Context(), w.fetches())
	if err != nil || tree.File("package.json") == nil || w.server.Downloads() != 1 {
		t.Errorf("%v after %d downloads", err, w.server.Downloads())
	}
	w.server.Publish(widgets, "1.1.0", nil)
	if l := w.list(w.run()); len(l.Versions) != 2 || l.Tags["latest"] != "1.1.0" {
		t.Errorf("after a release: %+v", l)
	}
}

func TestOffline(t *testing.T) {
	w := newWorld(t)
	w.server.Publish(widgets, "2.0.0", nil)
	w.fetches()
	w.server.Close()
	w.fetchFails("--offline")

	w.options.Offline = true
	w.fetches()
	r := w.run()
	if _, err := r.Fetch(t.Context(), w.list(r).Versions[1]); !errors.Is(err, source.ErrNotCached) {
		t.Errorf("an uncached tarball gave %v", err)
	}
	if _, err := r.List(t.Context(), "other"); !errors.Is(err, source.ErrNotCached) {
		t.Errorf("an uncached listing gave %v", err)
	}
}

func (w *world) throughJSON(l *source.Listing) (decoded source.Listing) {
	data, err := json.Marshal(l)
	w.must(err)
	w.must(json.Unmarshal(data, &decoded))
	return decoded
}

func TestDecodedVersionFindsItsCachedTarball(t *testing.T) {
	w := newWorld(t)
	v := w.throughJSON(w.list(w.run())).Versions[0]
	if _, err := w.run().Fetch(t.Context(), v); !errors.Is(err, source.ErrNotCached) {
		t.Errorf("got %v", err)
	}
	want := w.fetches()
	if got, err := w.run().Fetch(t.Context(), v); got != want {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestDigests(t *testing.T) {
	tgz := npmtest.Pack(map[string]string{"a": "a"})
	right := npmtest.Integrity(tgz)
	wrong := npmtest.Integrity(nil)
	for _, c := range []struct {
		name, integrity, shasum string
		ok                      bool
	}{
		{"any of the strongest", "sha1-x " + wrong + " " + right + "?option", "", true},
		{"shasum", "", fmt.Sprintf("%X", sha1.Sum(tgz)), true},
		{"none", "", "", true},
		{"wrong", wrong, fmt.Sprintf("%x", sha1.Sum(tgz)), false},
		{"malformed", "", "nonsense", false},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := newWorld(t)
			w.server.PublishTarball(widgets, "1.0.0", tgz)
			w.server.EditVersion(widgets, "1.0.0", func(_, dist map[string]any) {
				dist["integrity"] = c.integrity
				dist["shasum"] = c.shasum
			})
			if c.ok {
				w.must(os.WriteFile(w.fetches(), tgz[1:], 0o600)) // damage costs one download
				w.fetches()
				w.fetches()
			} else {
				w.fetchFails("does not match the digest")
				if len(w.cacheFiles()) != 1 {
					t.Errorf("the cache holds %v", w.cacheFiles())
				}
			}
			if w.server.Downloads() != 2 {
				t.Errorf("%d downloads", w.server.Downloads())
			}
		})
	}
}

func TestMissingThings(t *testing.T) {
	w := newWorld(t)
	w.server.RemoveTarball(widgets, "1.0.0")
	for _, address := range []any{w.server.URL + "/absent.tgz", "file:///absent.tgz", nil} {
		w.server.EditVersion(widgets, "1.0.0", func(_, dist map[string]any) { dist["tarball"] = address })
		if _, err := w.fetch(); !errors.Is(err, source.ErrGone) {
			t.Errorf("%v gave %v", address, err)
		}
	}
	w.server.Edit(widgets, func(p map[string]any) {
		delete(p, "versions")
		p["time"] = map[string]any{"unpublished": map[string]any{"versions": []string{"1.0.0"}}}
	})
	for _, name := range []string{widgets, "absent"} {
		if _, err := w.run().List(t.Context(), name); !errors.Is(err, source.ErrNoPackage) {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

func TestOddListing(t *testing.T) {
	l, err := readPackument(strings.NewReader(`{
		"description": ["odd"], "license": {"type": "MIT"}, "readme": "text", "dist-tags": {"latest": "2.0.0", "odd": 1},
		"time": {"unpublished": null, "0.9.0": "2020-01-01T00:00:00Z", "1.0.0": "2021-01-01T01:00:00.000+01:00", "2.0.0": 5},
		"versions": {
			"2.0.0": {"deprecated": "use 3", "description": "Widgets", "repository": "acme/widgets", "dist": {"unpackedSize": "big"}},
			"10.0.0": {"deprecated": false, "dist": 1}, "3.0.0": "odd",
			"1.0.0": {"deprecated": true, "dist": {"unpackedSize": 12}}}}`), widgets, strings.Clone)
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	fmt.Fprint(&got, l.Description, " ", l.Repository, " ", l.Tags)
	for _, v := range l.Versions {
		fmt.Fprintf(&got, "|%s %s %q %d", v.Number, v.Published.Format("2006 15h"), v.Deprecated, v.Size)
	}
	want := `Widgets https://github.com/acme/widgets map[latest:2.0.0]|1.0.0 2021 00h "deprecated" 12|10.0.0 0001 00h "" 0` +
		`|2.0.0 0001 00h "use 3" 0|3.0.0 0001 00h "" 0`
	if got.String() != want {
		t.Errorf("got  %s\nwant %s", &got, want)
	}
}

func TestRepositoryURL(t *testing.T) {
	const link = "https://example.com/a/b"
	for raw, want := range map[string]string{
		"git+https://u:secret@example.com/a/b.git?token=x#main": link, "git://example.com/a/b": link,
		"git@example.com:a/b.git": link, "git+ssh://git@example.com:22/a/b.git": link,
		"javascript://example.com/%0aalert(1)": "", "": "",
	} {
		if got := repositoryURL([]any{map[string]any{"url": raw}}); got != want {
			t.Errorf("%q gave %q", raw, got)
		}
	}
}

func TestSizeLimits(t *testing.T) {
	w := newWorld(t)
	r := w.run()
	v := w.list(r).Versions[0]
	w.server.Wrap(func(rw http.ResponseWriter, _ *http.Request, _ http.Handler) {
		rw.Header().Set("Content-Length", "2000000000")
	})
	w.fetchFails("512 MiB")
	if _, err := r.Fetch(t.Context(), v); !errors.As(err, new(*tarball.UnreadableError)) {
		t.Errorf("got %v", err)
	}
	if testing.Short() {
		return
	}
	var piece strings.Builder
	zipped := gzip.NewWriter(&piece)
	fmt.Fprint(zipped, strings.Repeat(" ", 1<<20))
	w.must(zipped.Close())
	w.server.Wrap(func(rw http.ResponseWriter, _ *http.Request, _ http.Handler) {
		rw.Header().Set("Content-Encoding", "gzip")
		fmt.Fprint(rw, strings.Repeat(piece.String(), 600))
	})
	w.fetchFails("512 MiB")
}

func TestDownloadsAreSharedAndBounded(t *testing.T) {
	w := newWorld(t)
	for i := range 20 {
		w.server.Publish(widgets, fmt.Sprint("1.0.", i), nil)
	}
	r := w.run()
	l := w.list(r)
	var active atomic.Int32
	w.server.Wrap(func(rw http.ResponseWriter, req *http.Request, next http.Handler) {
		if active.Add(1) > maxDownloads {
			t.Error("too many downloads at once")
		}
		time.Sleep(5 * time.Millisecond)
		active.Add(-1)
		next.ServeHTTP(rw, req)
	})
	var group sync.WaitGroup
	for i := range 60 {
		group.Go(func() {
			if _, err := r.Fetch(t.Context(), l.Versions[i%20]); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if w.server.Downloads() != 20 {
		t.Errorf("%d downloads", w.server.Downloads())
	}
}

func TestOfflineNeedsNoNpm(t *testing.T) {
	w := newWorld(t)
	w.options.Registry = ""
	w.fakeNpm("echo " + w.server.URL)
	w.fetches()
	id := w.run().ID(widgets)

	t.Setenv("PATH", "")
	w.options.Offline = true
	w.fetches()
	if w.run().ID(widgets) != id {
		t.Error("the results of the last run would not be found")
	}
}

func TestErrorPageIsNotKeptAsATarballWithoutADigest(t *testing.T) {
	w := newWorld(t)
	w.server.EditVersion(widgets, "1.0.0", func(_, dist map[string]any) { delete(dist, "integrity") })
	undo := w.server.Wrap(func(rw http.ResponseWriter, req *http.Request, next http.Handler) {
		if strings.HasSuffix(req.URL.Path, ".tgz") {
			fmt.Fprint(rw, "<html>Back soon</html>")
		} else {
			next.ServeHTTP(rw, req)
		}
	})
	w.fetchFails("did not answer with a tarball")
	undo()
	_, err := tarball.Options{}.ReadFile(t.Context(), w.fetches())
	w.must(err)
}
