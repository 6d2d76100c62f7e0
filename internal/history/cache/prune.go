package cache

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Pruned counts what Prune removed.
type Pruned struct {
	Files int
	Bytes int64
}

// Prune waits until no other run has the cache open, then removes the entries that keep refuses
// and the temporary files of killed runs. Files that the cache did not name are left alone.
func (c *Cache) Prune(ctx context.Context, keep func(Area, Key) bool) (pruned Pruned, err error) {
	if c.lock.RLocked() {
		// Two runs that each held the shared lock while waiting would wait for ever.
		if err := c.lock.Unlock(); err != nil {
			return pruned, err
		}
		if _, err := c.lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
			return pruned, errors.Join(err, c.lock.RLock())
		}
		defer func() { err = errors.Join(err, c.lock.Unlock(), c.lock.RLock()) }()
	}

	for _, a := range areas {
		dir := filepath.Join(c.dir, string(a))
		entries, err := os.ReadDir(dir)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return pruned, err
		}
		for _, entry := range entries {
			if err := ctx.Err(); err != nil {
				return pruned, err
			}
			k, suffix, ours := parseName(entry.Name())
			if !ours || !entry.Type().IsRegular() {
				continue
			}
			if suffix != tempSuffix && keep(a, k) {
				continue
			}
			info, err := entry.Info()
			if err != nil {
				return pruned, err
			}
			if err := os.Remove(filepath.Join(dir, entry.Name())); err != nil {
				return pruned, err
			}
			pruned.Files++
			pruned.Bytes += info.Size()
		}
	}
	return pruned, nil
}

func parseName(name string) (k Key, suffix string, ours bool) {
	suffix = filepath.Ext(name)
	stem := strings.TrimSuffix(name, suffix)
	isKey := len(stem) == 32 && strings.Trim(stem, "0123456789abcdef") == ""
	return Key(stem), suffix, isKey && (suffix == entrySuffix || suffix == tarballSuffix || suffix == tempSuffix)
}
