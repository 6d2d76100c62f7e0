package npm

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"time"

	"sdklog/internal/source"
)

// noAddress is the location of a version listed without a tarball, which makes it [source.ErrGone].
const noAddress = "about:blank"

// readPackument reduces a packument, the registry's document on a package, to a listing. It decodes one
// version at a time. Every string that is kept passes through scrub.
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
		l.Versions = append(l.Versions, m.listed(name, number, times[number], scrub))
	}
	sortVersions(l)
	return l, nil
}

// listed describes the version that a packument has under a number.
func (m manifest) listed(name, number, published string, scrub func(string) string) source.Version {
	const maxSize = 1 << 40 // keeps a sum of absurd sizes from overflowing
	v := source.Version{
		Package:  name,
		Number:   scrub(number),
		Size:     int64(min(max(m.Dist.UnpackedSize, 0), maxSize)),
		Location: cmp.Or(m.Dist.Tarball, noAddress),
	}
	v.Digest = scrub(digestOf(v, m.Dist.Integrity, m.Dist.Shasum))
	// A year outside these bounds could not be encoded again.
	if t, err := time.Parse(time.RFC3339, published); err == nil && t.Year() > 0 && t.Year() < 9999 {
		v.Published = t.UTC()
	}
	if message, ok := m.Deprecated.(string); ok {
		v.Deprecated = scrub(message)
	} else if m.Deprecated == true {
		v.Deprecated = source.NoReason
	}
	return v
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
