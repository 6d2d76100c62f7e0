package output

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/flate"
	"github.com/zeebo/xxh3"
)

// zipWindow is how much is compressed in parallel before it is written out in order.
const zipWindow = 32 << 20

// Zip packs the memo's files from dir into the archive name. Equal sites give equal archives, and
// an archive that is already right is left untouched.
func Zip(ctx context.Context, dir string, m Memo, name string, jobs int) error {
	err := replaceIfChanged(name, func(w io.Writer) error {
		return writeZip(ctx, w, &disk{dir: dir}, m, make([]worker, max(jobs, 1)))
	})
	if err != nil {
		return fmt.Errorf("cannot write the bundle %s: %w", name, err)
	}
	return nil
}

func writeZip(ctx context.Context, out io.Writer, d *disk, m Memo, workers []worker) error {
	archive := zip.NewWriter(out)
	for paths := m.paths(); len(paths) > 0; {
		n := 0
		for size := int64(0); n < len(paths) && size < zipWindow; n++ {
			size += m.files[paths[n]].Size
		}
		headers, bodies := make([]*zip.FileHeader, n), make([][]byte, n)
		err := each(ctx, workers, n, func(w *worker, i int) (err error) {
			if err = d.verify(w, paths[i], m); err == nil {
				headers[i], bodies[i], err = w.compress(paths[i])
			}
			return err
		})
		if err != nil {
			return err
		}
		for i, header := range headers {
			entry, err := archive.CreateRaw(header)
			if err != nil {
				return err
			}
			if _, err := entry.Write(bodies[i]); err != nil {
				return err
			}
		}
		paths = paths[n:]
	}
	return archive.Close()
}

// compress makes an entry of w.stored.
func (w *worker) compress(name string) (h *zip.FileHeader, body []byte, err error) {
	if w.deflate == nil {
		if w.deflate, err = flate.NewWriter(nil, flate.DefaultCompression); err != nil {
			return nil, nil, err
		}
	}
	w.page.Reset()
	w.deflate.Reset(&w.page)
	_, err = w.deflate.Write(w.stored)
	if err = errors.Join(err, w.deflate.Close()); err != nil {
		return nil, nil, err
	}
	// CreateRaw fills nothing in, and reads the date only in its MS-DOS form.
	const version, namesAreUTF8, firstOf2000 = 20, 0x800, 20<<9 | 1<<5 | 1
	h = &zip.FileHeader{
		Name: name, Method: zip.Deflate, Flags: namesAreUTF8, CreatorVersion: version, ReaderVersion: version,
		ModifiedDate: firstOf2000, //nolint:staticcheck // see above
		CRC32:        crc32.ChecksumIEEE(w.stored), UncompressedSize64: uint64(len(w.stored)),
	}
	h.SetMode(0o644)
	if body = w.page.Bytes(); len(body) >= len(w.stored) {
		h.Method, body = zip.Store, w.stored
	}
	h.CompressedSize64 = uint64(len(body))
	return h, bytes.Clone(body), nil
}

// replaceIfChanged writes a temporary file beside name, and renames it unless the two are equal.
func replaceIfChanged(name string, write func(io.Writer) error) error {
	dir, prefix := filepath.Dir(name), reservedPrefix+filepath.Base(name)+"-"
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	neighbours, _ := os.ReadDir(dir)
	for _, entry := range neighbours {
		if strings.HasPrefix(entry.Name(), prefix) { // left by a killed run
			os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
	temp, err := os.Create(filepath.Join(dir, prefix+rand.Text()))
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	sum := xxh3.New()
	buffered := bufio.NewWriterSize(io.MultiWriter(temp, sum), 256<<10)
	if err := cmp.Or(write(buffered), buffered.Flush(), temp.Close()); err != nil {
		return err
	}
	if hasHash(name, sum.Sum128()) {
		return nil
	}
	return os.Rename(temp.Name(), name)
}

func hasHash(name string, want xxh3.Uint128) bool {
	f, err := os.Open(name)
	if err != nil {
		return false
	}
	defer f.Close()
	sum := xxh3.New()
	_, err = io.Copy(sum, f)
	return err == nil && sum.Sum128() == want
}
