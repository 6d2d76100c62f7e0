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
			if sum, _, _ := strings.Cut(field, "?"); strings.HasPrefix(sum, a.prefix) {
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

// newDigester uses the algorithm of the digest like, or else the strongest.
func newDigester(like string) digester {
	a := algorithms[0]
	if i := slices.IndexFunc(algorithms, func(a algorithm) bool { return strings.HasPrefix(like, a.prefix) }); i >= 0 {
		a = algorithms[i]
	}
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
	defer context.AfterFunc(ctx, func() { f.Close() })()
	_, err = io.Copy(d, f)
	return err
}

func fileMatches(ctx context.Context, name, digests string) bool {
	d := newDigester(digests)
	return d.readFile(ctx, name) == nil && d.matches(digests)
}

// copyAtMost copies in large pieces, and stops once it is past the limit.
func copyAtMost(w io.Writer, r io.Reader, limit int64) (over bool, err error) {
	// The wrapper hides a file's ReadFrom, which would bring its own small buffer.
	n, err := io.CopyBuffer(struct{ io.Writer }{w}, io.LimitReader(r, limit+1), make([]byte, 256<<10))
	return n > limit, err
}
