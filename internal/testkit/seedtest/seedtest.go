// Package seedtest makes property tests repeatable.
package seedtest

import (
	"flag"
	"testing"
)

// Main runs a package's tests with a fixed seed, so that a run fails only for a change. To search
// further, pass -rapid.seed=0 -rapid.checks=10000.
func Main(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}
