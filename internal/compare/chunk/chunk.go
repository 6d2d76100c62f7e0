// Package chunk packs named texts into compressed chunks that a browser loads on demand, with
// assets/lib/chunk.ts. A chunk is named after its content, so equal input gives equal files and a
// chunk that two versions share is stored once.
//
// A chunk is a zlib stream of records, each "NAMESIZE TEXTSIZE\n" followed by the name and the text.
// A text that is too long for one chunk continues under the same name in the next. Its address, called
// "where" throughout, is the names of its chunks in order, separated by spaces.
package chunk

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/klauspost/compress/zlib"
	"golang.org/x/sync/errgroup"
)

const (
	// maxText is the most text in a chunk: little enough to unpack unnoticed, and to keep the
	// script far below 4 MiB even if nothing compresses.
	maxText = 1 << 20
	level   = 5
)

// A Chunk is one file's worth of compressed texts.
type Chunk struct {
	Name string // lower-case hex of a hash of Data
	Data []byte
}

// Pack stores one text under a name.
func Pack(name string, text []byte) (chunks []Chunk, where string) {
	p := newPacker()
	p.add(name, text)
	chunks, places := p.finish()
	return chunks, places[name]
}

// WriteScript writes a chunk's Data as a classic script, which unlike fetch works under file://.
// The script hands the data to the element that loaded it, so it needs no global and no name.
func WriteScript(w *bytes.Buffer, data []byte) {
	const before, after = `document.currentScript.chunk="`, "\";\n"
	w.Grow(len(before) + base64.StdEncoding.EncodedLen(len(data)) + len(after))
	w.WriteString(before)
	w.Write(base64.StdEncoding.AppendEncode(w.AvailableBuffer(), data))
	w.WriteString(after)
}

// Inline returns the content of a <script type="application/octet-stream" id="chunk-NAME">,
// which the browser reads in place of the chunk's file.
func Inline(c Chunk) string { return base64.StdEncoding.EncodeToString(c.Data) }

// A packer fills chunks with texts in the order they are added, and compresses them meanwhile.
type packer struct {
	records     *bytes.Buffer // of the chunk that is being filled
	names       []string      // of the texts in records
	parts       []*part
	compressing errgroup.Group
}

// A part is a chunk, once it is compressed, and the names of the texts in it.
type part struct {
	Chunk
	names []string
}

// These outlive a packer, because they cost more to make than a small release does to pack.
var (
	buffers     = sync.Pool{New: func() any { return new(bytes.Buffer) }}
	compressors = sync.Pool{New: func() any {
		z, _ := zlib.NewWriterLevel(nil, level) // fails only for an unknown level
		return z
	}}
)

func newPacker() *packer {
	p := &packer{records: emptyBuffer()}
	p.compressing.SetLimit(runtime.GOMAXPROCS(0))
	return p
}

func emptyBuffer() *bytes.Buffer {
	b := buffers.Get().(*bytes.Buffer)
	b.Reset()
	return b
}

// add copies the text. One that fits in a chunk is never split.
func (p *packer) add(name string, text []byte) {
	key := browserName(name)
	for {
		piece := text[:min(len(text), maxText)]
		if p.records.Len()+len(key)+len(piece) > maxText {
			p.cut()
		}
		fmt.Fprintf(p.records, "%d %d\n%s", len(key), len(piece), key)
		p.records.Write(piece)
		p.names = append(p.names, name)
		text = text[len(piece):]
		if len(text) == 0 {
			return
		}
	}
}

// cut ends the current chunk, if it holds anything.
func (p *packer) cut() {
	if len(p.names) == 0 {
		return
	}
	records := p.records
	full := &part{names: p.names}
	p.parts = append(p.parts, full)
	p.records = emptyBuffer()
	p.names = nil
	p.compressing.Go(func() error {
		full.Chunk = compress(records.Bytes())
		buffers.Put(records)
		return nil
	})
}

func compress(records []byte) Chunk {
	out := emptyBuffer()
	defer buffers.Put(out)
	z := compressors.Get().(*zlib.Writer)
	defer compressors.Put(z)
	z.Reset(out)
	_, _ = z.Write(records) // writing to memory cannot fail
	_ = z.Close()
	sum := sha256.Sum256(out.Bytes())
	return Chunk{Name: hex.EncodeToString(sum[:10]), Data: bytes.Clone(out.Bytes())}
}

// finish returns the distinct chunks and where each text is. The packer cannot be used again.
func (p *packer) finish() (chunks []Chunk, where map[string]string) {
	p.cut()
	buffers.Put(p.records)
	_ = p.compressing.Wait() // compress cannot fail
	where = map[string]string{}
	seen := map[string]bool{}
	for _, part := range p.parts {
		if !seen[part.Name] {
			seen[part.Name] = true
			chunks = append(chunks, part.Chunk)
		}
		for _, name := range part.names {
			where[name] = strings.TrimPrefix(where[name]+" "+part.Name, " ")
		}
	}
	return chunks, where
}

// browserName returns a name that JavaScript can hold. One that is not UTF-8 has its bytes beyond
// ASCII percent-encoded, which is also how the browser reads it from a link.
func browserName(name string) string {
	if utf8.ValidString(name) {
		return name
	}
	var b strings.Builder
	for _, c := range []byte(name) {
		if c < utf8.RuneSelf {
			b.WriteByte(c)
		} else {
			fmt.Fprintf(&b, "%%%02X", c)
		}
	}
	return b.String()
}
