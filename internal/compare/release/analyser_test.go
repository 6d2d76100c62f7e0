package release_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"testing"

	"sdklog/internal/compare/release"
	"sdklog/internal/testkit/changetest"
)

// What the fixtures gave when the analyser had this number.
const pinnedAnalyser, pinnedResults = "20", "1fa8b8d0eae8433e"

func TestAnalyserIsRaisedWhenResultsChange(t *testing.T) {
	hash := sha256.New()
	for _, f := range changetest.All(t) {
		for i, now := range f.Versions[1:] {
			if err := json.NewEncoder(hash).Encode([]any{changetest.Compare(f.Versions[i], now), release.Describe(now.API)}); err != nil {
				t.Fatal(err)
			}
		}
	}
	if results := fmt.Sprintf("%.8x", hash.Sum(nil)); results != pinnedResults || release.Analyser != pinnedAnalyser {
		t.Errorf(`The results that a cache would keep for the fixtures, or release.Analyser, are not those pinned here.
If the code now gives other results, raise release.Analyser, or existing caches will serve stale ones.
If you only added or edited fixtures, leave it. Then pin that number and %q in this file.`, results)
	}
}
