package npm

import (
	"cmp"
	"errors"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
)

// proxy follows npm's order, which differs from net/http's.
func (s settings) proxy(req *http.Request) (*url.URL, error) {
	env := func(name string) string { return cmp.Or(os.Getenv(name), os.Getenv(strings.ToUpper(name))) }
	set := func(key string) string {
		if s[key] == "false" {
			return ""
		}
		return s[key]
	}
	host := strings.ToLower(req.URL.Hostname())
	raw := cmp.Or(set("https-proxy"), set("proxy"))
	if raw == "" && host != "localhost" && !net.ParseIP(host).IsLoopback() {
		raw = env("https_proxy")
		if raw == "" && req.URL.Scheme == "http" {
			raw = env("http_proxy")
		}
	}
	if raw == "" || exempt(host, cmp.Or(s["noproxy"], env("no_proxy"))) {
		return nil, nil
	}
	if !strings.Contains(raw, "://") {
		raw = "http://" + raw
	}
	u, err := url.Parse(raw)
	if err != nil {
		return nil, refusal{errors.New("the proxy's address is not a URL; check https-proxy and proxy in .npmrc, and HTTPS_PROXY")}
	}
	return u, nil
}

func exempt(host, suffixes string) bool {
	for suffix := range strings.FieldsSeq(strings.ReplaceAll(strings.ToLower(suffixes), ",", " ")) {
		if suffix == "*" || strings.HasSuffix("."+host, "."+strings.TrimLeft(suffix, "*.")) {
			return true
		}
	}
	return false
}
