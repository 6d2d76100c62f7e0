package output

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/zeebo/xxh3"
)

const lockPoll = 20 * time.Millisecond

// A claim is one run's sole use of an output folder.
type claim struct {
	root    *os.Root
	lock    *flock.Flock
	created []string // the folders made for it, innermost first
}

// claimFolder creates dir if need be, and waits until no other run has it.
func claimFolder(ctx context.Context, dir string) (*claim, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	c := &claim{}
	for at := dir; at != filepath.Dir(at); at = filepath.Dir(at) {
		if _, err := os.Lstat(at); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		c.created = append(c.created, at)
	}
	for {
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return nil, fmt.Errorf("cannot create the output folder: %w", err)
		}
		c.lock, err = lockFolder(ctx, dir)
		if err != nil {
			return nil, err
		}
		if c.lock != nil {
			break
		}
	}
	c.root, err = os.OpenRoot(dir)
	if err != nil {
		return nil, errors.Join(err, c.lock.Close())
	}
	return c, nil
}

// lockFolder locks the folder itself, since a lock file in it would be published. It returns nil if
// the folder was removed during the wait, as a run that created it does when it fails.
func lockFolder(ctx context.Context, dir string) (*flock.Flock, error) {
	lock := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	_, err := lock.TryLockContext(ctx, lockPoll)
	switch {
	case err == nil:
		held, _ := lock.Stat()
		if now, _ := os.Stat(dir); !os.SameFile(held, now) {
			return nil, lock.Close()
		}
		return lock, nil
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	}
	// Windows and NFS cannot lock a folder, so a file elsewhere stands in for it.
	lock = flock.New(filepath.Join(os.TempDir(), fmt.Sprintf("sdklog-%x.lock", xxh3.HashString(strings.ToLower(dir)))))
	_, err = lock.TryLockContext(ctx, lockPoll)
	if err == nil {
		err = os.MkdirAll(dir, 0o777)
	}
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return lock, nil
}

// release also removes the folders that the claim created, if nothing was put in them.
func (c *claim) release() error {
	err := c.root.Close()
	for _, dir := range c.created {
		if os.Remove(dir) != nil {
			break
		}
	}
	return errors.Join(err, c.lock.Close())
}
