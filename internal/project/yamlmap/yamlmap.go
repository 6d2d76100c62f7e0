// Package yamlmap looks into the mappings of Pulumi's YAML files, which have too many forms to be decoded
// into structs. Any node may be nil, and one that is no mapping has no entries.
package yamlmap

import (
	"strings"

	"go.yaml.in/yaml/v3"
)

// MergeKey is the key of an entry that brings in those of another mapping: `<<: *shared`.
const MergeKey = "<<"

// An Entry is one key with its value. In place of an alias, the value is the node that it refers to.
type Entry struct{ Key, Value *yaml.Node }

// Entries returns the entries of a mapping as they are written.
func Entries(node *yaml.Node) []Entry {
	node = resolved(node)
	if node == nil || node.Kind != yaml.MappingNode {
		return nil
	}
	var entries []Entry
	for i := 0; i+1 < len(node.Content); i += 2 {
		entries = append(entries, Entry{node.Content[i], resolved(node.Content[i+1])})
	}
	return entries
}

func resolved(node *yaml.Node) *yaml.Node {
	if node != nil && node.Alias != nil {
		return node.Alias
	}
	return node
}

// Merged returns the mappings that an entry under [MergeKey] brings in: one, or a list of them.
func Merged(entry Entry) []*yaml.Node {
	if entry.Value.Kind == yaml.SequenceNode {
		return entry.Value.Content
	}
	return []*yaml.Node{entry.Value}
}

// Get returns the value under a key, or nil. Like Pulumi, it ignores case. It also looks in the mappings
// that are merged in.
func Get(node *yaml.Node, key string) *yaml.Node {
	entries := Entries(node)
	for _, entry := range entries {
		if entry.Key.Value == MergeKey {
			for _, mapping := range Merged(entry) {
				entries = append(entries, Entries(mapping)...)
			}
		}
	}
	for _, entry := range entries {
		if strings.EqualFold(entry.Key.Value, key) {
			return entry.Value
		}
	}
	return nil
}

// Text returns the scalar under a key, or "".
func Text(node *yaml.Node, key string) string {
	value := Get(node, key)
	if value == nil {
		return ""
	}
	return value.Value
}
