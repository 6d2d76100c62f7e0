package npm

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"strings"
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
