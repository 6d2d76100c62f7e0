package python_test

import (
	"testing"

	"sdklog/internal/testkit/usestest"
)

func TestUses(t *testing.T) { usestest.Fixtures(t) }

func TestSaysWhatCannotBeRead(t *testing.T) {
	usestest.Refuses(t, "__main__.py", map[string]string{
		"\n'''never\n":    "line 2: a string never ends",
		"a = 'one\nline'": "line 1: a string never ends",
		"if a:\n  f(\n":   "line 2: ( is never closed",
	})
}

func FuzzPython(f *testing.F) { usestest.Fuzz(f, "__main__.py") }
