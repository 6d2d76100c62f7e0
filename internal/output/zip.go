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
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/compress/flate"
	"github.com/zeebo/xxh3"
)

// zipWindow is how much is compressed in parallel before it is written out in order.
const zipWindow = 32 << 20

// Zip packs the memo's files from dir into the archive name. Equal sites give equal archives, and
// an archive that is already right is left untouched.
func Zip(ctx context.Context, dir string, m Memo, name string, jobs int) error {
	if err := CheckBundle(name); err != nil {
		return err
	}
	removeLeftovers(name)
	write := func(w io.Writer) error { return writeZip(ctx, w, &disk{dir: dir}, m, make([]worker, max(jobs, 1))) }
	err := replaceIfChanged(name, write)
	for errors.Is(err, errTempRemoved) { // each run removes leftovers once, so this ends
		err = replaceIfChanged(name, write)
	}
	if err != nil {
		return fmt.Errorf("cannot write the bundle %s: %w", name, err)
	}
	return nil
}

// CheckBundle fails if a bundle of that name would replace something other than a zip file.
func CheckBundle(name string) error {
	info, err := os.Stat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("cannot write the bundle: %w", err)
	}
	if info.Mode().IsRegular() && (info.Size() == 0 || isPlainZip(name)) {
		return nil
	}
	return fmt.Errorf("%s exists and is not a zip file; choose another name with --bundle", name)
}

// isPlainZip tells an archive or an earlier bundle from a document that is a zip inside, as .docx is.
func isPlainZip(name string) bool {
	archive, err := zip.OpenReader(name)
	if err != nil {
		return false
	}
	defer archive.Close()
	isSite := slices.ContainsFunc(archive.File, func(f *zip.File) bool { return f.Name == "index.html" })
	return isSite || strings.EqualFold(filepath.Ext(name), ".zip")
}

func writeZip(ctx context.Context, out io.Writer, d *disk, m Memo, workers []worker) error {
	archive := zip.NewWriter(out)
	for paths := m.paths(); len(paths) > 0; {
		n := 0
		for size := int64(0); n < len(paths) && size < zipWindow; n++ {
			size += m.files[paths[n]].Size
		}
		headers := make([]*zip.FileHeader, n)
		bodies := make([][]byte, n)
		err := each(ctx, workers, n, func(w *worker, i int) (err error) {
			if err := d.verify(w, paths[i], m); err != nil {
				return err
			}
			headers[i], bodies[i], err = w.compress(paths[i])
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
		w.deflate, err = flate.NewWriter(nil, flate.DefaultCompression)
		if err != nil {
			return nil, nil, err
		}
	}
	w.page.Reset()
	w.deflate.Reset(&w.page)
	_, err = w.deflate.Write(w.stored)
	if err := errors.Join(err, w.deflate.Close()); err != nil {
		return nil, nil, err
	}
	// CreateRaw fills nothing in, and reads the date only in its MS-DOS form.
	const (
		version      = 20
		namesAreUTF8 = 0x800
		firstOf2000  = 20<<9 | 1<<5 | 1
	)
	h = &zip.FileHeader{
		Name: name, Method: zip.Deflate, Flags: namesAreUTF8, CreatorVersion: version, ReaderVersion: version,
		ModifiedDate: firstOf2000, //nolint:staticcheck // see above
		CRC32:        crc32.ChecksumIEEE(w.stored), UncompressedSize64: uint64(len(w.stored)),
	}
	h.SetMode(0o644)
	body = w.page.Bytes()
	if len(body) >= len(w.stored) {
		h.Method = zip.Store
		body = w.stored
	}
	h.CompressedSize64 = uint64(len(body))
	return h, bytes.Clone(body), nil
}

func tempPrefix(name string) string { return reservedPrefix + filepath.Base(name) + "-" }

// errTempRemoved says that another run took our temporary file for a leftover.
var errTempRemoved = errors.New("the temporary file was removed")

// removeLeftovers removes the temporary files that killed runs left beside name.
func removeLeftovers(name string) {
	neighbours, _ := os.ReadDir(filepath.Dir(name))
	for _, entry := range neighbours {
		if strings.HasPrefix(entry.Name(), tempPrefix(name)) {
			os.Remove(filepath.Join(filepath.Dir(name), entry.Name()))
		}
	}
}

// replaceIfChanged writes a temporary file beside name, and renames it unless the two are equal.
func replaceIfChanged(name string, write func(io.Writer) error) error {
	dir := filepath.Dir(name)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	temp, err := os.Create(filepath.Join(dir, tempPrefix(name)+rand.Text()))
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
	err = os.Rename(temp.Name(), name)
	if errors.Is(err, fs.ErrNotExist) {
		return errTempRemoved
	}
	return err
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
