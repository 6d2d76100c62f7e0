package npm

import (
	"net/url"
	"regexp"
	"strings"

	"sdklog/internal/source/tarball"
)

// RepositoryOf returns the web address of the repository that a version's package.json names, or nothing.
func RepositoryOf(tree *tarball.Tree) string { return repositoryURL(manifestOf(tree).Repository) }

var (
	shorthand = regexp.MustCompile(`^(github:|gitlab:|bitbucket:)?([\w.-]+/[\w.-]+)(#.*)?$`)
	forges    = map[string]string{"": "github.com", "github:": "github.com", "gitlab:": "gitlab.com", "bitbucket:": "bitbucket.org"}
	scpLike   = regexp.MustCompile(`^(?:ssh://)?[\w.-]+@([\w.-]+):(\D.*)$`)
)

// repositoryURL makes a link out of any form of package.json's "repository", or returns "".
func repositoryURL(field any) string {
	var raw string
	switch field := field.(type) {
	case map[string]any:
		return repositoryURL(field["url"])
	case []any:
		if len(field) > 0 {
			return repositoryURL(field[0])
		}
	case string:
		raw = strings.TrimPrefix(strings.TrimSpace(field), "git+")
	}
	if m := shorthand.FindStringSubmatch(raw); m != nil {
		raw = "https://" + forges[m[1]] + "/" + m[2]
	}
	u, err := url.Parse(scpLike.ReplaceAllString(raw, "https://$1/$2"))
	if err != nil || u.Hostname() == "" {
		return ""
	}
	link := url.URL{Scheme: u.Scheme, Host: u.Host, Path: strings.TrimSuffix(u.Path, ".git")}
	if u.Scheme == "git" || u.Scheme == "ssh" {
		link.Scheme = "https"
		link.Host = u.Hostname()
	}
	if !isWeb(&link) {
		return ""
	}
	return link.String()
}
