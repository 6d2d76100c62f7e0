package npm

import (
	"cmp"
	"encoding/base64"
	"errors"
	"net/url"
	"strings"

	"sdklog/internal/source"
)

// credentials are what one request may carry.
type credentials struct {
	authorization     string // the header's value
	certFile, keyFile string
}

// credentialsFor chooses by the address of the request itself, so each hop of a redirect is judged
// afresh. The registry's own credentials also cover other paths on its host and port.
func (s settings) credentialsFor(u, registry *url.URL) credentials {
	if registry.Scheme == "https" && u.Scheme != "https" {
		return credentials{}
	}
	c := s.credentialsAt(u)
	if hostOf(u) != hostOf(registry) {
		return c
	}
	if c == (credentials{}) {
		c = s.credentialsAt(registry)
	}
	if c.authorization == "" && registry.User != nil {
		c.authorization = "Basic " + encodeUser(registry.User)
	}
	return c
}

// credentialsAt finds the longest //host/path prefix of u that has any.
func (s settings) credentialsAt(u *url.URL) credentials {
	prefix := "//" + hostOf(u) + u.EscapedPath()
	for len(prefix) > 1 {
		if c := s.credentialsUnder(prefix); c != (credentials{}) {
			return c
		}
		prefix = prefix[:strings.LastIndex(prefix, "/")]
	}
	return credentials{}
}

// credentialsUnder reads the keys that start with exactly this prefix, as in //host/path/:_authToken.
func (s settings) credentialsUnder(prefix string) (c credentials) {
	get := func(key string) string { return cmp.Or(s[prefix+"/:"+key], s[prefix+":"+key]) }
	switch {
	case get("_authToken") != "":
		c.authorization = "Bearer " + strings.TrimSpace(get("_authToken"))
	case get("_auth") != "":
		c.authorization = "Basic " + strings.TrimSpace(get("_auth"))
	case get("username") != "" && get("_password") != "":
		c.authorization = "Basic " + encodeUser(url.UserPassword(get("username"), decodeBase64(get("_password"))))
	}
	if get("certfile") != "" && get("keyfile") != "" {
		c.certFile = expandHome(get("certfile"))
		c.keyFile = expandHome(get("keyfile"))
	}
	return c
}

func encodeUser(user *url.Userinfo) string {
	password, _ := user.Password()
	return base64.StdEncoding.EncodeToString([]byte(user.Username() + ":" + password))
}

func decodeBase64(text string) string {
	decoded, _ := base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "="))
	return string(decoded)
}

// Authenticates reports whether requests for the package would carry credentials. A variable that
// is empty or unset is none.
func (r *Registry) Authenticates(name string) (bool, error) {
	registry, err := r.registryOf(name)
	if err != nil {
		return false, err
	}
	// A key in .npmrc may be for less than the whole registry, such as one scope or its tarballs.
	for _, address := range []string{listingURL(registry, name), usualURL(registry, source.Version{Package: name})} {
		u, err := url.Parse(address)
		if err != nil {
			return false, errors.New("the registry's address is not a URL")
		}
		c := r.settings.credentialsFor(u, registry)
		hasUnsetVariable := variablePattern.MatchString(c.authorization)
		if c.certFile != "" || c.authorization != "" && !hasUnsetVariable {
			return true, nil
		}
	}
	return false, nil
}
