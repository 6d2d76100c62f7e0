package tarball

import (
	"bytes"
	"encoding/hex"
	"path"
	"strings"

	"github.com/zeebo/xxh3"
)

// sniffSize is how far git looks for a zero byte to call a file binary.
const sniffSize = 8000

// IsBinary applies git's test.
func IsBinary(text string) bool { return strings.IndexByte(text[:min(len(text), sniffSize)], 0) >= 0 }

func isBinary(content []byte) bool {
	return bytes.IndexByte(content[:min(len(content), sniffSize)], 0) >= 0
}

// isOpaque reports whether all that matters of a file is whether it changed. It goes by the name
// too, since text that is saved as UTF-16 looks binary.
func isOpaque(name string, content []byte) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".map":
		// A map of several lines is kept, so that its changed lines can be counted.
		return len(content) > 0 && bytes.IndexByte(content[:len(content)-1], '\n') < 0
	case ".gz", ".tgz", ".zip", ".jar", ".br", ".zst", ".wasm", ".node", ".exe", ".dll", ".so", ".dylib",
		".png", ".jpg", ".jpeg", ".gif", ".webp", ".pdf", ".ttf", ".woff", ".woff2":
		return isBinary(content)
	}
	return false
}

// standIn returns one short line that differs whenever content does, and is binary if that is.
func standIn(content []byte) []byte {
	sum := xxh3.Hash128(content).Bytes()
	line := hex.AppendEncode(nil, sum[:])
	if isBinary(content) {
		return append(line, 0)
	}
	return line
}
