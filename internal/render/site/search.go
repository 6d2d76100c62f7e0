package site

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/compare/chunk"
	"sdklog/internal/output"
)

// The data that assets/search/data.ts reads. A package is cut into shards of whole modules, and
// each shard's subjects are stored apart from their properties, which are most of the bytes. So the
// first keystroke waits for few names, and a search within one resource loads one shard's properties.

const (
	// A shard ends with the module in which it reaches this many rows, or within it at twice as many.
	shardRows = 30_000
	// A property is one row, and a subject with its tokens and address is as long as this many.
	subjectRows = 10
)

// A searchIndex says where a package's search data is.
type searchIndex struct {
	Name   string        `json:"name"`
	Folder string        `json:"folder"`
	Shards []searchShard `json:"shards"`
}

// A searchShard has the addresses of a searchNames and of its searchProps.
type searchShard struct {
	Names string `json:"names"`
	Props string `json:"props,omitempty"`
}

type searchNames struct {
	Releases []searchRelease `json:"releases,omitempty"` // in the first shard, newest first
	Subjects []searchSubject `json:"subjects,omitempty"`
}

type searchRelease struct {
	Version string `json:"version"`
	Page    string `json:"page"`
	Date    string `json:"date"`
}

type searchSubject struct {
	api.ID
	Tokens []string `json:"tokens,omitempty"`
	Page   string   `json:"page"`
	State  string   `json:"state,omitempty"`
}

// searchFiles returns the package's search data, and notes where it is for searchList.
func (p *packageSite) searchFiles() (files []output.File) {
	store := func(data any) string {
		chunks, where := packJSON("search", data)
		files = append(files, p.chunkFiles(chunks)...)
		return where
	}
	index := searchIndex{Name: p.log.Name, Folder: p.folder}
	for i, subjects := range searchShards(p.log.Subjects, shardRows) {
		var names searchNames
		if i == 0 {
			names.Releases = p.searchReleases()
		}
		for _, s := range subjects {
			names.Subjects = append(names.Subjects, searchSubject{s.ID, s.Tokens, p.subject(s.ID), stateOf(s)})
		}
		shard := searchShard{Names: store(names)}
		props := searchPropsOf(subjects)
		if props.Rows != nil {
			shard.Props = store(props)
		}
		index.Shards = append(index.Shards, shard)
	}
	p.indexes = append(p.indexes, index)

	// Two modules can be so alike that their properties make the same chunk.
	slices.SortFunc(files, func(a, b output.File) int { return strings.Compare(a.Path, b.Path) })
	return slices.CompactFunc(files, func(a, b output.File) bool { return a.Path == b.Path })
}

// searchShards cuts subjects, which are in order of name, into at least one shard.
func searchShards(subjects []*changelog.Subject, size int) (shards [][]*changelog.Subject) {
	start := 0
	rows := 0
	for i, s := range subjects {
		if rows >= size && s.Module() != subjects[i-1].Module() || rows >= 2*size {
			shards = append(shards, subjects[start:i])
			start = i
			rows = 0
		}
		rows += subjectRows
		if s.Current != nil {
			rows += len(s.Current.Props)
		}
	}
	return append(shards, subjects[start:])
}

func (p *packageSite) searchReleases() (releases []searchRelease) {
	for _, r := range slices.Backward(p.log.Releases) {
		releases = append(releases, searchRelease{r.Version, p.release(r), date(r.Published)})
	}
	return releases
}

// searchList is the one chunk with a fixed name: pages can point to it without changing when it does.
func (s *Site) searchList() output.File {
	return output.File{Path: searchPath, Render: func(out *bytes.Buffer) error {
		chunks, _ := packJSON("packages", s.indexes)
		if len(chunks) > 1 {
			return fmt.Errorf("%d packages are more than search can list", len(s.indexes))
		}
		chunk.WriteScript(out, chunks[0].Data)
		return nil
	}}
}
