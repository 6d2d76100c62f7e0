package npm

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"net/url"
	"regexp"
	"strings"
	"time"

	"sdklog/internal/source"
)

// noAddress is the location of a version listed without a tarball, which makes it [source.ErrGone].
const noAddress = "about:blank"

// A manifest is the little we need of a package.json, or of one version in a packument.
type manifest struct {
	Name        string `json:"name"`
	Version     string `json:"version"`
	Description string `json:"description"`
	Repository  any    `json:"repository"`
	Deprecated  any    `json:"deprecated"`
	Dist        struct {
		Tarball      string  `json:"tarball"`
		Integrity    string  `json:"integrity"`
		Shasum       string  `json:"shasum"`
		UnpackedSize float64 `json:"unpackedSize"`
	} `json:"dist"`
}

// lenient forgives a value of the wrong type, which encoding/json skips before it carries on.
func lenient(err error) error {
	if _, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil
	}
	return err
}

// readPackument reduces a registry's document to a listing, holding one version of it at a time.
// Every string that is kept passes through scrub.
func readPackument(r io.Reader, name string, scrub func(string) string) (*source.Listing, error) {
	var top manifest
	var tags, times map[string]string
	manifests := map[string]manifest{}
	fields := map[string]any{"description": &top.Description, "repository": &top.Repository, "dist-tags": &tags, "time": &times}
	d := json.NewDecoder(r)
	err := eachMember(d, func(key string) error {
		if field, wanted := fields[key]; wanted {
			return lenient(d.Decode(field))
		}
		if key != "versions" {
			return lenient(d.Decode(&struct{}{})) // skips the value
		}
		return eachMember(d, func(number string) error {
			var m manifest
			err := lenient(d.Decode(&m))
			manifests[number] = m
			return err
		})
	})
	if err != nil {
		return nil, err
	}

	latest := manifests[tags["latest"]]
	l := &source.Listing{
		Name:        name,
		Description: scrub(cmp.Or(top.Description, latest.Description)),
		Repository:  scrub(cmp.Or(repositoryURL(top.Repository), repositoryURL(latest.Repository))),
		Tags:        map[string]string{},
	}
	for tag, number := range tags {
		if number != "" {
			l.Tags[scrub(tag)] = scrub(number)
		}
	}
	for number, m := range manifests {
		v := source.Version{Package: name, Number: scrub(number), Size: int64(min(max(m.Dist.UnpackedSize, 0), 1<<40)), Location: cmp.Or(m.Dist.Tarball, noAddress)}
		v.Digest = scrub(digestOf(v, m.Dist.Integrity, m.Dist.Shasum))
		// A year outside these bounds could not be encoded again.
		if t, err := time.Parse(time.RFC3339, times[number]); err == nil && t.Year() > 0 && t.Year() < 9999 {
			v.Published = t.UTC()
		}
		if message, ok := m.Deprecated.(string); ok {
			v.Deprecated = scrub(message)
		} else if m.Deprecated == true {
			v.Deprecated = source.NoReason
		}
		l.Versions = append(l.Versions, v)
	}
	sortVersions(l)
	return l, nil
}

// eachMember calls read with d before the value of each member of an object. Null and the empty
// array, which some serialisers write for an empty object, have no members.
func eachMember(d *json.Decoder, read func(key string) error) error {
	open, err := d.Token()
	if err != nil || open == nil {
		return err
	}
	emptyArray := open == json.Delim('[') && !d.More()
	if open != json.Delim('{') && !emptyArray {
		return errors.New("not an object")
	}
	for d.More() {
		token, err := d.Token()
		if err != nil {
			return err
		}
		key, _ := token.(string)
		if err := read(key); err != nil {
			return err
		}
	}
	_, err = d.Token()
	return err
}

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

func isWeb(u *url.URL) bool { return (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != "" }
