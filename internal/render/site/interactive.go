package site

import (
	"bytes"
	"encoding/json"
	"slices"

	"sdklog/internal/changelog"
	"sdklog/internal/compare/chunk"
	"sdklog/internal/output"
)

// A toolPage is one that a script fills from chunks of data.
type toolPage struct {
	frame
	Package  string
	Chunks   string // the folder of the data
	Releases []*changelog.Release
}

// interactiveFiles returns the source page and the data for search.
func (p *section) interactiveFiles() []output.File {
	search, searchAt := packJSON("search", p.searchData())
	p.indexes = append(p.indexes, searchIndex{p.log.Name, p.folder, searchAt})

	page := toolPage{frame: p.frameOf(sourcePath, "Source of "+p.log.Name, p.log.Description), Package: p.log.Name, Chunks: dataFolder}
	page.Script = "source.ts"
	page.Wide = true
	page.Releases = p.sources()
	return append(p.chunkFiles(search), p.page(page.Path, "source.html", page))
}

// chunkFiles returns the files of chunks that are in memory.
func (p *section) chunkFiles(chunks []chunk.Chunk) (files []output.File) {
	for _, c := range chunks {
		files = append(files, p.chunkFile(c.Name, func(string) ([]byte, error) { return c.Data, nil }))
	}
	return files
}

// sources returns the releases whose files can be browsed: the latest, then the rest newest first.
func (p *section) sources() (releases []*changelog.Release) {
	for _, r := range slices.Backward(p.log.Releases) {
		switch {
		case r.SourceIndex == "":
		case r == p.log.Latest():
			releases = slices.Insert(releases, 0, r)
		default:
			releases = append(releases, r)
		}
	}
	return releases
}

func packJSON(name string, data any) ([]chunk.Chunk, string) {
	text, _ := json.Marshal(data) // it holds only strings, numbers and lists of them
	return chunk.Pack(name, text)
}

// A searchIndex says where a package's search data is.
type searchIndex struct {
	Name   string `json:"name"`
	Folder string `json:"folder"`
	Where  string `json:"where"`
}

// searchList is the one chunk with a fixed name: pages can point to it without changing when it does.
func (s *Site) searchList() output.File {
	return output.File{Path: searchPath, Render: func(out *bytes.Buffer) error {
		chunks, _ := packJSON("packages", s.indexes)
		chunk.WriteScript(out, chunks[0].Data)
		return nil
	}}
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
	t.index[value], t.values = len(t.values), append(t.values, value)
	return len(t.values) - 1, true
}

func (t *table[T]) number(value T) int {
	index, _ := t.add(value)
	return index
}
