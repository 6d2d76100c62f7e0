// Package preview serves a built site on loopback, tells open pages when to reload, and watches the
// folders that the site is made from.
package preview

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"os"
	"path"
	"strings"
	"sync/atomic"
	"time"
)

const (
	usualPort  = 8080
	buildPath  = "/.preview/build"
	scriptPath = "/.preview/reload.js"
	// A page polls for a new build. It holds no connection open, as a browser allows only a few.
	script = `{
  const seen = document.currentScript.dataset.build;
  setInterval(async () => {
    if (!document.hidden && (await fetch("` + buildPath + `").then((r) => r.text(), () => seen)) !== seen) location.reload();
  }, 300);
}`
)

// A Server serves one folder.
type Server struct {
	URL string // ends in a slash

	listener net.Listener
	http     *http.Server
	files    fs.FS
	build    atomic.Int64
}

// Listen takes a port on loopback: the given one, or for zero the usual one if it is free.
func Listen(port int, dir string) (*Server, error) {
	listener, err := listen(cmp.Or(port, usualPort))
	if err != nil && port == 0 {
		listener, err = listen(0)
	}
	if err != nil {
		return nil, err
	}
	s := &Server{URL: "http://" + listener.Addr().String() + "/", listener: listener, files: os.DirFS(dir)}
	s.http = &http.Server{Handler: s, ReadHeaderTimeout: 10 * time.Second}
	s.Reload()
	return s, nil
}

func listen(port int) (net.Listener, error) {
	return net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
}

// Start begins to answer requests.
func (s *Server) Start() {
	go func() { _ = s.http.Serve(s.listener) }() // it ends with an error at Close
}

// Close stops the server.
func (s *Server) Close() error {
	_ = s.listener.Close() // already closed if the server ran
	return s.http.Close()
}

// Reload makes open pages load again.
func (s *Server) Reload() { s.build.Store(time.Now().UnixNano()) }

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// A web page could otherwise read a private package's site through a name that points here.
	host := (&url.URL{Host: r.Host}).Hostname()
	if host != "localhost" && net.ParseIP(host) == nil {
		http.Error(w, "The preview answers only as localhost.", http.StatusForbidden)
		return
	}
	w.Header().Set("Cache-Control", "no-store")
	switch r.URL.Path {
	case buildPath:
		fmt.Fprint(w, s.build.Load())
	case scriptPath:
		http.ServeContent(w, r, scriptPath, time.Time{}, strings.NewReader(script))
	default:
		s.serveFile(w, r)
	}
}

func (s *Server) serveFile(w http.ResponseWriter, r *http.Request) {
	build := s.build.Load() // first, or an old page could get a new build's number and never reload
	name := path.Clean("/" + r.URL.Path)[1:]
	if name == "" || strings.HasSuffix(r.URL.Path, "/") {
		name = path.Join(name, "index.html")
	}
	if info, err := fs.Stat(s.files, name); err == nil && info.IsDir() {
		folder := url.URL{Path: "/" + name + "/"} // as hosts do, so that relative links resolve
		http.Redirect(w, r, folder.String(), http.StatusFound)
		return
	}
	data, err := fs.ReadFile(s.files, name)
	if err == nil && path.Ext(name) != ".html" {
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	if err != nil {
		data, _ = fs.ReadFile(s.files, "404.html")
		w.WriteHeader(http.StatusNotFound)
	}
	fmt.Fprintf(w, `%s<script src="%s" data-build="%d"></script>`, data, scriptPath, build)
}
