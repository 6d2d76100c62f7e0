package npm

import (
	"archive/tar"
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/sync/errgroup"

	"sdklog/internal/history/cache"
	"sdklog/internal/plain"
	"sdklog/internal/source/tarball"
)

const (
	// clockTick is the coarsest step of a file system's clock (FAT's). A file younger than this
	// could change again without its time changing.
	clockTick   = 2 * time.Second
	maxManifest = 16 << 20
)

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
	if json.Unmarshal(saved, &known) != nil {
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
		err = f.cache.Put(cache.Listings, f.key, data)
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
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a regular file", name)
	case p.Settled && p.Size == info.Size() && p.Modified == info.ModTime().UnixNano():
		return nil
	}
	settled := time.Since(info.ModTime()) > clockTick
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	defer context.AfterFunc(ctx, func() { file.Close() })()

	d := newDigester("")
	m := findManifest(io.TeeReader(file, d))
	if _, err := copyAtMost(d, file, info.Size()); err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	*p = packed{info.Size(), info.ModTime().UnixNano(), settled, d.String(), m.Name, m.Version, m.Description, repositoryURL(m.Repository)}
	f.hashed.Store(name, p.Digest)
	return nil
}

// findManifest inflates only as far as package.json. It returns nothing for a broken archive:
// saying what is wrong with one is left to the full read.
func findManifest(archive io.Reader) (m manifest) {
	unzipped, err := gzip.NewReader(bufio.NewReaderSize(archive, 64<<10))
	if err != nil {
		return m
	}
	entries := tar.NewReader(io.LimitReader(unzipped, tarball.MaxUnpacked))
	for {
		h, err := entries.Next()
		if err != nil {
			return m
		}
		if _, rest, _ := strings.Cut(h.Name, "/"); path.Clean("/"+rest) != "/package.json" || h.Typeflag != tar.TypeReg {
			continue
		}
		text, err := io.ReadAll(io.LimitReader(entries, maxManifest))
		if err == nil {
			text, err = plain.Decode(text)
		}
		if err != nil || lenient(json.Unmarshal(text, &m)) != nil {
			return manifest{}
		}
		return m
	}
}
