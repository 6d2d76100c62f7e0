package npm

import (
	"encoding/json"
	"errors"
	"strings"

	"sdklog/internal/plain"
	"sdklog/internal/source/tarball"
)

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

// manifestOf reads a version's package.json. It is empty if there is none.
func manifestOf(tree *tarball.Tree) manifest {
	file := tree.File("package.json")
	if file == nil {
		return manifest{}
	}
	return parseManifest([]byte(file.Text))
}

// parseManifest returns nothing for a broken package.json: saying what is wrong is left to the reader.
func parseManifest(data []byte) (m manifest) {
	text, err := plain.Decode(data)
	if err != nil {
		return manifest{}
	}
	if err := lenient(json.Unmarshal(text, &m)); err != nil {
		return manifest{}
	}
	return m
}

// lenient forgives a value of the wrong type, which encoding/json skips before it carries on.
func lenient(err error) error {
	if _, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil
	}
	return err
}

// asPublished drops from the version in a package.json what npm drops: v1.2.3+build is 1.2.3.
func asPublished(version string) string {
	number, _, _ := strings.Cut(strings.TrimPrefix(version, "v"), "+")
	return number
}
