package notes

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"sdklog/internal/history/cache"
)

// Limits on the list of a repository's releases.
const (
	maxPages     = 100
	maxPageBytes = 64 << 20
	pageTimeout  = 30 * time.Second
)

// GitHub reads repositories' releases.
type GitHub struct {
	Cache   *cache.Cache
	Offline bool
	Host    string // of the repositories that the API serves
	API     string // its address
	Token   string // sent to the API's host and no other; may be empty
}

// NewGitHub takes its settings from the variables that GitHub Actions sets.
func NewGitHub(c *cache.Cache, offline bool) GitHub {
	server := cmp.Or(os.Getenv("GITHUB_SERVER_URL"), "https://github.com")
	api := cmp.Or(os.Getenv("GITHUB_API_URL"), "https://api.github.com")
	_, host, _ := strings.Cut(strings.ToLower(strings.TrimSuffix(server, "/")), "://")
	return GitHub{
		Cache:   c,
		Offline: offline,
		Host:    host,
		API:     strings.TrimSuffix(api, "/"),
		Token:   strings.TrimSpace(os.Getenv("GITHUB_TOKEN")),
	}
}

// A page is one answer of the API, as the cache keeps it.
type page struct {
	URL, ETag, Next string
	Releases        []release
}

type release struct {
	Tag   string `json:"tag_name"`
	Body  string `json:"body"`
	Draft bool   `json:"draft,omitempty"`
}

// CacheKey is where the cache keeps a repository's releases. They lie among the results, which are
// kept between runs.
func (r Repository) CacheKey() cache.Key { return cache.KeyOf("github releases", r.host, r.path) }

// Releases returns the notes of a package's releases. With an error it still returns all that it
// had, from the cache and from the pages that did arrive.
func (g GitHub) Releases(ctx context.Context, repo Repository, pkg string) (Log, error) {
	if repo.host != g.Host {
		return nil, fmt.Errorf("its package.json names no repository on %s", g.Host)
	}
	var stored []page
	data, _ := g.Cache.Get(cache.Results, repo.CacheKey())
	_ = json.Unmarshal(data, &stored) // what is missing is fetched
	if g.Offline && stored == nil {
		return nil, errors.New("they are not in the cache, and this run is offline")
	}
	if g.Offline {
		return logOf(stored, pkg), nil
	}

	pages, err := g.fetchAll(ctx, repo, stored)
	if err != nil {
		return logOf(append(pages, stored...), pkg), err
	}
	fresh, err := json.Marshal(pages)
	if err == nil && !slices.Equal(fresh, data) {
		err = g.Cache.Put(cache.Results, repo.CacheKey(), fresh)
	}
	return logOf(pages, pkg), err
}

// fetchAll asks for every page, since the notes of an old release can be edited too. A page that has
// not changed costs no download.
func (g GitHub) fetchAll(ctx context.Context, repo Repository, stored []page) (pages []page, err error) {
	next := g.API + "/repos/" + repo.path + "/releases?per_page=100"
	for next != "" {
		if len(pages) == maxPages {
			return pages, fmt.Errorf("the list is over the limit of %d pages", maxPages)
		}
		known := page{URL: next}
		if i := slices.IndexFunc(stored, func(p page) bool { return p.URL == next }); i >= 0 {
			known = stored[i]
		}
		current, err := g.fetch(ctx, known)
		if err != nil {
			return pages, err
		}
		pages = append(pages, current)
		next = current.Next
	}
	return pages, nil
}

var nextLink = regexp.MustCompile(`<([^>]+)>\s*;\s*rel="next"`)

// fetch returns a page as it is now.
func (g GitHub) fetch(ctx context.Context, known page) (page, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, known.URL, nil)
	if err != nil {
		return page{}, err
	}
	req.Header.Set("Accept", "application/vnd.github+json")
	req.Header.Set("User-Agent", "sdklog")
	if known.ETag != "" {
		req.Header.Set("If-None-Match", known.ETag)
	}
	client := http.Client{Transport: apiOnly{g}, Timeout: pageTimeout}
	resp, err := client.Do(req)
	if err != nil {
		return page{}, err
	}
	defer resp.Body.Close()
	if resp.StatusCode == http.StatusNotModified && known.ETag != "" {
		return known, nil
	}
	if resp.StatusCode != http.StatusOK {
		return page{}, g.explain(resp)
	}

	current := page{URL: known.URL, ETag: resp.Header.Get("ETag")}
	if link := nextLink.FindStringSubmatch(resp.Header.Get("Link")); link != nil {
		current.Next = link[1]
	}
	body := io.LimitReader(resp.Body, maxPageBytes)
	if err := json.NewDecoder(body).Decode(&current.Releases); err != nil {
		return page{}, fmt.Errorf("the answer is not a list of releases: %w", err)
	}
	// A token that may push also sees drafts, which are not public.
	current.Releases = slices.DeleteFunc(current.Releases, func(r release) bool { return r.Draft })
	return current, nil
}

// apiOnly sends requests to the API, with the token, and refuses to follow a redirect or a link elsewhere.
type apiOnly struct{ GitHub }

func (a apiOnly) RoundTrip(req *http.Request) (*http.Response, error) {
	api, err := url.Parse(a.API)
	if err != nil || req.URL.Scheme != api.Scheme || req.URL.Host != api.Host {
		return nil, errors.New("it is not on the API's host")
	}
	if a.Token != "" {
		req = req.Clone(req.Context())
		req.Header.Set("Authorization", "Bearer "+a.Token)
	}
	return http.DefaultTransport.RoundTrip(req)
}

func (g GitHub) explain(resp *http.Response) error {
	limited := resp.StatusCode == http.StatusTooManyRequests || resp.Header.Get("X-RateLimit-Remaining") == "0" || resp.Header.Get("Retry-After") != ""
	advice := ""
	switch {
	case limited && g.Token == "":
		advice = ": its rate limit is reached; set GITHUB_TOKEN for a higher one"
	case limited:
		advice = ": its rate limit is reached"
	case resp.StatusCode == http.StatusUnauthorized:
		advice = "; check GITHUB_TOKEN"
	case resp.StatusCode == http.StatusNotFound:
		advice = ": the repository is gone, or is private and GITHUB_TOKEN may not read it"
	}
	return fmt.Errorf("GitHub answered %d %s%s", resp.StatusCode, http.StatusText(resp.StatusCode), advice)
}

// logOf picks a package's releases by their tags. Where a repository holds several packages,
// name@1.2.3 counts before v1.2.3, and another package's tags do not count.
func logOf(pages []page, pkg string) Log {
	var named, bare Log
	for _, p := range pages {
		for _, r := range p.Releases {
			m, found := findVersion(r.Tag)
			section := Section{Version: m.version, Text: shorten(strings.TrimSpace(tidy(r.Body)), maxSection), Tag: r.Tag}
			switch {
			case found && m.names(pkg):
				named = append(named, section)
			case found && m.isOf(pkg):
				bare = append(bare, section)
			}
		}
	}
	return append(named, bare...)
}
