package history

import (
	"sdklog/internal/compare/release"
	"sdklog/internal/history/cache"
	"sdklog/internal/source"
)

// Cached returns a result about any two versions: from the cache, or else computed and stored.
// The label names the kind of result. The cache may be nil.
func Cached[T any](c *cache.Cache, label string, from, to source.Version, compute func() (T, error)) (T, error) {
	if c == nil {
		return compute()
	}
	key := resultKey(release.Analyser, label, from, to)
	var stored T
	if _, err := (store{c}).get(key, &stored); err == nil {
		return stored, nil
	}
	result, err := compute()
	if err != nil {
		return result, err
	}
	return result, cache.Optional(store{c}.put(key, result, nil))
}

// StoredDiff returns what changed between two versions, if a walk has compared just those.
func StoredDiff(c *cache.Cache, from, to source.Version) (*release.Diff, bool) {
	if c == nil {
		return nil, false
	}
	var diff release.Diff
	_, err := store{c}.get(resultKey(release.Analyser, diffs.name, from, to), &diff)
	return &diff, err == nil
}

// resultKey names one kind of result about one version or two.
func resultKey(analyser, kind string, versions ...source.Version) cache.Key {
	parts := []string{analyser, kind}
	for _, v := range versions {
		parts = append(parts, string(v.Key()))
	}
	return cache.KeyOf(parts...)
}
