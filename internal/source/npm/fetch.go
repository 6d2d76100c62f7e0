package npm

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"

	"sdklog/internal/history/cache"
	"sdklog/internal/source"
	"sdklog/internal/source/tarball"
)

const gzipMagic = "\x1f\x8b"

var (
	errNoTarball       = errors.New("the registry did not answer with a tarball; try again later, or exclude this version in site.toml")
	errTarballTooLarge = &tarball.UnreadableError{Cause: "the tarball is over the limit of 1 GiB"}
	errWrongDigest     = errors.New("the tarball does not match the digest that the registry lists for it; " +
		"tell the registry's operator, or exclude this version in site.toml")
)

// Tree implements [source.Source].
func (r *Registry) Tree(ctx context.Context, v source.Version, o tarball.Options) (*tarball.Tree, error) {
	return fetchTree(ctx, r, v, o)
}

// Has implements [source.Source].
func (r *Registry) Has(v source.Version) bool {
	_, err := os.Stat(r.cache.TarballPath(v.Key()))
	return err == nil
}

// Fetch implements [source.Source]. A tarball over the size limit gives a [tarball.UnreadableError].
func (r *Registry) Fetch(ctx context.Context, v source.Version) (string, error) {
	return r.fetched.do(ctx, v, func() (string, error) {
		if !r.isIntactInCache(ctx, v) {
			if err := r.download(ctx, v); err != nil {
				return "", err
			}
		}
		return r.cache.TarballPath(v.Key()), nil
	})
}

func (r *Registry) isIntactInCache(ctx context.Context, v source.Version) bool {
	key := v.Key()
	digest := v.Digest
	if strings.HasPrefix(digest, unverified) {
		noted, _ := r.cache.Get(cache.Tarballs, key)
		digest = string(noted)
	}
	return fileMatches(ctx, r.cache.TarballPath(key), digest)
}

func (r *Registry) download(ctx context.Context, v source.Version) error {
	if r.options.Offline || v.Location == "" {
		return fmt.Errorf("the tarball is %w; run once without --offline", source.ErrNotCached)
	}
	registry, err := r.registryOf(v.Package)
	if err != nil {
		return err
	}
	if v.Location == askAgain {
		v.Location, err = r.currentURL(ctx, registry, v)
		if err != nil {
			return err
		}
	}
	address, err := r.tarballURL(registry, v.Location)
	if err != nil {
		return err
	}
	// Some servers label a .tgz as gzip-encoded. Naming an encoding stops net/http from unzipping it.
	header := http.Header{"Accept-Encoding": {"identity"}}
	receive := func(resp *http.Response) error {
		switch {
		case resp.StatusCode >= 400:
			return fmt.Errorf("%w (HTTP %d)", source.ErrGone, resp.StatusCode)
		case resp.ContentLength > tarball.MaxUnpacked:
			return errTarballTooLarge
		}
		return r.cache.PutTarball(v.Key(), func(w io.Writer) error { return r.receiveTarball(w, resp.Body, v) })
	}
	return r.get(ctx, request{registry, address, header, receive})
}

func (r *Registry) receiveTarball(w io.Writer, body io.Reader, v source.Version) error {
	d := newDigester(v.Digest)
	peeked := bufio.NewReader(body)
	start, err := peeked.Peek(len(gzipMagic))
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	isGzip := string(start) == gzipMagic
	over, err := copyAtMost(io.MultiWriter(w, d), peeked, tarball.MaxUnpacked)
	switch {
	case err != nil:
		return err
	case over:
		return errTarballTooLarge
	case strings.HasPrefix(v.Digest, unverified) && !isGzip:
		// Were a proxy's error page stored as the tarball, the version would be a gap for ever.
		return &fault{error: errNoTarball, garbled: true}
	case strings.HasPrefix(v.Digest, unverified):
		// Nothing vouches for these bytes, but later damage to them can still be noticed.
		return r.cache.Put(cache.Tarballs, v.Key(), []byte(d.String()))
	case !d.matches(v.Digest):
		return &fault{error: errWrongDigest, garbled: true}
	}
	return nil
}

// currentURL finds the address that the cached listing left out.
func (r *Registry) currentURL(ctx context.Context, registry *url.URL, v source.Version) (string, error) {
	l, err := r.relisted.do(ctx, v.Package, func() (*source.Listing, error) { return r.downloadListing(ctx, registry, v.Package, "") })
	if err != nil {
		return "", err
	}
	for _, current := range l.Versions {
		if current.Number == v.Number {
			return current.Location, nil
		}
	}
	return "", fmt.Errorf("%w (it no longer lists the version)", source.ErrGone)
}
