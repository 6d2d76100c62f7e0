// Package cache stores bytes under keys, in a folder that several runs may share.
//
// Every entry is one file that appears whole or not at all, and there is no index, so the folders
// of several machines merge by copying. A damaged entry reads as a missing one.
package cache

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/gofrs/flock"
	"github.com/zeebo/xxh3"
)

// An Area is a subfolder. They are kept apart so that CI can save the small ones alone.
type Area string

// The areas of a cache.
const (
	Results  Area = "results"
	Tarballs Area = "tarballs"
	Listings Area = "listings"
)

var areas = []Area{Results, Tarballs, Listings}

// A Key names an entry. It is lower-case hex, so it is safe as a file name.
type Key string

// KeyOf hashes the parts, each with its length, so that no two lists run together.
func KeyOf(parts ...string) Key {
	var joined []byte
	for _, part := range parts {
		joined = append(binary.AppendUvarint(joined, uint64(len(part))), part...)
	}
	sum := sha256.Sum256(joined)
	return Key(hex.EncodeToString(sum[:16]))
}

const (
	entrySuffix   = ".entry"
	tarballSuffix = ".tgz"
	tempSuffix    = ".partial"
	checksumSize  = 8
)

// ErrUnwritable marks a failure of the cache's folder, as against one of what was to be stored in it.
var ErrUnwritable = errors.New("cannot write to the cache")

// Optional forgives the failure to store what only saves time, so that a full or read-only cache
// still serves what it has.
func Optional(err error) error {
	if errors.Is(err, ErrUnwritable) {
		return nil
	}
	return err
}

// A Cache is an open cache folder. It is safe for concurrent use.
type Cache struct {
	dir  string
	lock *flock.Flock
}

// Open creates dir if need be, and keeps [Cache.Prune] in other runs waiting until Close.
func Open(dir string) (*Cache, error) {
	c := &Cache{dir: dir, lock: flock.New(filepath.Join(dir, "lock"), flock.SetPermissions(0o666))}
	var err error
	for _, a := range areas {
		err = cmp.Or(err, os.MkdirAll(filepath.Join(dir, string(a)), 0o777))
	}
	err = cmp.Or(err, c.lock.RLock())
	// A full or read-only folder may have no room for those. It can still be read and pruned.
	if info, statErr := os.Stat(dir); err != nil && (statErr != nil || !info.IsDir()) {
		return nil, c.explain(err)
	}
	return c, nil
}

// Close releases the folder.
func (c *Cache) Close() error { return c.lock.Close() }

// Dir returns the folder given to Open.
func (c *Cache) Dir() string { return c.dir }

// Get returns what Put stored, unless it is missing or damaged.
func (c *Cache) Get(a Area, k Key) ([]byte, bool) {
	stored, err := os.ReadFile(c.path(a, k, entrySuffix))
	end := len(stored) - checksumSize
	if err != nil || end < 0 || binary.BigEndian.Uint64(stored[end:]) != checksum(k, stored[:end]) {
		return nil, false
	}
	return stored[:end:end], true
}

// Put stores data. It does not sync: an entry torn by a power cut fails its checksum.
func (c *Cache) Put(a Area, k Key, data []byte) error {
	return c.replace(c.path(a, k, entrySuffix), func(w io.Writer) error {
		if _, err := w.Write(data); err != nil {
			return err
		}
		return binary.Write(w, binary.BigEndian, checksum(k, data))
	})
}

// checksum covers the key too, so a file copied over another is noticed.
func checksum(k Key, data []byte) uint64 { return xxh3.Hash(data) ^ xxh3.HashString(string(k)) }

// TarballPath returns where PutTarball puts k. The file may be absent, and has no checksum of
// the cache's own: the caller knows its digest.
func (c *Cache) TarballPath(k Key) string { return c.path(Tarballs, k, tarballSuffix) }

// PutTarball stores what fill writes, as it is. If fill fails, nothing is stored.
func (c *Cache) PutTarball(k Key, fill func(io.Writer) error) error {
	return c.replace(c.TarballPath(k), fill)
}

// Scratch lends use a temporary file, for data that may be too large for memory and must not be kept.
func (c *Cache) Scratch(use func(*os.File) error) error {
	f, err := createTemp(filepath.Join(c.dir, string(Listings)))
	if err != nil {
		return c.explain(err)
	}
	// Where an open file can be unlinked, not even a kill leaves it behind.
	if os.Remove(f.Name()) != nil {
		defer os.Remove(f.Name())
	}
	defer f.Close()
	return c.explain(use(f))
}

func (c *Cache) path(a Area, k Key, suffix string) string {
	return filepath.Join(c.dir, string(a), string(k)+suffix)
}

func (c *Cache) replace(name string, fill func(io.Writer) error) error {
	f, err := createTemp(filepath.Dir(name))
	if err != nil {
		return c.explain(err)
	}
	err = fill(f)
	if closed := f.Close(); err == nil {
		err = closed
	}
	if err == nil {
		err = os.Rename(f.Name(), name)
	}
	if err != nil {
		os.Remove(f.Name())
	}
	return c.explain(err)
}

// createTemp differs from os.CreateTemp in following the umask, which a shared cache needs.
func createTemp(dir string) (*os.File, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil { // it may be deleted under a long-lived run
		return nil, err
	}
	name := filepath.Join(dir, string(KeyOf(rand.Text()))+tempSuffix)
	return os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
}

// explain adds the next step to an error of the file system, and passes any other through.
func (c *Cache) explain(err error) error {
	var path *fs.PathError
	var link *os.LinkError
	switch {
	case errors.Is(err, ErrUnwritable):
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		return fmt.Errorf("%w %s: its disk is full; free some space, run `gen prune`, or move it with --cache: %w", ErrUnwritable, c.dir, err)
	case errors.As(err, &path), errors.As(err, &link):
		return fmt.Errorf("%w %s; choose another folder with --cache: %w", ErrUnwritable, c.dir, err)
	}
	return err
}
