package chunk

import (
	"sdklog/internal/compare/filediff"
)

// Diffs packs the readable hunks of each diff under its path, in the order given. A file without
// hunks has no entry in where.
func Diffs(diffs []*filediff.Diff) (chunks []Chunk, where map[string]string) {
	p := newPacker()
	var hunks []byte
	for _, d := range diffs {
		hunks = d.AppendReadableHunks(hunks[:0])
		if len(hunks) > 0 {
			p.add(d.Path, hunks)
		}
	}
	return p.finish()
}
