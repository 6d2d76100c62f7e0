package golang_test

import (
	"testing"

	"sdklog/internal/testkit/usestest"
)

func TestUses(t *testing.T) { usestest.Fixtures(t) }

func TestSaysWhatCannotBeRead(t *testing.T) {
	usestest.Refuses(t, "main.go", map[string]string{"package main\nfunc (": "line 2: expected"})
}

func FuzzGo(f *testing.F) { usestest.Fuzz(f, "main.go") }
