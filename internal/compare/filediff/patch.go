package filediff

import (
	"bytes"
	"crypto/sha1"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/klauspost/compress/zlib"

	"sdklog/internal/source/tarball"
)

// WritePatch writes the diffs as "git diff --binary" would, so that git apply turns the old tree
// into the new one.
func WritePatch(w io.Writer, diffs []*Diff) error {
	var buf []byte
	for i, d := range diffs {
		buf = d.appendPatch(buf)
		if len(buf) < 64<<10 && i < len(diffs)-1 {
			continue
		}
		if _, err := w.Write(buf); err != nil {
			return err
		}
		buf = buf[:0]
	}
	return nil
}

func (d *Diff) appendPatch(buf []byte) []byte {
	from, to := quote("a/"+d.Path), quote("b/"+d.Path)
	buf = fmt.Appendf(buf, "diff --git %s %s\n", from, to)
	sameMode := ""
	switch {
	case d.Old == nil:
		buf = fmt.Appendf(buf, "new file mode %s\n", mode(d.New))
		from = "/dev/null"
	case d.New == nil:
		buf = fmt.Appendf(buf, "deleted file mode %s\n", mode(d.Old))
		to = "/dev/null"
	case d.Old.Executable != d.New.Executable:
		buf = fmt.Appendf(buf, "old mode %s\nnew mode %s\n", mode(d.Old), mode(d.New))
		if d.Old.Text == d.New.Text {
			return buf
		}
	default:
		sameMode = " " + mode(d.New)
	}

	if d.Binary {
		buf = fmt.Appendf(buf, "index %s..%s%s\nGIT binary patch\n", blobID(d.Old), blobID(d.New), sameMode)
		// The second literal lets the patch be applied in reverse.
		return appendLiteral(appendLiteral(buf, textOf(d.New)), textOf(d.Old))
	}
	buf = fmt.Appendf(buf, "index %.7s..%.7s%s\n", blobID(d.Old), blobID(d.New), sameMode)
	if len(d.edits) == 0 {
		return buf
	}
	return d.AppendHunks(fmt.Appendf(buf, "--- %s\n+++ %s\n", label(from), label(to)))
}

func mode(f *tarball.File) string {
	if f.Executable {
		return "100755"
	}
	return "100644"
}

// blobID returns the name that git gives to the file's content.
func blobID(f *tarball.File) string {
	if f == nil {
		return strings.Repeat("0", 2*sha1.Size)
	}
	h := sha1.New()
	fmt.Fprintf(h, "blob %d\x00", len(f.Text))
	_, _ = io.WriteString(h, f.Text) // a hash never fails
	return hex.EncodeToString(h.Sum(nil))
}

// quote writes a path as a C string if it holds anything but plain ASCII.
func quote(path string) string {
	var escaped []byte
	for _, c := range []byte(path) {
		if i := strings.IndexByte("\a\b\t\n\v\f\r\"\\", c); i >= 0 {
			escaped = append(escaped, '\\', `abtnvfr"\`[i])
		} else if c < ' ' || c > '~' {
			escaped = fmt.Appendf(escaped, `\%03o`, c)
		} else {
			escaped = append(escaped, c)
		}
	}
	if len(escaped) == len(path) {
		return path
	}
	return `"` + string(escaped) + `"`
}

// label ends a name that has a space with a tab, lest its last word be read as a date.
func label(name string) string {
	if strings.Contains(name, " ") {
		return name + "\t"
	}
	return name
}

// appendLiteral appends a whole file, compressed and in git's own base 85. Each line starts with a
// letter that gives its length.
func appendLiteral(buf []byte, text string) []byte {
	const (
		lengths = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
		digits  = "0123456789" + lengths + "!#$%&()*+-;<=>?@^_`{|}~"
	)
	var packed bytes.Buffer
	z := zlib.NewWriter(&packed)
	_, _ = io.WriteString(z, text) // writing to memory cannot fail
	_ = z.Close()

	buf = fmt.Appendf(buf, "literal %d\n", len(text))
	for line := range slices.Chunk(packed.Bytes(), len(lengths)) {
		buf = append(buf, lengths[len(line)-1])
		for group := range slices.Chunk(line, 4) {
			var padded [4]byte
			copy(padded[:], group)
			n := binary.BigEndian.Uint32(padded[:])
			for unit := uint32(85 * 85 * 85 * 85); unit > 0; unit /= 85 {
				buf = append(buf, digits[n/unit%85])
			}
		}
		buf = append(buf, '\n')
	}
	return append(buf, '\n')
}
