package notes

import (
	"net/url"
	"regexp"
	"strings"
)

// A Repository is a package's home on a forge. The zero value is an unknown one, and has no links.
type Repository struct {
	scheme, host, path string // as https, github.com and owner/name
	forge              forge
}

// A forge says where a kind of host keeps things, below a repository's address.
type forge struct{ release, compare, file string }

var (
	github    = forge{"releases/tag/", "compare/{old}...{new}", "blob/HEAD/"}
	gitlab    = forge{"-/tags/", "-/compare/{old}...{new}", "-/blob/HEAD/"}
	bitbucket = forge{"src/", "branches/compare/{new}%0D{old}", "src/HEAD/"}
)

// plainAddress has an owner and a name, and nothing that could climb out of a path or break out of a link.
var plainAddress = regexp.MustCompile(`^https?://[\w.:-]+(/\.?[\w~@%+-][\w~@%+.-]*){2,}/?$`)

// ParseRepository reads a repository's web address, which may lead on to a folder in it. Hosts of
// an unknown kind are taken to be laid out as GitHub is, as GitHub Enterprise, Gitea and Forgejo are.
func ParseRepository(address string) Repository {
	u, err := url.Parse(address)
	if err != nil || !plainAddress.MatchString(address) || strings.HasSuffix(u.Host, "azure.com") {
		return Repository{}
	}
	r := Repository{scheme: u.Scheme, host: strings.TrimPrefix(strings.ToLower(u.Host), "www."), forge: github}
	segments := strings.Split(strings.Trim(u.EscapedPath(), "/"), "/")
	r.path = segments[0] + "/" + segments[1]
	switch {
	case strings.Contains(r.host, "gitlab"): // it nests groups to any depth
		r.forge = gitlab
		r.path, _, _ = strings.Cut(strings.Join(segments, "/"), "/-/")
	case r.host == "bitbucket.org":
		r.forge = bitbucket
	}
	return r
}

func (r Repository) address(below string) string {
	if r.host == "" {
		return ""
	}
	return r.scheme + "://" + r.host + "/" + r.path + "/" + below
}

func escapeTag(tag string) string { return strings.ReplaceAll(url.PathEscape(tag), "%2F", "/") }

// Release returns the address of a tag's release.
func (r Repository) Release(tag string) string { return r.address(r.forge.release + escapeTag(tag)) }

// Comparison returns the address of the commits between two tags.
func (r Repository) Comparison(oldTag, newTag string) string {
	return r.address(strings.NewReplacer("{old}", escapeTag(oldTag), "{new}", escapeTag(newTag)).Replace(r.forge.compare))
}

// Files returns the address below which the repository's files are shown.
func (r Repository) Files() string { return r.address(r.forge.file) }
