package npm

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"sdklog/internal/history/cache"
	"sdklog/internal/source/tarball"
)

var (
	errTarballTooLarge = &tarball.UnreadableError{Cause: "the tarball is over the limit of 1 GiB"}
	errWrongDigest     = errors.New("the tarball does not match the digest that the registry lists for it; " +
		"tell the registry's operator, or exclude this version in site.toml")
)

// Fetch implements [Source]. A tarball over the size limit gives a [tarball.UnreadableError].
func (r *Registry) Fetch(ctx context.Context, v Version) (string, error) {
	return r.fetched.do(ctx, v, func() (string, error) {
		if !r.cached(ctx, v) {
			if err := r.download(ctx, v); err != nil {
				return "", err
			}
		}
		return r.cache.TarballPath(TarballKey(v)), nil
	})
}

func (r *Registry) cached(ctx context.Context, v Version) bool {
	key, digest := TarballKey(v), v.Digest
	if strings.HasPrefix(digest, unverified) {
		noted, _ := r.cache.Get(cache.Tarballs, key)
		digest = string(noted)
	}
	return fileMatches(ctx, r.cache.TarballPath(key), digest)
}

func (r *Registry) download(ctx context.Context, v Version) error {
	if r.options.Offline || v.location == "" && !v.relist {
		return fmt.Errorf("the tarball is %w; run once without --offline", ErrNotCached)
	}
	registry, err := r.registryOf(v.Package)
	if err != nil {
		return err
	}
	if v.relist {
		if v.location, err = r.currentURL(ctx, registry, v); err != nil {
			return err
		}
	}
	address, err := r.tarballURL(registry, v.location)
	if err != nil {
		return err
	}
	// Some servers label a .tgz as gzip-encoded. Naming an encoding stops net/http from unzipping it.
	header := http.Header{"Accept-Encoding": {"identity"}}
	return r.get(ctx, request{registry, address, header, func(resp *http.Response) error {
		switch {
		case resp.StatusCode >= 400:
			return fmt.Errorf("%w (HTTP %d)", ErrGone, resp.StatusCode)
		case resp.ContentLength > tarball.MaxUnpacked:
			return errTarballTooLarge
		}
		return r.cache.PutTarball(TarballKey(v), func(w io.Writer) error { return r.receiveTarball(w, resp.Body, v) })
	}})
}

func (r *Registry) receiveTarball(w io.Writer, body io.Reader, v Version) error {
	d := newDigester(v.Digest)
	over, err := copyAtMost(io.MultiWriter(w, d), body, tarball.MaxUnpacked)
	switch {
	case err != nil:
		return err
	case over:
		return errTarballTooLarge
	case strings.HasPrefix(v.Digest, unverified):
		// Nothing vouches for these bytes, but later damage to them can still be noticed.
		return r.cache.Put(cache.Tarballs, TarballKey(v), []byte(d.String()))
	case !d.matches(v.Digest):
		return &fault{error: errWrongDigest, garbled: true}
	}
	return nil
}

// currentURL finds the address that the cached listing left out.
func (r *Registry) currentURL(ctx context.Context, registry *url.URL, v Version) (string, error) {
	l, err := r.relisted.do(ctx, v.Package, func() (*Listing, error) { return r.downloadListing(ctx, registry, v.Package, "") })
	if err != nil {
		return "", err
	}
	for _, current := range l.Versions {
		if current.Number == v.Number {
			return current.location, nil
		}
	}
	return "", fmt.Errorf("%w (it no longer lists the version)", ErrGone)
}
