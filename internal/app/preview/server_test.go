package preview

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"
)

func get(s *Server, host, path string) *httptest.ResponseRecorder {
	req := httptest.NewRequest(http.MethodGet, path, nil)
	answer := httptest.NewRecorder()
	req.Host = host
	s.ServeHTTP(answer, req)
	return answer
}

func TestAnswersOnlyAsLocalhost(t *testing.T) {
	s := &Server{files: fstest.MapFS{"index.html": {}}}
	for host, want := range map[string]int{"localhost:8080": 200, "127.0.0.1:8080": 200, "[::1]:8080": 200, "localhost.example.com": 403} {
		if got := get(s, host, "/").Code; got != want {
			t.Errorf("%s got status %d, want %d", host, got, want)
		}
	}
}

func TestOpenPagesCanTellThatTheyAreStale(t *testing.T) {
	s := &Server{files: fstest.MapFS{"index.html": {}}}
	page := get(s, "localhost", "/").Body.String()
	current := func() bool {
		return strings.Contains(page, `data-build="`+get(s, "localhost", buildPath).Body.String()+`"`)
	}
	if !current() {
		t.Errorf("a fresh page is stale: %s", page)
	}
	s.Reload()
	if current() {
		t.Error("the page is still current after a rebuild")
	}
}

func TestAFolderGetsItsSlash(t *testing.T) {
	s := &Server{files: fstest.MapFS{"a/b/index.html": {}}}
	if got := get(s, "localhost", "/a/b").Header().Get("Location"); got != "/a/b/" {
		t.Errorf("got %q", got)
	}
}
