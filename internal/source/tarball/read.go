package tarball

import (
	"archive/tar"
	"bufio"
	"context"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzip"
)

// Limits on what one archive may hold.
const (
	MaxUnpacked = 1 << 30
	MaxFileSize = 128 << 20
	MaxFiles    = 200_000

	maxManifest = 16 << 20

	// trustedSize is how much is kept in memory before the whole archive is measured, so that
	// refusing one that inflates without end does not first cost MaxUnpacked bytes.
	trustedSize     = 160 << 20
	trustedFileSize = 32 << 20
	// maxFraming allows for each entry's header, long name and padding.
	maxFraming = MaxFiles * 2048
)

// An UnreadableError says why an archive can never be read, however often it is tried.
type UnreadableError struct{ Cause string }

func (e *UnreadableError) Error() string { return e.Cause }

// ReadFile reads the archive at name. See [Read].
func ReadFile(ctx context.Context, name string, previous *Tree) (*Tree, error) {
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return Read(ctx, f, previous)
}

// scratch holds the buffers into which files are inflated before they are known to be new.
var scratch = sync.Pool{New: func() any { return new([]byte) }}

// Read reads a gzipped tar archive. A file that previous (which may be nil) holds unchanged is
// shared with it rather than copied.
func Read(ctx context.Context, archive io.ReaderAt, previous *Tree) (*Tree, error) {
	buf := scratch.Get().(*[]byte)
	defer scratch.Put(buf)
	var files []*File
	kept, measured := int64(0), false
	err := walk(ctx, fromStart(archive), func(name string, h *tar.Header, body io.Reader) error {
		if kept += h.Size; !measured && (kept > trustedSize || h.Size > trustedFileSize) {
			measured = true
			if err := walk(ctx, fromStart(archive), func(string, *tar.Header, io.Reader) error { return nil }); err != nil {
				return err
			}
		}
		*buf = slices.Grow((*buf)[:0], int(h.Size))[:h.Size]
		if _, err := io.ReadFull(body, *buf); err != nil {
			return err
		}
		f, executable := previous.File(name), h.Mode&0o100 != 0
		if f == nil || f.Text != string(*buf) || f.Executable != executable {
			f = &File{Path: name, Text: string(*buf), Executable: executable}
		}
		files = append(files, f)
		return nil
	})

	var unreadable *UnreadableError
	var disk *fs.PathError
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.As(err, &unreadable), errors.As(err, &disk):
		return nil, err
	case err != nil:
		return nil, &UnreadableError{"not a whole gzipped tar archive (" + err.Error() + ")"}
	case len(files) == 0:
		return nil, &UnreadableError{"the archive holds no files"}
	}
	return NewTree(files...), nil
}

// Manifest returns the package.json of an archive, which it inflates no further than that. It returns
// nil for a broken archive: saying what is wrong with one is left to [Read].
func Manifest(ctx context.Context, archive io.Reader) (text []byte) {
	_ = walk(ctx, archive, func(name string, h *tar.Header, body io.Reader) error {
		if name != "package.json" {
			return nil
		}
		if h.Size <= maxManifest {
			text, _ = io.ReadAll(body)
		}
		return fs.SkipAll
	})
	return text
}

func fromStart(archive io.ReaderAt) io.Reader { return io.NewSectionReader(archive, 0, math.MaxInt64) }

// walk visits each file that npm would unpack, and enforces the limits.
func walk(ctx context.Context, archive io.Reader, visit func(string, *tar.Header, io.Reader) error) error {
	unzipped, err := gzip.NewReader(bufio.NewReaderSize(archive, 256<<10))
	if err != nil {
		return err
	}
	stream := &io.LimitedReader{R: unzipped, N: MaxUnpacked + maxFraming}
	entries := tar.NewReader(stream)
	var size measure
	for ctx.Err() == nil {
		h, err := entries.Next()
		if errors.Is(err, io.EOF) {
			// The gzip checksum follows the last entry. npm accepts padding after it.
			if _, err = io.Copy(io.Discard, stream); errors.Is(err, gzip.ErrHeader) {
				err = nil
			}
			if stream.N > 0 {
				return err
			}
		}
		switch {
		case stream.N <= 0:
			return errTooLarge
		case err != nil && !errors.Is(err, tar.ErrInsecurePath):
			return err
		}
		if err := size.add(h.Name, h.Size); err != nil {
			return err
		}
		if name, ok := belowRoot(h.Name); ok && h.Typeflag == tar.TypeReg {
			if err := visit(name, h, entries); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

var errTooLarge = &UnreadableError{"the archive is over the limit of 1 GiB unpacked"}

// belowRoot drops the first segment of a name, whatever it is called. Like npm, it refuses
// top-level files and names that climb.
func belowRoot(name string) (string, bool) {
	_, rest, _ := strings.Cut(name, "/")
	if strings.Contains(name, "..") && slices.Contains(strings.Split(strings.ReplaceAll(name, `\`, "/"), "/"), "..") {
		return "", false
	}
	rest = path.Clean(strings.TrimLeft(rest, "/"))
	return rest, rest != "."
}
