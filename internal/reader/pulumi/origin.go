package pulumi

import "sdklog/internal/api"

// A block is a top-level namespace of a file, or with no name the rest of the file.
type block struct{ file, name string }

// A position is the lines of a declaration, counted from the start of its block so that they stay true
// in versions where the block has moved.
type position struct {
	*block
	first, name, last int32
}

func (p position) File() string { return p.file }

// offsets are the lines at which one version's blocks start.
type offsets map[block]int

func (o offsets) Lines(origin api.Origin) api.Lines {
	p := origin.(position)
	offset := o[*p.block]
	return api.Lines{File: p.file, First: offset + int(p.first), Name: offset + int(p.name), Last: offset + int(p.last)}
}
