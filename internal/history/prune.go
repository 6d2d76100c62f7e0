package history

import (
	"context"

	"sdklog/internal/history/cache"
)

// Prune drops from the cache all that the packages do not need, except the results named in keep.
func (w *Walker) Prune(ctx context.Context, packages []*Package, keep ...cache.Key) (cache.Pruned, error) {
	for _, p := range packages {
		keep = append(keep, w.keysOf(p)...)
		// Until the new versions have arrived, the site depends on what its last complete run used.
		if last := w.lastBuilt(p); last != nil {
			built := &Package{Spec: p.Spec}
			w.choose(built, last)
			keep = append(keep, w.keysOf(built)...)
		}
	}
	needed := map[cache.Key]bool{}
	for _, key := range keep {
		needed[key] = true
	}
	return w.Cache.Prune(ctx, func(_ cache.Area, key cache.Key) bool { return needed[key] })
}

// keysOf returns every entry of the cache that a package uses.
func (w *Walker) keysOf(p *Package) []cache.Key {
	keys := append(p.Source.Keys(p.Name), builtKey(p), tableKey(p))
	for _, s := range p.plan() {
		keys = append(keys, s.Key(), s.probeKey())
		if !s.get().probed {
			keys = append(keys, s.probeKeys()...)
		}
		for _, n := range s.needs {
			keys = append(keys, n.key)
			chunks, _, _ := store{w.Cache}.entry(n.key)
			for _, name := range chunks {
				keys = append(keys, chunkKey(name))
			}
		}
	}
	return keys
}
