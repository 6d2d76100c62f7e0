package npm

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"sdklog/internal/history/cache"
	"sdklog/internal/source/tarball"
)

// clockTick is the coarsest step of a file system's clock (FAT's). A file younger than this could
// change again without its time changing.
const clockTick = 2 * time.Second

// packed describes one file of a folder. Name is empty if it has no readable package.json.
type packed struct {
	Size, Modified int64
	Settled        bool // it was older than clockTick when read, so Size and Modified vouch for the rest

	Digest, Name, Version, Description, Repository string
}

// scan describes each tarball, by file name. It reads only those that changed since the last scan.
func (f *Folder) scan(ctx context.Context) (map[string]*packed, error) {
	f.scanning.Lock()
	defer f.scanning.Unlock()
	entries, err := os.ReadDir(f.dir)
	if err != nil {
		return nil, fmt.Errorf("cannot list the folder of tarballs: %w", err)
	}
	var known map[string]packed
	saved, _ := f.cache.Get(cache.Listings, f.key)
	if err := json.Unmarshal(saved, &known); err != nil {
		known = nil
	}

	files := map[string]*packed{}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, entry := range entries {
		if entry.IsDir() || !strings.EqualFold(filepath.Ext(entry.Name()), ".tgz") {
			continue
		}
		p := new(known[entry.Name()])
		files[entry.Name()] = p
		group.Go(func() error { return f.refresh(ctx, filepath.Join(f.dir, entry.Name()), p) })
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	data, err := json.Marshal(files)
	if err == nil && !bytes.Equal(data, saved) {
		err = cache.Optional(f.cache.Put(cache.Listings, f.key, data))
	}
	return files, err
}

func (f *Folder) refresh(ctx context.Context, name string, p *packed) error {
	info, err := os.Stat(name)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		return err
	case p.Settled && p.Size == info.Size() && p.Modified == info.ModTime().UnixNano():
		return nil
	}
	*p, err = describe(ctx, name, info)
	if err != nil {
		return err
	}
	f.hashed.Store(name, p.Digest)
	return nil
}

// describe reads a tarball's digest and package.json.
func describe(ctx context.Context, name string, info fs.FileInfo) (packed, error) {
	if !info.Mode().IsRegular() {
		return packed{}, fmt.Errorf("%s is not a regular file", name)
	}
	settled := time.Since(info.ModTime()) > clockTick
	file, err := os.Open(name)
	if err != nil {
		return packed{}, err
	}
	defer file.Close()
	stopWatching := context.AfterFunc(ctx, func() { file.Close() })
	defer stopWatching()

	d := newDigester("")
	m := parseManifest(tarball.Manifest(ctx, io.TeeReader(file, d)))
	// The digest needs the rest of the file too.
	if _, err := copyAtMost(d, file, info.Size()); err != nil {
		return packed{}, cmp.Or(ctx.Err(), err)
	}
	return packed{
		Size: info.Size(), Modified: info.ModTime().UnixNano(), Settled: settled,
		Digest: d.String(), Name: m.Name, Version: m.Version, Description: m.Description, Repository: repositoryURL(m.Repository),
	}, nil
}
