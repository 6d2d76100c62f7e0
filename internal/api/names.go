package api

import (
	"strconv"
	"strings"
)

// Names and paths are segments joined by dots. A segment that holds a dot itself is in quotes or
// brackets: labels."app.example/name", or Queue.[Symbol.iterator].

// Segment returns a declared name as one segment.
func Segment(name string) string {
	if name == "" || strings.ContainsAny(name, `."[`) {
		return strconv.Quote(name)
	}
	return name
}

// Segments splits a name or path. An empty one has no segments.
func Segments(path string) (segments []string) {
	for path != "" {
		end := segmentEnd(path)
		segments = append(segments, path[:end])
		path = strings.TrimPrefix(path[end:], ".")
	}
	return segments
}

// segmentEnd returns the length of the first segment.
func segmentEnd(path string) int {
	enclosed := 0
	switch path[0] {
	case '"':
		quoted, _ := strconv.QuotedPrefix(path) // empty if the quote never closes
		enclosed = len(quoted)
	case '[':
		enclosed = strings.IndexByte(path, ']') + 1
	}
	if dot := strings.IndexByte(path[enclosed:], '.'); dot >= 0 {
		return enclosed + dot
	}
	return len(path)
}

// Leaf returns the last segment of a name or path.
func Leaf(path string) string {
	if strings.HasSuffix(path, `"`) || strings.HasSuffix(path, "]") {
		segments := Segments(path)
		return segments[len(segments)-1]
	}
	return path[strings.LastIndexByte(path, '.')+1:]
}

// Parent returns a name or path without its last segment.
func Parent(path string) string {
	return path[:max(len(path)-len(Leaf(path))-1, 0)]
}

// Join appends to a name or path, which may be empty.
func Join(path, rest string) string {
	if path == "" {
		return rest
	}
	return path + "." + rest
}

// AllOthers is the last segment of the subject that stands for all that a module re-exports from other packages.
const AllOthers = "*"
