// Package plain handles text at the program's edges: a user's file comes in as UTF-8 however it
// was saved, and a stranger's string goes out unable to drive the terminal.
package plain

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Line returns s as one safe terminal line. Each run of white space becomes one space; control
// characters, direction overrides and bytes that are not UTF-8 become visible escapes.
func Line(s string) string {
	isUnusual := func(r rune) bool { return r < ' ' || r > '~' }
	if !strings.Contains(s, "  ") && !strings.ContainsFunc(s, isUnusual) {
		return s
	}
	var b strings.Builder
	b.Grow(len(s))
	afterSpace := false
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		space := unicode.IsSpace(r)
		switch {
		case space && afterSpace:
		case space:
			b.WriteByte(' ')
		case r == utf8.RuneError && size == 1, unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			b.WriteString(strings.Trim(strconv.QuoteToASCII(s[:size]), `"`))
		default:
			b.WriteString(s[:size])
		}
		s = s[size:]
		afterSpace = space
	}
	return b.String()
}

// Decode returns data as UTF-8 without a byte-order mark. UTF-16 is recognised by its mark alone.
func Decode(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(encoding.BOMOverride(transform.Nop), data)
	return text, err
}

// ReadFile reads a text file through [Decode].
func ReadFile(name string) ([]byte, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	text, err := Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return text, nil
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// LineFeeds returns text with a line feed in place of each CRLF or lone carriage return.
func LineFeeds(text string) string { return lineEnds.Replace(text) }
