// Package savetest gives a text in each of the forms in which people save files.
package savetest

import (
	"bytes"
	"slices"

	"golang.org/x/text/encoding/unicode"
)

// Forms are by name. The one called "clean" changes nothing.
var Forms = map[string]func([]byte) []byte{
	"clean": slices.Clone[[]byte],
	"CRLF":  func(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n")) },
	"BOM":   func(text []byte) []byte { return append([]byte("\uFEFF"), text...) },
	"UTF-16": func(text []byte) []byte {
		encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(text)
		return encoded
	},
}
