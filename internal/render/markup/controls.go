package markup

import (
	"bytes"
	"fmt"
	"unicode/utf8"
)

// ShowControls rewrites finished HTML, XML or JSON so that it can neither drive a terminal nor
// reverse the text around it. Such characters become \u001b and the like, which is an escape in JSON
// and visible elsewhere. So do bytes that are not UTF-8, as \ufffd.
func ShowControls(out *bytes.Buffer) {
	var shown []byte
	text, copied := out.Bytes(), 0
	for at := nextUnusual(text, 0); at < len(text); {
		r, size := utf8.DecodeRune(text[at:])
		if size == 1 && r != '\t' && r != '\r' || 0x80 <= r && r <= 0x9f || 0x202a <= r && r <= 0x202e || 0x2066 <= r && r <= 0x2069 {
			shown, copied = fmt.Appendf(append(shown, text[copied:at]...), `\u%04x`, r), at+size
		}
		at = nextUnusual(text, at+size)
	}
	if shown != nil {
		shown = append(shown, text[copied:]...)
		out.Reset()
		out.Write(shown)
	}
}

// nextUnusual skips printable ASCII and line feeds.
func nextUnusual(text []byte, from int) int {
	for i, c := range text[from:] {
		if c-' ' > '~'-' ' && c != '\n' {
			return from + i
		}
	}
	return len(text)
}
