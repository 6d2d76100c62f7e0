package npm

import (
	"cmp"
	"encoding/base64"
	"errors"
	"net/url"
	"slices"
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
	for prefix := "//" + hostOf(u) + u.EscapedPath(); len(prefix) > 1; prefix = prefix[:strings.LastIndex(prefix, "/")] {
		get := func(key string) string { return cmp.Or(s[prefix+"/:"+key], s[prefix+":"+key]) }
		var c credentials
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
		if c != (credentials{}) {
			return c
		}
	}
	return credentials{}
}

// hostOf spells a host as .npmrc keys do: in lower case, and without the scheme's own port.
func hostOf(u *url.URL) string {
	if u.Scheme == "https" {
		return strings.ToLower(strings.TrimSuffix(u.Host, ":443"))
	}
	return strings.ToLower(strings.TrimSuffix(u.Host, ":80"))
}

func encodeUser(user *url.Userinfo) string {
	password, _ := user.Password()
	return base64.StdEncoding.EncodeToString([]byte(user.Username() + ":" + password))
}

func decodeBase64(text string) string {
	decoded, _ := base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "="))
	return string(decoded)
}

// scrubber blanks the secrets that a request to the registry can carry, in case a server echoes one.
func (s settings) scrubber(registry *url.URL) func(string) string {
	var secrets []string
	for key, value := range s {
		cut := strings.LastIndex(key, ":") + 1
		switch prefix, name := key[:cut], key[cut:]; name {
		case "_authToken":
			secrets = append(secrets, strings.TrimSpace(value))
		case "_auth":
			_, password, _ := strings.Cut(decodeBase64(value), ":")
			secrets = append(secrets, value, password)
		case "_password":
			password := decodeBase64(value)
			secrets = append(secrets, value, password, encodeUser(url.UserPassword(s[prefix+"username"], password)))
		}
	}
	if user := registry.User; user != nil {
		password, _ := user.Password()
		secrets = append(secrets, cmp.Or(password, user.Username()), encodeUser(user))
	}
	// Longest first, since one secret may begin another.
	slices.SortFunc(secrets, func(a, b string) int { return len(b) - len(a) })
	var pairs []string
	for _, secret := range secrets {
		if len(secret) >= 8 { // a shorter one would match ordinary words and version numbers
			pairs = append(pairs, secret, "[redacted]")
		}
	}
	return strings.NewReplacer(pairs...).Replace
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
		if c.certFile != "" || c.authorization != "" && !variablePattern.MatchString(c.authorization) {
			return true, nil
		}
	}
	return false, nil
}
