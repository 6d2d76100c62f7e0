package chunk

import (
	"encoding/json"
	"hash/crc32"
	"strings"

	"sdklog/internal/compare/textdiff"
	"sdklog/internal/source/tarball"
)

// filesPerChunk is the average number of files in a chunk of sources.
const filesPerChunk = 32

// A listing is one file in the index of a version.
type listing struct {
	Path    string `json:"path"`
	Size    int    `json:"size"`
	Lines   int    `json:"lines,omitempty"`
	Where   string `json:"where,omitempty"`
	Omitted string `json:"omitted,omitempty"` // why there is no body: "binary" or "map"
}

// Sources packs each file under its path, except source maps and binary files. It returns where the
// text named "index" is: a JSON array that lists every file, in order of path.
func Sources(tree *tarball.Tree) (chunks []Chunk, index string) {
	p := newPacker()
	var text []byte
	list := make([]listing, len(tree.Files))
	for i, f := range tree.Files {
		list[i] = listing{Path: browserName(f.Path), Size: f.Size()}
		if tarball.IsBinary(f.Text) {
			list[i].Omitted = "binary"
			continue
		}
		list[i].Lines = textdiff.CountLines(f.Text)
		if strings.HasSuffix(f.Path, ".map") {
			list[i].Omitted = "map"
			continue
		}
		text = append(text[:0], f.Text...)
		p.add(f.Path, text)
		// The path decides where a chunk ends, so a change to one file leaves the other chunks as they were.
		if crc32.ChecksumIEEE([]byte(f.Path))%filesPerChunk == 0 {
			p.cut()
		}
	}
	chunks, where := p.finish()
	for i, f := range tree.Files {
		list[i].Where = where[f.Path]
	}
	text, _ = json.Marshal(list) // strings and numbers always marshal
	indexChunks, index := Pack("index", text)
	return append(chunks, indexChunks...), index
}
