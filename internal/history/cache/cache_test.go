package cache

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, dir string) *Cache {
	c, err := Open(dir)
	must(t, err)
	t.Cleanup(func() { c.Close() })
	return c
}

func TestKeysDoNotRunTogether(t *testing.T) {
	keys := []Key{KeyOf("ab"), KeyOf("a", "b"), KeyOf("ab", ""), KeyOf("a\x01b"), KeyOf(""), KeyOf()}
	slices.Sort(keys)
	if len(slices.Compact(keys)) != 6 {
		t.Errorf("keys collide: %v", keys)
	}
}

func TestAnyDamageIsAMiss(t *testing.T) {
	c := open(t, t.TempDir())
	k := KeyOf("k")
	must(t, c.Put(Results, k, []byte("facts")))
	if got, ok := c.Get(Results, k); !ok || string(got) != "facts" {
		t.Fatalf("got %q, %v", got, ok)
	}
	name := c.path(Results, k, entrySuffix)
	good, err := os.ReadFile(name)
	must(t, err)
	for i := range good {
		flipped := slices.Clone(good)
		flipped[i] ^= 1
		for _, bad := range [][]byte{good[:i], flipped} {
			must(t, os.WriteFile(name, bad, 0o600))
			if _, ok := c.Get(Results, k); ok {
				t.Errorf("%q is a hit", bad)
			}
		}
	}
	must(t, os.WriteFile(c.path(Results, KeyOf("other"), entrySuffix), good, 0o600))
	if _, ok := c.Get(Results, KeyOf("other")); ok {
		t.Error("another key's file is a hit")
	}
}

func TestResultsMergeByCopying(t *testing.T) {
	a, b := open(t, t.TempDir()), open(t, t.TempDir())
	must(t, a.Put(Results, KeyOf("a"), nil))
	must(t, b.Put(Results, KeyOf("b"), nil))
	must(t, os.CopyFS(filepath.Join(a.Dir(), "results"), os.DirFS(filepath.Join(b.Dir(), "results"))))
	for _, k := range []string{"a", "b"} {
		if _, ok := a.Get(Results, KeyOf(k)); !ok {
			t.Errorf("%s is missing", k)
		}
	}
}

func TestFullDiskIsExplainedAndLeavesNothing(t *testing.T) {
	c := open(t, t.TempDir())
	err := c.PutTarball(KeyOf("k"), func(w io.Writer) error {
		_, err := w.Write([]byte("half"))
		return errors.Join(err, syscall.ENOSPC)
	})
	if err == nil || !strings.Contains(err.Error(), "is full") {
		t.Errorf("got %v", err)
	}
	if left, _ := os.ReadDir(filepath.Join(c.Dir(), "tarballs")); len(left) != 0 {
		t.Errorf("left %v", left)
	}
}

func TestPrune(t *testing.T) {
	dir := t.TempDir()
	c, other := open(t, dir), open(t, dir)
	kept, dropped := KeyOf("kept"), KeyOf("dropped")
	must(t, c.Put(Results, kept, nil))
	must(t, c.Put(Listings, dropped, nil))
	must(t, os.WriteFile(c.TarballPath(dropped), []byte("abc"), 0o600))
	must(t, os.WriteFile(c.path(Results, kept, tempSuffix), nil, 0o600))
	foreign := filepath.Join(dir, "tarballs", "mine.tgz")
	must(t, os.WriteFile(foreign, nil, 0o600))
	keep := func(_ Area, k Key) bool { return k == kept }

	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := c.Prune(ctx, keep); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("pruning under another run gave %v", err)
	}
	must(t, other.Close())
	if got, err := c.Prune(t.Context(), keep); err != nil || got != (Pruned{3, checksumSize + 3}) {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, ok := open(t, dir).Get(Results, kept); !ok {
		t.Error("the kept entry is gone")
	}
	_, err := os.Stat(foreign)
	must(t, err)
}
