package npmtest

import (
	"archive/tar"
	"bytes"
	"crypto/sha512"
	"encoding/base64"
	"maps"
	"slices"

	"github.com/klauspost/compress/gzip"
)

// Pack returns a tarball with the files below package/. Equal files give equal bytes.
// It panics on a name that tar cannot hold.
func Pack(files map[string]string) []byte {
	var out bytes.Buffer
	zipped := gzip.NewWriter(&out)
	archive := tar.NewWriter(zipped)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		must(archive.WriteHeader(&tar.Header{Name: "package/" + name, Mode: 0o644, Size: int64(len(files[name]))}))
		_, err := archive.Write([]byte(files[name]))
		must(err)
	}
	must(archive.Close())
	must(zipped.Close())
	return out.Bytes()
}

// Integrity returns the digest that a registry lists for the tarball.
func Integrity(tgz []byte) string {
	sum := sha512.Sum512(tgz)
	return "sha512-" + base64.StdEncoding.EncodeToString(sum[:])
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}
