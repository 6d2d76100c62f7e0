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
	text := out.Bytes()
	var shown []byte
	copied := 0
	at := nextUnusual(text, 0)
	for at < len(text) {
		r, size := utf8.DecodeRune(text[at:])
		if isControl(r) || r == utf8.RuneError && size == 1 {
			shown = append(shown, text[copied:at]...)
			shown = fmt.Appendf(shown, `\u%04x`, r)
			copied = at + size
		}
		at = nextUnusual(text, at+size)
	}
	if shown != nil {
		shown = append(shown, text[copied:]...)
		out.Reset()
		out.Write(shown)
	}
}

func isControl(r rune) bool {
	drivesTerminal := r < ' ' && r != '\t' && r != '\r' || 0x7f <= r && r <= 0x9f
	setsDirection := 0x202a <= r && r <= 0x202e || 0x2066 <= r && r <= 0x2069
	return drivesTerminal || setsDirection
}

// nextUnusual skips printable ASCII and line feeds.
func nextUnusual(text []byte, from int) int {
	for i, c := range text[from:] {
		if (c < ' ' || c > '~') && c != '\n' {
			return from + i
		}
	}
	return len(text)
}
