//go:build unix

package main

import (
	"bufio"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/sync/errgroup"
)

// inflate is the floor: no tool can do less than decompress every tarball.
func (b *bench) inflate(tarballs []string) error {
	var g errgroup.Group
	g.SetLimit(b.jobs)
	for _, name := range tarballs {
		g.Go(func() error {
			f, err := os.Open(name)
			if err != nil {
				return err
			}
			defer f.Close()
			r, err := gzip.NewReader(bufio.NewReaderSize(f, 256<<10))
			if err == nil {
				_, err = io.Copy(io.Discard, r)
			}
			return err
		})
	}
	return g.Wait()
}

// tarAndGit makes the raw patch of each version against the one before. It is given every
// advantage: a folder in memory where there is one, each version unpacked once, and all the jobs.
func (b *bench) tarAndGit(tarballs []string) error {
	dir, err := os.MkdirTemp("/dev/shm", "sdklog-bench-")
	if err != nil {
		dir, err = os.MkdirTemp(b.dir, "")
	}
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	pairs := len(tarballs) - 1
	workers := min(b.jobs, pairs)
	var g errgroup.Group
	for w := range workers {
		g.Go(func() error {
			return b.diffRun(filepath.Join(dir, strconv.Itoa(w)), tarballs[w*pairs/workers:(w+1)*pairs/workers+1])
		})
	}
	return g.Wait()
}

func (b *bench) diffRun(dir string, tarballs []string) error {
	folder := func(i int) string { return filepath.Join(dir, strconv.Itoa(i)) }
	unpack := func(i int) error {
		if err := os.MkdirAll(folder(i), 0o777); err != nil {
			return err
		}
		return exec.CommandContext(b.ctx, "tar", "xzf", tarballs[i], "-C", folder(i)).Run()
	}
	var first errgroup.Group
	first.Go(func() error { return unpack(0) })
	for i := 1; i < len(tarballs); i++ {
		if err := errors.Join(unpack(i), first.Wait()); err != nil {
			return err
		}
		git := exec.CommandContext(b.ctx, "git", "diff", "--no-index", "--no-ext-diff", "--histogram", "--no-renames", folder(i-1), folder(i))
		if err := git.Run(); err != nil && git.ProcessState.ExitCode() != 1 { // 1 means that they differ
			return err
		}
		if err := os.RemoveAll(folder(i - 1)); err != nil {
			return err
		}
	}
	return nil
}
