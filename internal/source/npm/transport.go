package npm

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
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
		return h.settings.newTransport(c)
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

func (s settings) newTransport(c credentials) (*http.Transport, error) {
	config, err := s.tlsConfig(c)
	if err != nil {
		return nil, err
	}
	return &http.Transport{
		Proxy: s.proxy, TLSClientConfig: config, ForceAttemptHTTP2: true,
		MaxIdleConnsPerHost: maxDownloads, IdleConnTimeout: 30 * time.Second,
		// Without pings, every retry would go down the same dead HTTP/2 connection.
		HTTP2: &http.HTTP2Config{SendPingTimeout: 5 * time.Second, PingTimeout: 8 * time.Second},
	}, nil
}

const maxRedirects = 20

func limitRedirects(_ *http.Request, via []*http.Request) error {
	if len(via) > maxRedirects {
		return refusal{fmt.Errorf("more than %d redirects; check the registry's address", maxRedirects)}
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
