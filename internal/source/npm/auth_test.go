package npm

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"
	"testing"

	"sdklog/internal/testkit/npmtest"
)

func TestCredentialsFollowTheRequest(t *testing.T) {
	s := settings{
		"//r.test/npm/:_authToken": "main", "//r.test/npm/:_auth": "weaker", "//r.test/npm/team:_auth": "dTpw",
		"//cdn.test/:username": "u", "//cdn.test/:_password": "cQ==", "_authToken": "unscoped",
	}
	registry, _ := parseRegistry("https://r.test/npm/")
	for address, want := range map[string]string{
		"https://r.test/npm/a": "Bearer main", "https://R.test:443/files/a": "Bearer main", "https://r.test/npm/teams": "Bearer main",
		"https://r.test/npm/team/a": "Basic dTpw", "https://cdn.test/a": "Basic dTpx",
		"https://sub.r.test/npm/a": "", "https://r.test:8443/npm/a": "", "http://r.test/npm/a": "", "https://other.test//r.test/npm/": "",
	} {
		u, _ := url.Parse(address)
		if got := s.credentialsFor(u, registry).authorization; got != want {
			t.Errorf("%s gets %q", address, got)
		}
	}
}

func TestRefusalSaysWhatToDo(t *testing.T) {
	w := newWorld(t)
	w.server.RequireToken(token)
	w.fetchFails("no credentials apply")
	w.npmrc("//HOST/:_authToken=${WIDGET_TOKEN}")
	w.fetchFails("set the variable WIDGET_TOKEN")
	t.Setenv("WIDGET_TOKEN", token+"-expired")
	w.fetchFails("are current")
	t.Setenv("WIDGET_TOKEN", token)
	w.fetches()
}

func TestAnotherHostGetsNoCredentials(t *testing.T) {
	for _, way := range []string{"redirect", "tarball URL"} {
		t.Run(way, func(t *testing.T) {
			w := newWorld(t)
			other := npmtest.New(t)
			other.Publish(widgets, "1.0.0", nil)
			other.Wrap(func(rw http.ResponseWriter, req *http.Request, next http.Handler) {
				if req.Header.Get("Authorization")+req.Referer() != "" {
					t.Errorf("it got %v", req.Header)
				}
				next.ServeHTTP(rw, req)
			})
			w.npmrc("//HOST/:_authToken=" + token)
			w.server.RequireToken(token)
			path := npmtest.TarballPath(widgets, "1.0.0")
			if way == "tarball URL" {
				w.server.EditVersion(widgets, "1.0.0", func(_, dist map[string]any) { dist["tarball"] = other.URL + path })
			}
			w.server.Wrap(func(rw http.ResponseWriter, req *http.Request, next http.Handler) {
				if req.URL.Path == path {
					next = http.RedirectHandler(other.URL+path, http.StatusFound)
				}
				next.ServeHTTP(rw, req)
			})
			w.fetches()
			if other.Downloads() != 1 {
				t.Errorf("%d downloads", other.Downloads())
			}
		})
	}
}

func TestTokenReachesNeitherCacheNorErrors(t *testing.T) {
	w := newWorld(t)
	w.options.Registry = strings.Replace(w.server.URL, "//", "//user:"+token+"@", 1)
	w.server.EditVersion(widgets, "1.0.0", func(manifest, dist map[string]any) {
		dist["tarball"] = fmt.Sprint(dist["tarball"], "?signature=only-in-the-url")
		manifest["deprecated"] = token
		manifest["description"] = token
	})
	w.list(w.run())
	w.fetches() // from a confirmed listing, which has no URL
	for _, name := range w.cacheFiles() {
		if data, _ := os.ReadFile(name); strings.Contains(string(data), token) || strings.Contains(string(data), "only-in-the-url") {
			t.Errorf("the cache holds %q", data)
		}
	}
	for response, want := range map[string]string{
		"HTTP/1.1 403 TOKEN\r\n\r\nTOKEN": "403", "HTTP/1.1 200 OK\r\n\r\nTOKEN": "JSON", "TOKEN\r\n\r\n": "malformed",
		"HTTP/1.1 302 Found\r\nLocation: /%zz/TOKEN\r\n\r\n":                  "Location",
		"HTTP/1.1 302 Found\r\nConnection: close\r\nLocation: /TOKEN\r\n\r\n": "redirects",
	} {
		w.server.Wrap(func(rw http.ResponseWriter, _ *http.Request, _ http.Handler) {
			if conn, _, err := rw.(http.Hijacker).Hijack(); err == nil {
				fmt.Fprint(conn, strings.ReplaceAll(response, "TOKEN", token))
				conn.Close()
			}
		})
		w.fetchFails(want)
	}
}

