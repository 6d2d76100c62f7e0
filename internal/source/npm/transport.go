package npm

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"
)

// A refusal is a request that we will not make as configured, so trying again cannot help.
type refusal struct{ error }

// A hop sends one request of a chain of redirects, with the credentials for its own address.
type hop struct {
	*Registry
	registry *url.URL
}

func (h hop) RoundTrip(req *http.Request) (*http.Response, error) {
	c := h.settings.credentialsFor(req.URL, h.registry)
	transport, err := h.transports.do(context.Background(), [2]string{c.certFile, c.keyFile}, func() (*http.Transport, error) {
		config, err := h.settings.tlsConfig(c)
		return &http.Transport{
			Proxy: h.settings.proxy, TLSClientConfig: config, ForceAttemptHTTP2: true,
			MaxIdleConnsPerHost: maxDownloads, IdleConnTimeout: 30 * time.Second,
			// Without pings, every retry would go down the same dead HTTP/2 connection.
			HTTP2: &http.HTTP2Config{SendPingTimeout: 5 * time.Second, PingTimeout: 8 * time.Second},
		}, err
	})
	if err != nil {
		return nil, refusal{err}
	}
	req = req.Clone(req.Context())
	req.Header.Del("Referer") // it would show the previous address, signature and all, to the next host
	if c.authorization != "" {
		req.Header.Set("Authorization", c.authorization)
	}
	return transport.RoundTrip(req)
}

func limitRedirects(_ *http.Request, via []*http.Request) error {
	if len(via) > 20 {
		return refusal{errors.New("more than 20 redirects; check the registry's address")}
	}
	return nil
}

func (s settings) tlsConfig(c credentials) (*tls.Config, error) {
	config := &tls.Config{InsecureSkipVerify: s["strict-ssl"] == "false"}
	// As in npm, a file of certificates that is missing is ignored.
	fromFile, _ := os.ReadFile(expandHome(s["cafile"]))
	if roots := cmp.Or(string(fromFile), s["ca"]); roots != "" {
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM([]byte(roots)) {
			return nil, errors.New("cafile or ca in npm's configuration holds no PEM certificate")
		}
	} else if extra, err := os.ReadFile(os.Getenv("NODE_EXTRA_CA_CERTS")); err == nil {
		config.RootCAs, err = x509.SystemCertPool()
		if err != nil {
			config.RootCAs = x509.NewCertPool()
		}
		config.RootCAs.AppendCertsFromPEM(extra)
	}
	if c.certFile != "" {
		pair, err := tls.LoadX509KeyPair(c.certFile, c.keyFile)
		if err != nil {
			return nil, fmt.Errorf("certfile and keyfile in npm's configuration: %w", err)
		}
		config.Certificates = []tls.Certificate{pair}
	}
	return config, nil
}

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
