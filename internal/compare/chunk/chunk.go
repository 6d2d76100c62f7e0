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
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/klauspost/compress/zlib"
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

// A packer fills chunks with texts in the order they are added.
type packer struct {
	*buffers
	waiting []string // the names in records
	chunks  []Chunk
	seen    map[string]bool
	where   map[string]string
}

// buffers outlive a packer, because a compressor costs more to make than a small release to pack.
type buffers struct {
	text       []byte // for the caller to build a text in
	records    []byte
	compressed bytes.Buffer
	compressor *zlib.Writer
}

var spare = sync.Pool{New: func() any {
	z, _ := zlib.NewWriterLevel(nil, level) // fails only for an unknown level
	return &buffers{compressor: z}
}}

func newPacker() *packer {
	return &packer{buffers: spare.Get().(*buffers), seen: map[string]bool{}, where: map[string]string{}}
}

// add copies the text. One that fits in a chunk is never split.
func (p *packer) add(name string, text []byte) {
	key := browserName(name)
	for more := true; more; more = len(text) > 0 {
		part := text[:min(len(text), maxText)]
		if len(p.records)+len(key)+len(part) > maxText {
			p.cut()
		}
		p.records = fmt.Appendf(p.records, "%d %d\n%s", len(key), len(part), key)
		p.records = append(p.records, part...)
		p.waiting, text = append(p.waiting, name), text[len(part):]
	}
}

// cut ends the current chunk, if it holds anything.
func (p *packer) cut() {
	if len(p.waiting) == 0 {
		return
	}
	p.compressed.Reset()
	p.compressor.Reset(&p.compressed)
	_, _ = p.compressor.Write(p.records) // writing to memory cannot fail
	_ = p.compressor.Close()

	sum := sha256.Sum256(p.compressed.Bytes())
	id := hex.EncodeToString(sum[:10])
	if !p.seen[id] {
		p.seen[id] = true
		p.chunks = append(p.chunks, Chunk{id, bytes.Clone(p.compressed.Bytes())})
	}
	for _, name := range p.waiting {
		if earlier := p.where[name]; earlier != "" {
			p.where[name] = earlier + " " + id
		} else {
			p.where[name] = id
		}
	}
	p.records, p.waiting = p.records[:0], p.waiting[:0]
}

// finish returns the distinct chunks and where each text is. The packer cannot be used again.
func (p *packer) finish() ([]Chunk, map[string]string) {
	p.cut()
	spare.Put(p.buffers)
	p.buffers = nil
	return p.chunks, p.where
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
