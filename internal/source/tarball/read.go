package tarball

import (
	"archive/tar"
	"bufio"
	"context"
	"encoding/binary"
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

	// An archive that inflates without end should not first cost MaxUnpacked bytes of memory. So it
	// is measured to its end before more is kept of it than trustedSize, plus trustedRatio times the
	// compressed bytes so far. Source code inflates to about 15 times its compressed size.
	trustedSize     = 160 << 20
	trustedRatio    = 32
	trustedFileSize = 32 << 20
	// maxFraming allows for each entry's header, long name and padding.
	maxFraming = MaxFiles * 2048
)

// An UnreadableError says why an archive can never be read, however often it is tried.
type UnreadableError struct{ Cause string }

func (e *UnreadableError) Error() string { return e.Cause }

// Options make reading cheaper.
type Options struct {
	// Previous is a tree with which unchanged files are shared, rather than copied.
	Previous *Tree
	// Brief keeps only a stand-in for content that is never shown or parsed; see [File.Omitted].
	Brief bool
}

// ReadFile reads the archive at name.
func (o Options) ReadFile(ctx context.Context, name string) (*Tree, error) {
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return o.Read(ctx, f)
}

// scratch holds the buffers into which files are inflated before they are known to be new.
var scratch = sync.Pool{New: func() any { return new([]byte) }}

// Read reads a gzipped tar archive.
func (o Options) Read(ctx context.Context, archive io.ReaderAt) (*Tree, error) {
	buf := scratch.Get().(*[]byte)
	defer scratch.Put(buf)
	compressed := fromStart(archive)
	var files []*File
	var size int64
	measured := false
	err := walk(ctx, compressed, func(name string, h *tar.Header, body io.Reader) error {
		size += h.Size
		consumed, _ := compressed.Seek(0, io.SeekCurrent)
		if !measured && (size > trustedSize+trustedRatio*consumed || h.Size > trustedFileSize) {
			measured = true
			if err := walk(ctx, fromStart(archive), func(string, *tar.Header, io.Reader) error { return nil }); err != nil {
				return err
			}
		}
		*buf = slices.Grow((*buf)[:0], int(h.Size))[:h.Size]
		if _, err := io.ReadFull(body, *buf); err != nil {
			return err
		}
		files = append(files, o.file(name, *buf, h.Mode&0o100 != 0))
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

// file copies content only if it has to.
func (o Options) file(name string, content []byte, executable bool) *File {
	omitted := 0
	if o.Brief && isOpaque(name, content) {
		omitted = len(content)
		content = standIn(content)
	}
	if f := o.Previous.File(name); f != nil && f.Text == string(content) && f.Executable == executable && f.Omitted == omitted {
		return f
	}
	return &File{Path: name, Text: string(content), Executable: executable, Omitted: omitted}
}

// UnpackedSize returns what the archive at name says that it inflates to, or 0. It is only a hint.
func UnpackedSize(name string) int64 {
	f, err := os.Open(name)
	if err != nil {
		return 0
	}
	defer f.Close()
	var size uint32 // the last field of a gzip stream
	if _, err := f.Seek(-4, io.SeekEnd); err != nil {
		return 0
	}
	if err := binary.Read(f, binary.LittleEndian, &size); err != nil {
		return 0
	}
	return int64(size)
}

// Manifest returns the package.json of an archive, which it inflates no further than that. It returns
// nil for a broken archive: saying what is wrong with one is left to [Options.Read].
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

func fromStart(archive io.ReaderAt) *io.SectionReader {
	return io.NewSectionReader(archive, 0, math.MaxInt64)
}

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
			return finish(stream)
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

// finish reads past the last entry to the gzip checksum. npm accepts padding after that.
func finish(stream *io.LimitedReader) error {
	_, err := io.Copy(io.Discard, stream)
	switch {
	case stream.N <= 0:
		return errTooLarge
	case errors.Is(err, gzip.ErrHeader):
		return nil
	}
	return err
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
