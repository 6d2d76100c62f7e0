package npm

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"sdklog/internal/history/cache"
	"sdklog/internal/source"
)

// ValidRegistry says why raw cannot be a registry's address, without repeating it.
func ValidRegistry(raw string) error {
	_, err := parseRegistry(raw)
	return err
}

func parseRegistry(raw string) (*url.URL, error) {
	if m := variablePattern.FindStringSubmatch(raw); m != nil {
		return nil, fmt.Errorf("the registry's address holds %s, which works only in .npmrc and when that variable is set", m[2])
	}
	u, err := url.Parse(strings.TrimRight(strings.TrimSpace(raw), "/"))
	if err != nil || !isWeb(u) || u.RawQuery != "" || u.Fragment != "" {
		return nil, errors.New("the registry's address must be an http:// or https:// URL without a query")
	}
	return u, nil
}

// configured returns the address that a flag or a file gives for the package, or "".
func (r *Registry) configured(name string) string {
	scope, _, _ := strings.Cut(name, "/")
	return cmp.Or(r.settings[scope+":registry"], r.options.Registry, r.settings["registry"])
}

// registryOf returns the registry that serves the package. The URL may hold credentials.
func (r *Registry) registryOf(name string) (*url.URL, error) {
	raw := r.configured(name)
	if raw == "" {
		raw = r.npmRegistry()
	}
	if raw == "" {
		return nil, errors.New("no registry is configured, and npm is not there to name one; pass --registry URL, or set registry in site.toml or .npmrc")
	}
	return parseRegistry(raw)
}

// defaultRegistry returns what npm names where no setting that was read does. Starting npm takes longer
// than a whole cached check, so the answer is kept for as long as npm is the same file. A version
// manager's shim is asked every time: what stands behind it may have settings of its own.
func defaultRegistry(c *cache.Cache, dir string) string {
	script := filepath.Join(installedIn("npm"), "npm-cli.js")
	file, err := os.Stat(script)
	if err != nil || !filepath.IsAbs(script) {
		return askNpm(dir, nil)
	}
	key := cache.KeyOf("default registry", script, file.ModTime().UTC().String())
	if answer, ok := c.Get(cache.Listings, key); ok {
		return string(answer)
	}
	answer := askNpm(dir, nil)
	if u, err := parseRegistry(answer); err == nil && u.User == nil {
		_ = c.Put(cache.Listings, key, []byte(answer)) // without it, npm is only asked again
	}
	return answer
}

// askNpm returns the registry that npm names, or "". A nil env is the process's own.
func askNpm(dir string, env []string, flags ...string) string {
	ctx, cancel := context.WithTimeout(context.Background(), 20*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, "npm", append([]string{"config", "get", "registry", "--no-workspaces", "--no-update-notifier"}, flags...)...)
	cmd.Dir = dir
	cmd.Env = env
	cmd.WaitDelay = time.Second
	out, err := cmd.Output()
	if answer := strings.TrimSpace(string(out)); err == nil && answer != "undefined" {
		return answer
	}
	return ""
}

// askPublicHost learns the public registry's host: it is what npm names when given no configuration.
func askPublicHost() string {
	absent := filepath.Join(os.TempDir(), rand.Text())
	env := slices.DeleteFunc(os.Environ(), isSetting)
	u, err := parseRegistry(askNpm("", env, "--global", "--userconfig="+absent+"-user", "--globalconfig="+absent+"-global"))
	if err != nil {
		return ""
	}
	return u.Host
}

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
	rest := u.RequestURI()
	move := false
	switch rule := cmp.Or(r.settings["replace-registry-host"], "npmjs"); {
	case rule == "never":
	case rule == "always":
		move = true
	case rule == "npmjs":
		move = u.Host != registry.Host && u.Host == r.publicHost()
	case strings.Contains(rule, "://"):
		rest, move = strings.CutPrefix(listed, strings.TrimRight(rule, "/")+"/")
		rest = "/" + rest
	default:
		move = rule == u.Hostname() || rule == u.Host
	}
	if !move {
		return listed, nil
	}
	if strings.HasPrefix(rest, registry.EscapedPath()+"/") {
		rest = rest[len(registry.EscapedPath()):]
	}
	return below(registry, rest), nil
}
