package typescript_test

import (
	"strings"
	"testing"

	"sdklog/internal/testkit/usestest"
)

func TestUses(t *testing.T) { usestest.Fixtures(t) }

func TestSaysWhatCannotBeRead(t *testing.T) {
	usestest.Refuses(t, "index.tsx", map[string]string{
		"a\n'never":                        "line 2: a string, comment or regular expression never ends",
		"\n`${a}":                          "line 2: a template never ends",
		"f(\n[)":                           "line 2: unexpected )",
		"x = <p>\ntext":                    "line 1: the element <p> is never closed",
		strings.Repeat("!", 100_000) + "a": "line 1: expressions are nested too deeply",
	})
}

func FuzzTypeScript(f *testing.F) { usestest.Fuzz(f, "index.ts") }
func FuzzJSX(f *testing.F)        { usestest.Fuzz(f, "index.tsx") }