func TestCertificates(t *testing.T) {
	w := newWorld(t)
	target, _ := url.Parse(w.server.URL)
	front := httptest.NewUnstartedServer(httputil.NewSingleHostReverseProxy(target))
	front.TLS = &tls.Config{ClientAuth: tls.RequireAnyClientCert}
	front.StartTLS()
	defer front.Close()
	w.options.Registry = front.URL

	key, err := x509.MarshalPKCS8PrivateKey(front.TLS.Certificates[0].PrivateKey)
	w.must(err)
	certificate := string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: front.Certificate().Raw}))
	w.write(w.home, "cert.pem", certificate)
	w.write(w.home, "key.pem", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
	client := fmt.Sprintf("%[1]s/:certfile=~/cert.pem\n%[1]s/:keyfile=~/key.pem\n", strings.TrimPrefix(front.URL, "https:"))

	w.npmrc(client)
	w.fetchFails("cafile")
	w.npmrc("cafile=~/cert.pem")
	w.fetchFails("the request to")
	for _, trust := range []string{"cafile=~/cert.pem", fmt.Sprintf("ca=%q", certificate), "strict-ssl=false"} {
		w.npmrc(client + trust)
		w.fetches()
	}
}

func TestRequestsGoThroughTheProxy(t *testing.T) {
	w := newWorld(t)
	empty := npmtest.New(t)
	w.options.Registry = empty.URL
	w.npmrc("proxy=http://HOST") // the test registry looks only at the path, so it can play the proxy
	w.fetches()
	w.npmrc("proxy=http://HOST\nnoproxy=example.com, 127.0.0.1")
	w.fetchFails("no such package")
}

func TestProxyFromTheEnvironment(t *testing.T) {
	newWorld(t)
	t.Setenv("HTTP_PROXY", "proxy.test:3128")
	t.Setenv("NO_PROXY", ".inside.test")
	for address, want := range map[string]bool{
		"http://r.test": true, "https://r.test": false, "http://r.inside.test": false, "http://notinside.test": true, "http://127.0.0.1": false,
	} {
		if got, err := (settings{}).proxy(httptest.NewRequest(http.MethodGet, address, nil)); err != nil || (got != nil) != want {
			t.Errorf("%s: %v, %v", address, got, err)
		}
	}
}

func TestSecureRegistryThatListsPlainAddresses(t *testing.T) {
	w := newWorld(t)
	w.server.RequireToken(token)
	target, _ := url.Parse(w.server.URL)
	front := httptest.NewTLSServer(httputil.NewSingleHostReverseProxy(target))
	defer front.Close()
	w.options.Registry = front.URL
	host := strings.TrimPrefix(front.URL, "https://")
	settings := "strict-ssl=false\n//" + host + "/:_authToken=" + token + "\n"

	// The listing names the server behind the front, so the advice must work.
	w.npmrc(settings)
	w.fetchFails("plain http; have it list https addresses, or set replace-registry-host=always")
	w.npmrc(settings + "replace-registry-host=always")
	w.must(os.Remove(w.fetches()))

	w.npmrc(settings)
	w.server.EditVersion(widgets, "1.0.0", func(_, dist map[string]any) {
		dist["tarball"] = "http://" + host + npmtest.TarballPath(widgets, "1.0.0")
	})
	w.fetches()
}

func TestAuthenticates(t *testing.T) {
	w := newWorld(t)
	t.Setenv("EMPTY", "")
	for npmrc, want := range map[string]bool{
		"": false, "//HOST/:_authToken=${UNSET}": false, "//HOST/:_authToken=${EMPTY}": false, "//other.test/:_authToken=x": false,
		"//HOST/:_authToken=x": true, "//HOST/@acme/:_auth=dTpw": true, "@acme:registry=http://u:p@HOST": true,
		"//HOST/:certfile=c\n//HOST/:keyfile=k": true,
	} {
		w.npmrc(npmrc)
		if got, err := w.run().Authenticates(widgets); got != want || err != nil {
			t.Errorf("%q: %t, %v", npmrc, got, err)
		}
	}
}
