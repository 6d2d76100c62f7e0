package plain

import (
	"os"
	"path/filepath"
	"testing"
)

func TestLine(t *testing.T) {
	for in, want := range map[string]string{
		`as "it" is \ here`:     `as "it" is \ here`,
		"naïve → 日本":            "naïve → 日本",
		"a\r\n\t  b\u2028c":     "a b c",
		"\x1b[2Jgone\a":         `\x1b[2Jgone\a`,
		"\u009b31m\x7f":         `\u009b31m\x7f`,
		"left\u202ethgir":       `left\u202ethgir`,
		"raw \x9b, real \ufffd": "raw \\x9b, real \ufffd",
	} {
		if got := Line(in); got != want || Line(got) != got {
			t.Errorf("Line(%q) = %q, then %q; want %q", in, got, Line(got), want)
		}
	}
}

func TestReadFile(t *testing.T) {
	for _, saved := range []string{"é\n", "\xef\xbb\xbfé\n", "\xff\xfe\xe9\x00\n\x00", "\xfe\xff\x00\xe9\x00\n"} {
		name := filepath.Join(t.TempDir(), "file")
		if err := os.WriteFile(name, []byte(saved), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, err := ReadFile(name); err != nil || string(got) != "é\n" {
			t.Errorf("%q read as %q, %v", saved, got, err)
		}
	}
}
