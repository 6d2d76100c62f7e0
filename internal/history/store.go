package history

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"strings"

	"github.com/klauspost/compress/s2"

	"sdklog/internal/compare/chunk"
	"sdklog/internal/history/cache"
)

// A store keeps results in the cache. An entry is a line that names its chunks, each an entry of its
// own, and then the value. A result counts as present only if all its chunks are.
type store struct{ cache *cache.Cache }

func chunkKey(name string) cache.Key { return cache.KeyOf("chunk", name) }

func (s store) put(key cache.Key, value any, chunks []chunk.Chunk) error {
	names := make([]string, len(chunks))
	for i, c := range chunks {
		names[i] = c.Name
		if err := s.cache.Put(cache.Results, chunkKey(c.Name), c.Data); err != nil {
			return err
		}
	}
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(value); err != nil {
		return err
	}
	header := []byte(strings.Join(names, " ") + "\n")
	return s.cache.Put(cache.Results, key, append(header, s2.EncodeBetter(nil, encoded.Bytes())...))
}

func (s store) entry(key cache.Key) (chunks []string, value []byte, ok bool) {
	data, ok := s.cache.Get(cache.Results, key)
	names, value, _ := bytes.Cut(data, []byte("\n"))
	return strings.Fields(string(names)), value, ok
}

func (s store) has(key cache.Key) bool {
	chunks, _, ok := s.entry(key)
	if !ok {
		return false
	}
	for _, name := range chunks {
		if _, err := s.chunk(name); err != nil {
			return false
		}
	}
	return true
}

func (s store) get(key cache.Key, value any) (chunks []string, err error) {
	chunks, compressed, ok := s.entry(key)
	if !ok {
		return nil, s.lost()
	}
	encoded, err := s2.Decode(nil, compressed)
	if err != nil {
		return nil, err
	}
	return chunks, gob.NewDecoder(bytes.NewReader(encoded)).Decode(value)
}

func (s store) chunk(name string) ([]byte, error) {
	data, ok := s.cache.Get(cache.Results, chunkKey(name))
	if !ok {
		return nil, s.lost()
	}
	return data, nil
}

func (s store) lost() error {
	return fmt.Errorf("a result in %s was deleted or damaged during this run; run again", s.cache.Dir())
}
