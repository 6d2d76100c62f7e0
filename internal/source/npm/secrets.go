package npm

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
)

// scrubber blanks the secrets that a request to the registry can carry, in case a server echoes one.
func (s settings) scrubber(registry *url.URL) func(string) string {
	var secrets []string
	for key, value := range s {
		// A key is like //host/path/:_authToken.
		cut := strings.LastIndex(key, ":") + 1
		prefix := key[:cut]
		switch key[cut:] {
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
