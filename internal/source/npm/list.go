package npm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"

	"sdklog/internal/history/cache"
	"sdklog/internal/source"
)

const maxListing = 512 << 20

var errListingTooLarge = errors.New("the registry's listing is over the limit of 512 MiB")

// askAgain is the location of a version from a cached listing, if only a fresh one has its URL.
const askAgain = "about:listing"

// A savedListing is what the cache keeps. It has no tarball URLs, which may be signed or hold a
// token anywhere: they are either the usual ones, or asked for again when one is needed.
type savedListing struct {
	Listing   *source.Listing
	ETag      string
	UsualURLs bool
}

// List implements [source.Source]. The cached listing is used only offline, or when the registry confirms it.
func (r *Registry) List(ctx context.Context, name string) (*source.Listing, error) {
	if err := ValidName(name); err != nil {
		return nil, err
	}
	registry, err := r.registryOf(name)
	if err != nil {
		return nil, err
	}
	var saved savedListing
	if data, ok := r.cache.Get(cache.Listings, r.listingKey(name)); !ok || json.Unmarshal(data, &saved) != nil {
		saved = savedListing{}
	}
	if !r.options.Offline {
		if fresh, err := r.downloadListing(ctx, registry, name, saved.ETag); fresh != nil || err != nil {
			return fresh, err
		}
	}
	if saved.Listing == nil {
		return nil, fmt.Errorf("the list of versions is %w; run once without --offline", source.ErrNotCached)
	}
	for i := range saved.Listing.Versions {
		v := &saved.Listing.Versions[i]
		v.Location = askAgain
		if saved.UsualURLs {
			v.Location = usualURL(registry, *v)
		}
	}
	return saved.Listing, nil
}

// downloadListing saves and returns the listing, or returns nil if etag is still current.
func (r *Registry) downloadListing(ctx context.Context, registry *url.URL, name, etag string) (*source.Listing, error) {
	// The abbreviated form would be smaller, but has no dates.
	header := http.Header{"Accept": {"application/json"}}
	if etag != "" {
		header.Set("If-None-Match", etag)
	}
	scrub := r.settings.scrubber(registry)
	var saved savedListing
	err := r.get(ctx, request{registry, below(registry, "/"+strings.Replace(name, "/", "%2f", 1)), header, func(resp *http.Response) (err error) {
		switch {
		case resp.StatusCode == http.StatusNotModified && etag != "":
			return nil
		case resp.StatusCode >= 400:
			return fmt.Errorf("%w at %s; check the spelling and, if it is private, the credentials in .npmrc", source.ErrNoPackage, registry.Host)
		}
		saved.ETag = scrub(resp.Header.Get("ETag"))
		saved.Listing, err = r.receiveListing(resp, name, scrub)
		return err
	}})
	switch {
	case err != nil || saved.Listing == nil:
		return nil, err
	case len(saved.Listing.Versions) == 0:
		return nil, fmt.Errorf("%w at %s: it has no versions, and was probably unpublished", source.ErrNoPackage, registry.Host)
	}
	saved.UsualURLs = !slices.ContainsFunc(saved.Listing.Versions, func(v source.Version) bool { return v.Location != usualURL(registry, v) })
	data, err := json.Marshal(saved)
	if err == nil {
		err = r.cache.Put(cache.Listings, r.listingKey(name), data)
	}
	if err != nil {
		return nil, err
	}
	return saved.Listing, nil
}

// receiveListing measures the body on disk before it parses any, so that refusing an endless one
// costs neither memory nor the parser's time.
func (r *Registry) receiveListing(resp *http.Response, name string, scrub func(string) string) (l *source.Listing, err error) {
	if resp.ContentLength > maxListing {
		return nil, errListingTooLarge
	}
	err = r.cache.Scratch(func(f *os.File) error {
		if over, err := copyAtMost(f, resp.Body, maxListing); err != nil {
			return err
		} else if over {
			return errListingTooLarge
		}
		if l, err = readPackument(io.NewSectionReader(f, 0, maxListing), name, scrub); err != nil {
			return &fault{garbled: true, error: fmt.Errorf("%s did not answer with a package's listing in JSON; check the registry's address", resp.Request.URL.Host)}
		}
		return nil
	})
	return l, err
}
