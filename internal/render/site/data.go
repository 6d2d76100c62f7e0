package site

import (
	"encoding/json"

	"sdklog/internal/compare/chunk"
	"sdklog/internal/output"
)

// Search and the upgrade page read their data as JSON in chunks, which load under file:// too.

// packJSON returns the chunks that hold data under a name, and where a script finds it in them.
func packJSON(name string, data any) (chunks []chunk.Chunk, where string) {
	text, _ := json.Marshal(data) // it holds only strings, numbers and lists of them
	return chunk.Pack(name, text)
}

// chunkFiles returns the files of chunks that are in memory.
func (p *packageSite) chunkFiles(chunks []chunk.Chunk) (files []output.File) {
	for _, c := range chunks {
		files = append(files, p.chunkFile(c.Name, func(string) ([]byte, error) { return c.Data, nil }))
	}
	return files
}

// A table numbers distinct values, so that rows can refer to them.
type table[T comparable] struct {
	values []T
	index  map[T]int
}

func (t *table[T]) add(value T) (index int, isNew bool) {
	if index, known := t.index[value]; known {
		return index, false
	}
	if t.index == nil {
		t.index = map[T]int{}
	}
	t.index[value] = len(t.values)
	t.values = append(t.values, value)
	return len(t.values) - 1, true
}

func (t *table[T]) number(value T) int {
	index, _ := t.add(value)
	return index
}
