package npm

import (
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"hash"
	"io"
	"os"
	"slices"
	"strings"

	"sdklog/internal/history/cache"
	"sdklog/internal/source"
)

type algorithm struct {
	prefix string
	hash   func() hash.Hash
}

// algorithms are those of Subresource Integrity, strongest first.
var algorithms = []algorithm{{"sha512-", sha512.New}, {"sha384-", sha512.New384}, {"sha256-", sha256.New}, {"sha1-", sha1.New}}

// unverified starts the digest of a version that the registry lists without one.
const unverified = "unverified-"

// digestOf returns the strongest digests on offer, in integrity syntax. A malformed one is kept, so
// that it fails the check and does not switch it off.
func digestOf(v source.Version, integrity, shasum string) string {
	for _, a := range algorithms {
		var found []string
		for field := range strings.FieldsSeq(integrity) {
			sum, _, _ := strings.Cut(field, "?") // options may follow
			if strings.HasPrefix(sum, a.prefix) {
				found = append(found, sum)
			}
		}
		if found != nil {
			return strings.Join(found, " ")
		}
	}
	if shasum != "" {
		sum, _ := hex.DecodeString(shasum)
		return "sha1-" + base64.StdEncoding.EncodeToString(sum)
	}
	address, _, _ := strings.Cut(v.Location, "?") // a signature differs from one listing to the next
	return unverified + string(cache.KeyOf(v.Package, v.Number, address))
}

// A digester hashes what is written to it.
type digester struct {
	hash.Hash
	prefix string
}

// newDigester uses the algorithm of an expected digest, or without one the strongest.
func newDigester(expected string) digester {
	i := slices.IndexFunc(algorithms, func(a algorithm) bool { return strings.HasPrefix(expected, a.prefix) })
	a := algorithms[max(i, 0)]
	return digester{a.hash(), a.prefix}
}

func (d digester) String() string { return d.prefix + base64.StdEncoding.EncodeToString(d.Sum(nil)) }

func (d digester) matches(digests string) bool {
	got := strings.TrimRight(d.String(), "=")
	return slices.ContainsFunc(strings.Fields(digests), func(want string) bool { return strings.TrimRight(want, "=") == got })
}

func (d digester) readFile(ctx context.Context, name string) error {
	f, err := os.Open(name)
	if err != nil {
		return err
	}
	defer f.Close()
	stopWatching := context.AfterFunc(ctx, func() { f.Close() })
	defer stopWatching()
	_, err = io.Copy(d, f)
	return err
}

func fileMatches(ctx context.Context, name, digests string) bool {
	d := newDigester(digests)
	err := d.readFile(ctx, name)
	return err == nil && d.matches(digests)
}
