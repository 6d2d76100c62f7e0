package npm

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"slices"

	"sdklog/internal/history/cache"
	"sdklog/internal/source"
)

const (
	maxListing = 512 << 20
	// usualListing is the most that is read straight into memory. A larger one goes through a file.
	usualListing = 64 << 20
)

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
	saved := r.savedListing(name)
	if r.options.Offline {
		if saved.Listing == nil {
			return nil, fmt.Errorf("the list of versions is %w; run once without --offline", source.ErrNotCached)
		}
		return saved.Listing, nil
	}
	registry, err := r.registryOf(name)
	if err != nil {
		return nil, err
	}
	if err := r.rememberNpmAnswer(name); err != nil {
		return nil, err
	}
	fresh, err := r.downloadListing(ctx, registry, name, saved.ETag)
	if fresh != nil || err != nil {
		return fresh, err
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

func (r *Registry) savedListing(name string) (saved savedListing) {
	data, _ := r.cache.Get(cache.Listings, r.listingKey(name))
	if err := json.Unmarshal(data, &saved); err != nil {
		return savedListing{}
	}
	return saved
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
	receive := func(resp *http.Response) (err error) {
		switch {
		case resp.StatusCode == http.StatusNotModified && etag != "":
			return nil
		case resp.StatusCode >= 400:
			return fmt.Errorf("%w at %s; check the spelling and, if it is private, the credentials in .npmrc", source.ErrNoPackage, registry.Host)
		}
		saved.ETag = scrub(resp.Header.Get("ETag"))
		saved.Listing, err = r.receiveListing(resp, name, scrub)
		return err
	}
	err := r.get(ctx, request{registry, listingURL(registry, name), header, receive})
	switch {
	case err != nil || saved.Listing == nil:
		return nil, err
	case len(saved.Listing.Versions) == 0:
		return nil, fmt.Errorf("%w at %s: it has no versions, and was probably unpublished", source.ErrNoPackage, registry.Host)
	}
	saved.UsualURLs = !slices.ContainsFunc(saved.Listing.Versions, func(v source.Version) bool { return v.Location != usualURL(registry, v) })
	data, err := json.Marshal(saved)
	if err == nil {
		err = cache.Optional(r.cache.Put(cache.Listings, r.listingKey(name), data))
	}
	if err != nil {
		return nil, err
	}
	return saved.Listing, nil
}

// receiveListing reads the whole body before it parses any, so that one over the limit is refused quickly.
// One of a usual size stays off the disk, because `gen prune` has to work when the disk is full.
func (r *Registry) receiveListing(resp *http.Response, name string, scrub func(string) string) (l *source.Listing, err error) {
	if resp.ContentLength > maxListing {
		return nil, errListingTooLarge
	}
	parse := func(body io.Reader) (err error) {
		l, err = readPackument(body, name, scrub)
		if err != nil {
			return &fault{garbled: true, error: fmt.Errorf("%s did not answer with a package's listing in JSON; check the registry's address", resp.Request.URL.Host)}
		}
		return nil
	}
	head, err := io.ReadAll(io.LimitReader(resp.Body, usualListing))
	if err != nil {
		return nil, err
	}
	if len(head) < usualListing {
		err = parse(bytes.NewReader(head))
		return l, err
	}
	err = r.cache.Scratch(func(f *os.File) error {
		over, err := copyAtMost(f, io.MultiReader(bytes.NewReader(head), resp.Body), maxListing)
		if err != nil {
			return err
		}
		if over {
			return errListingTooLarge
		}
		return parse(io.NewSectionReader(f, 0, maxListing))
	})
	return l, err
}
