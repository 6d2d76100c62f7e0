package notes

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"sdklog/internal/history/cache"
)

// A standIn answers as GitHub's API does, with two releases to a page.
type standIn struct {
	GitHub
	releases  []release
	downloads int
	tokens    []string
	intercept func(http.ResponseWriter, *http.Request) bool
}

func newStandIn(t *testing.T, releases ...release) *standIn {
	store, err := cache.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	s := &standIn{releases: releases}
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	t.Cleanup(func() { store.Close() })
	s.GitHub = GitHub{Cache: store, Host: "github.com", API: server.URL, Token: "secret-token"}
	return s
}

func (s *standIn) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.tokens = append(s.tokens, r.Header.Get("Authorization"))
	if s.intercept != nil && s.intercept(w, r) {
		return
	}
	if r.URL.Path != "/repos/acme/shop/releases" {
		http.NotFound(w, r)
		return
	}
	number, _ := strconv.Atoi(r.FormValue("page"))
	number = max(number, 1)
	pages := slices.Collect(slices.Chunk(s.releases, 2))
	body, _ := json.Marshal(pages[number-1])
	etag := fmt.Sprintf(`W/"%x"`, sha256.Sum256(body))
	if r.Header.Get("If-None-Match") != etag {
		s.downloads++
		if number < len(pages) {
			w.Header().Set("Link", fmt.Sprintf(`<%[1]s?page=1>; rel="first", <%[1]s?page=%d>; rel="next"`, s.API+r.URL.Path, number+1))
		}
	}
	w.Header().Set("ETag", etag)
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
}

// want checks the notes of 1.0.0 to 4.0.0, and the error.
func (s *standIn) want(t *testing.T, texts, problem string) {
	t.Helper()
	log, err := s.Releases(t.Context(), ParseRepository("https://github.com/acme/shop"), pkg)
	var found []string
	for major := range 4 {
		found = append(found, log.Find(fmt.Sprint(major+1, ".0.0")).Text)
	}
	got := strings.Join(found, "")
	if got != texts || (err == nil) != (problem == "") || err != nil && !strings.Contains(err.Error(), problem) {
		t.Errorf("got %q and %v, want %q and %q", got, err, texts, problem)
	}
}

var history = []release{
	{Tag: "v4.0.0", Body: "draft", Draft: true}, {Tag: "v3.0.0", Body: "C\r\n"}, {Tag: "@acme/shop-ui@2.0.0", Body: "other"},
	{Tag: "v2.0.0", Body: "all packages"}, {Tag: "shop-v2.0.0", Body: "B"}, {Tag: "1.0.0", Body: "A"},
}

func TestReleasesArePagedAndRevalidated(t *testing.T) {
	s := newStandIn(t, slices.Clone(history)...)
	s.want(t, "ABC", "")
	s.want(t, "ABC", "")
	s.releases[5].Body = "a"
	s.want(t, "aBC", "")
	if s.downloads != 4 || len(s.tokens) != 9 || !slices.Equal(slices.Compact(s.tokens), []string{"Bearer secret-token"}) {
		t.Errorf("%d downloads in requests with %q", s.downloads, s.tokens)
	}
}

func TestAFailureKeepsTheNotes(t *testing.T) {
	s := newStandIn(t, history...)
	s.Offline = true
	s.want(t, "", "offline")
	s.Offline = false
	s.want(t, "ABC", "")
	for problem, fail := range map[string]func(http.ResponseWriter){
		"rate limit": func(w http.ResponseWriter) {
			w.Header().Set("X-RateLimit-Remaining", "0")
			w.WriteHeader(http.StatusForbidden)
		},
		"502":        func(w http.ResponseWriter) { w.WriteHeader(http.StatusBadGateway) },
		"not a list": func(w http.ResponseWriter) { fmt.Fprint(w, `[{"tag_name":`) },
	} {
		s.intercept = func(w http.ResponseWriter, r *http.Request) bool {
			if r.FormValue("page") != "2" {
				return false
			}
			fail(w)
			return true
		}
		s.want(t, "ABC", problem)
	}
	s.Offline = true
	s.tokens = nil
	s.want(t, "ABC", "")
	if s.tokens != nil {
		t.Error("an offline run asked the API")
	}
}

func TestNoOtherHostIsAsked(t *testing.T) {
	s := newStandIn(t, history...)
	other := newStandIn(t, history...)
	elsewhere := other.API + "/repos/acme/shop/releases"
	s.intercept = func(w http.ResponseWriter, r *http.Request) bool {
		http.Redirect(w, r, elsewhere, http.StatusMovedPermanently)
		return true
	}
	s.want(t, "", "not on the API's host")
	s.intercept = func(w http.ResponseWriter, _ *http.Request) bool {
		w.Header().Set("Link", "<"+elsewhere+`>; rel="next"`)
		fmt.Fprint(w, "[]")
		return true
	}
	s.want(t, "", "not on the API's host")
	s.Host = "git.acme.invalid"
	s.want(t, "", "names no repository on git.acme.invalid")
	if other.tokens != nil {
		t.Errorf("the other host got %q", other.tokens)
	}
}
