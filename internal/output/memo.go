package output

import (
	"bytes"
	"context"
	"encoding/gob"
	"maps"
	"slices"
)

// A Memo describes a site that was built, so that the next build can skip what is unchanged.
// It is never believed without a look at the files themselves.
type Memo struct {
	Site  string // for the caller: a key of the whole site
	files map[string]entry
}

type entry struct {
	Key  string
	Hash uint64 // xxh3
	Size int64
}

// savedMemo has slices in place of the map, so that equal memos give equal bytes.
type savedMemo struct {
	Site    string
	Paths   []string
	Entries []entry
}

// Marshal encodes the memo for [ParseMemo].
func (m Memo) Marshal() []byte {
	saved := savedMemo{Site: m.Site, Paths: m.paths()}
	for _, name := range saved.Paths {
		saved.Entries = append(saved.Entries, m.files[name])
	}
	var out bytes.Buffer
	_ = gob.NewEncoder(&out).Encode(saved) // neither the type nor the writer can fail
	return out.Bytes()
}

// ParseMemo decodes a memo. Anything else gives the empty memo.
func ParseMemo(data []byte) Memo {
	var saved savedMemo
	if gob.NewDecoder(bytes.NewReader(data)).Decode(&saved) != nil || len(saved.Paths) != len(saved.Entries) {
		return Memo{}
	}
	m := Memo{Site: saved.Site, files: make(map[string]entry, len(saved.Paths))}
	for i, name := range saved.Paths {
		if CheckPath(name) != nil {
			return Memo{}
		}
		m.files[name] = saved.Entries[i]
	}
	return m
}

func (m Memo) paths() []string { return slices.Sorted(maps.Keys(m.files)) }

func (m Memo) size() (total int64) {
	for _, e := range m.files {
		total += e.Size
	}
	return total
}

// Intact reports whether building the memo's site into dir would change nothing.
func Intact(dir string, m Memo, jobs int) (Stats, bool) {
	d := &disk{dir: dir}
	paths := m.paths()
	if text, err := readManifestText(d); err != nil || len(paths) == 0 || text != formatManifest(paths) {
		return Stats{}, false
	}
	if staging, err := d.lookup(stagingName); err != nil || staging.info != nil {
		return Stats{}, false
	}
	verify := func(w *worker, i int) error { return d.verify(w, paths[i], m) }
	if each(context.Background(), make([]worker, max(jobs, 1)), len(paths), verify) != nil {
		return Stats{}, false
	}
	return Stats{Unchanged: len(paths), Bytes: m.size()}, true
}

// Sizes returns the size of each file of the site, by path.
func (m Memo) Sizes() map[string]int64 {
	sizes := make(map[string]int64, len(m.files))
	for name, e := range m.files {
		sizes[name] = e.Size
	}
	return sizes
}
