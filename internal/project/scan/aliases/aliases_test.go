package aliases_test

import (
	"testing"

	"sdklog/internal/project/scan/aliases"
	"sdklog/internal/testkit/usestest"
)

func TestUses(t *testing.T) { usestest.Fixtures(t) }

// A tsconfig.json that does not parse matters only if it may have aliases.
func TestOnlyAConfigWithAliasesMustParse(t *testing.T) {
	usestest.Refuses(t, "tsconfig.json", map[string]string{`{"compilerOptions": {"paths": {`: "hujson: line 1"})
	if _, err := aliases.ScanTSConfig("tsconfig.json", `{"compilerOptions": {`); err != nil {
		t.Error(err)
	}
}

func FuzzTSConfig(f *testing.F) { usestest.Fuzz(f, "tsconfig.json") }
func FuzzManifest(f *testing.F) { usestest.Fuzz(f, "package.json") }
