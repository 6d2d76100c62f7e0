// Package manifest reads package.json: the fields that are compared, and where the entry points are.
package manifest

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/reader/typescript/dts"
	"sdklog/internal/source/tarball"
)

// Path is where a package has it.
const Path = "package.json"

// A Manifest is one package.json. The zero Manifest has no fields.
type Manifest struct {
	text   string
	fields map[string]any
}

// Parse reads a package.json, which is nil if it is missing.
func Parse(f *tarball.File) (Manifest, *api.Problem) {
	if f == nil {
		return Manifest{}, &api.Problem{File: Path, Line: 1, Message: "the file is missing"}
	}
	m := Manifest{text: strings.TrimPrefix(f.Text, "\uFEFF")}
	err := json.Unmarshal([]byte(m.text), &m.fields)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return Manifest{}, &api.Problem{File: f.Path, Line: 1 + strings.Count(m.text[:syntax.Offset], "\n"), Message: syntax.Error()}
	}
	if err != nil || m.fields == nil {
		return Manifest{}, &api.Problem{File: f.Path, Line: 1, Message: "not a JSON object"}
	}
	return m, nil
}

// Has reports whether there is a top-level field.
func (m Manifest) Has(field string) bool { return m.fields[field] != nil }

// Text returns a top-level field, if it is a string.
func (m Manifest) Text(field string) string {
	text, _ := m.fields[field].(string)
	return text
}

// Version returns the version as npm publishes it: without a leading v or build data.
func (m Manifest) Version() string {
	version, _, _ := strings.Cut(strings.TrimPrefix(m.Text("version"), "v"), "+")
	return version
}

// Subject returns the fields by dotted path, with the extra ones. It is nil if the file could not be
// read, so that no field is reported as removed.
func (m Manifest) Subject(extra map[string]string) *api.Subject {
	if m.fields == nil {
		return nil
	}
	values := map[string]string{}
	for field, value := range m.fields {
		// These differ in every release, or are npm's own notes.
		if field != "version" && field != "gitHead" && field != "exports" && !strings.HasPrefix(field, "_") {
			flatten(field, value, 1, values)
		}
	}
	maps.Copy(values, extra)
	lines := m.lines()
	if m.Has("exports") {
		values["exports"] = "listed"
	}
	for subpath, target := range m.exports() {
		path := "exports." + api.Segment(subpath)
		values[path] = moduleSystems(target)
		lines[path] = cmp.Or(lines["exports."+subpath], lines["exports"])
	}

	s := &api.Subject{ID: api.ManifestID, Token: m.Version(), File: Path, Input: &api.Object{}}
	unit := &dts.Unit{File: Path}
	for _, path := range slices.Sorted(maps.Keys(values)) {
		field := api.Prop{Name: path, Type: api.String, Default: values[path]}
		if line := lines[path]; line > 0 {
			field.Origin = &dts.Span{Unit: unit, First: line, Name: line, Last: line}
		}
		s.Input.Props = append(s.Input.Props, field)
	}
	return s
}

const maxDepth = 3

func flatten(path string, value any, depth int, values map[string]string) {
	if object, ok := value.(map[string]any); ok && depth < maxDepth {
		for key, inner := range object {
			flatten(path+"."+key, inner, depth+1, values)
		}
		return
	}
	text, ok := value.(string)
	if !ok {
		encoded, _ := json.Marshal(value) // it was decoded from JSON
		text = string(encoded)
	}
	// "a.b" and {"a": {"b": …}} share a path; the order of the map must not pick the winner.
	values[path] = max(values[path], text)
}

// lines returns the line of each key, by dotted path.
func (m Manifest) lines() map[string]int32 {
	lines := map[string]int32{}
	decoder := json.NewDecoder(strings.NewReader(m.text))
	line := int32(1)
	counted := int64(0)
	var read func(path string, depth int)
	read = func(path string, depth int) {
		// The text was decoded once already, so errors cannot occur.
		isObject := strings.HasPrefix(strings.TrimLeft(m.text[decoder.InputOffset():], " \t\r\n:"), "{")
		if !isObject || depth == maxDepth {
			_ = decoder.Decode(new(json.RawMessage))
			return
		}
		_, _ = decoder.Token()
		for decoder.More() {
			token, _ := decoder.Token()
			key, _ := token.(string)
			line += int32(strings.Count(m.text[counted:decoder.InputOffset()], "\n"))
			counted = decoder.InputOffset()
			lines[api.Join(path, key)] = line
			read(api.Join(path, key), depth+1)
		}
		_, _ = decoder.Token()
	}
	read("", 0)
	return lines
}
