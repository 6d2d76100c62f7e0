package npm

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"strings"

	"sdklog/internal/source"
)

// below returns the address of an escaped path in the registry, without the registry's credentials.
func below(registry *url.URL, escaped string) string {
	return registry.Scheme + "://" + registry.Host + registry.EscapedPath() + escaped
}

func listingURL(registry *url.URL, name string) string {
	return below(registry, "/"+strings.Replace(name, "/", "%2f", 1))
}

// usualURL is where most registries keep a version's tarball.
func usualURL(registry *url.URL, v source.Version) string {
	return below(registry, "/"+v.Package+"/-/"+path.Base(v.Package)+"-"+v.Number+".tgz")
}

// tarballURL applies replace-registry-host, by which a mirror serves tarballs that its listings
// still place on the registry it copies.
func (r *Registry) tarballURL(registry *url.URL, listed string) (string, error) {
	u, err := url.Parse(listed)
	if err != nil || !isWeb(u) {
		return "", fmt.Errorf("%w (it lists no http or https address for it)", source.ErrGone)
	}
	// A registry behind a proxy that ends TLS often lists its own tarballs as http.
	if registry.Scheme == "https" && u.Scheme == "http" && hostOf(u) == hostOf(registry) {
		return "https://" + registry.Host + u.RequestURI(), nil
	}
	rest, moves := r.pathOnMirror(registry, u, listed)
	if !moves {
		return listed, nil
	}
	if strings.HasPrefix(rest, registry.EscapedPath()+"/") {
		rest = strings.TrimPrefix(rest, registry.EscapedPath())
	}
	return below(registry, rest), nil
}

// pathOnMirror reports whether replace-registry-host moves an address, and returns the part that is kept.
func (r *Registry) pathOnMirror(registry, u *url.URL, listed string) (rest string, moves bool) {
	rule := cmp.Or(r.settings["replace-registry-host"], "npmjs")
	switch rule {
	case "never", "always":
		return u.RequestURI(), rule == "always"
	case "npmjs":
		return u.RequestURI(), u.Host != registry.Host && u.Host == r.publicHost()
	}
	if strings.Contains(rule, "://") {
		rest, moves = strings.CutPrefix(listed, strings.TrimRight(rule, "/")+"/")
		return "/" + rest, moves
	}
	return u.RequestURI(), rule == u.Hostname() || rule == u.Host
}

func isWeb(u *url.URL) bool { return (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != "" }

// hostOf spells a host as .npmrc keys do: in lower case, and without the scheme's own port.
func hostOf(u *url.URL) string {
	if u.Scheme == "https" {
		return strings.ToLower(strings.TrimSuffix(u.Host, ":443"))
	}
	return strings.ToLower(strings.TrimSuffix(u.Host, ":80"))
}
