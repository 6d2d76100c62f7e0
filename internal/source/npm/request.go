package npm

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"time"
)

// A request is one GET, from its address to the last byte of its body.
type request struct {
	registry *url.URL
	address  string
	header   http.Header
	// receive handles the statuses 200, 304, 404 and 410. It runs again after a [fault].
	receive func(*http.Response) error
}

// attempt makes the request once. Its errors name hosts but never a path or what a server said,
// since either may hold a token.
func (r *Registry) attempt(ctx context.Context, q request) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stall := r.options.Timing.Stall
	watchdog := time.AfterFunc(stall, func() { cancel(fmt.Errorf("nothing arrived for %v", stall)) })
	defer watchdog.Stop()

	req, err := http.NewRequestWithContext(ctx, http.MethodGet, q.address, nil)
	if err != nil {
		return errors.New("the address to download from is not a URL")
	}
	req.Header = q.header.Clone()
	req.Header.Set("User-Agent", "sdklog")
	failed := func(err error) error {
		if ctx.Err() != nil {
			err = context.Cause(ctx)
		}
		return r.networkError(err, req.URL.Host, q.registry)
	}
	client := http.Client{Transport: hop{r, q.registry}, CheckRedirect: limitRedirects}
	resp, err := client.Do(req)
	if err != nil {
		return failed(err)
	}
	defer resp.Body.Close()

	switch resp.StatusCode {
	case http.StatusOK, http.StatusNotModified, http.StatusNotFound, http.StatusGone:
		resp.Body = watchedBody{resp.Body, func() { watchdog.Reset(stall) }, failed}
		return q.receive(resp)
	}
	return r.statusError(resp, q.registry)
}

// A watchedBody reports signs of life, and marks its errors as the network's and not the disk's.
type watchedBody struct {
	io.ReadCloser
	alive  func()
	failed func(error) error
}

func (b watchedBody) Read(p []byte) (int, error) {
	b.alive()
	n, err := b.ReadCloser.Read(p)
	if err != nil && err != io.EOF { //nolint:errorlint // only io.EOF itself ends a stream
		err = b.failed(err)
	}
	return n, err
}

// quoted matches what net/http repeats of a malformed response.
var quoted = regexp.MustCompile(`:? ?"(\\.|[^"\\])*"`)

func (r *Registry) networkError(err error, host string, registry *url.URL) error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	cause := r.settings.scrubber(registry)(quoted.ReplaceAllString(err.Error(), ""))
	described := fmt.Errorf("the request to %s failed: %s", host, cause)
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fmt.Errorf("%w; name its certificate authority with cafile in .npmrc", described)
	}
	if _, ok := errors.AsType[refusal](err); ok {
		return described
	}
	return &fault{error: described}
}

func (r *Registry) statusError(resp *http.Response, registry *url.URL) error {
	code := resp.StatusCode
	u := resp.Request.URL
	err := fmt.Errorf("%s answered HTTP %d", u.Host, code)
	if text := http.StatusText(code); text != "" {
		err = fmt.Errorf("%w %s", err, text)
	}
	const statusThrottled = 420 // not in the standard, but npm retries it too
	switch {
	case code == http.StatusRequestTimeout, code == statusThrottled, code == http.StatusTooManyRequests, code >= 500:
		return &fault{error: err, wait: retryAfter(resp.Header.Get("Retry-After"))}
	case code == http.StatusProxyAuthRequired:
		return fmt.Errorf("%w; check the user and password in the proxy's address", err)
	case code != http.StatusUnauthorized && code != http.StatusForbidden:
		return fmt.Errorf("%w; check the registry's address", err)
	}
	if registry.Scheme == "https" && u.Scheme != "https" {
		return fmt.Errorf("%w, and no credentials are sent to it, since the registry points there over plain http; "+
			"have it list https addresses, or set replace-registry-host=always in .npmrc", err)
	}
	sent := r.settings.credentialsFor(u, registry)
	if m := variablePattern.FindStringSubmatch(sent.authorization); m != nil {
		return fmt.Errorf("%w; set the variable %s, which .npmrc uses for this host's credentials", err, m[3])
	}
	if sent == (credentials{}) {
		return fmt.Errorf("%w, and no credentials apply to it; add //%s/:_authToken=${NPM_TOKEN} to .npmrc", err, hostOf(u))
	}
	return fmt.Errorf("%w; check that the credentials for it in .npmrc are current and may read this package", err)
}

// retryAfter reads seconds or a date. It is not positive if the header is neither.
func retryAfter(header string) time.Duration {
	if seconds, err := strconv.ParseUint(header, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	when, _ := http.ParseTime(header)
	return time.Until(when)
}

// copyAtMost copies in large pieces, and stops once it is past the limit.
func copyAtMost(w io.Writer, r io.Reader, limit int64) (over bool, err error) {
	// The wrapper hides a file's ReadFrom, which would bring its own small buffer.
	n, err := io.CopyBuffer(struct{ io.Writer }{w}, io.LimitReader(r, limit+1), make([]byte, 256<<10))
	return n > limit, err
}
