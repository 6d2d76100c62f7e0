// Package pulumi turns the files of an SDK into its API. It parses each file, then links the
// declarations folder by folder. Given the previous version, it keeps the parse of every unchanged
// file and the subjects of every folder whose inputs are unchanged; the result is the same either way.
package pulumi

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/reader/pulumi/script"
	"sdklog/internal/reader/typescript/dts"
	"sdklog/internal/source/tarball"
)

// MaxNesting is the limit on how deeply types may nest.
const MaxNesting = 200

// An SDK is one version of a package, read. It never changes once Read returns.
type SDK struct {
	Tree *tarball.Tree
	API  *api.Package

	offsets offsets
	root    string             // the folder of the entry point, with a trailing slash unless empty
	sources map[string]*source // by the path of the .d.ts
	modules map[string]*module // by folder
}

// A source is a .d.ts file and the .js beside it.
type source struct {
	file, js *tarball.File
	decls    *dts.File
	script   *script.File // nil without a .js, or if nothing declared here needs it
}

// Read reads a package. previous, which may be nil, only makes it quicker. The one error is a
// [tarball.UnreadableError], for types that nest past the limit.
func Read(tree *tarball.Tree, previous *SDK) (*SDK, error) {
	s := &SDK{Tree: tree, API: &api.Package{}, offsets: offsets{}, modules: map[string]*module{}}
	s.API.Locator = s.offsets
	s.root = entryFolder(tree, readManifest(tree, s.API))
	if previous == nil || previous.root != s.root {
		previous = &SDK{}
	}
	if err := s.parse(previous); err != nil {
		return nil, err
	}

	said := map[string]bool{}
	for _, folder := range slices.Sorted(maps.Keys(s.modules)) {
		m := s.modules[folder]
		if err := s.update(m, previous, previous.modules[folder]); err != nil {
			return nil, err
		}
		for _, d := range m.dangling {
			line := s.offsets.Lines(d.pos).Last
			if problem := (api.Problem{File: d.pos.file, Line: line, Message: d.name + " is not declared", Dangling: true}); !said[d.name] {
				s.API.Problems, said[d.name] = append(s.API.Problems, problem), true
			}
		}
		for _, src := range m.sources {
			s.API.Subjects = append(s.API.Subjects, m.subjects[src]...)
		}
	}
	slices.SortStableFunc(s.API.Subjects, func(a, b *api.Subject) int { return a.Compare(b.ID) })
	s.API.Subjects = slices.CompactFunc(s.API.Subjects, func(a, b *api.Subject) bool { return a.Name == b.Name })
	if s.API.IsSDK() {
		s.API.Dialect = api.Pulumi
	} else {
		s.API.Subjects = nil // any library may declare an enum
	}
	return s, nil
}

// parse fills sources, and modules with their sources.
func (s *SDK) parse(previous *SDK) error {
	s.sources = make(map[string]*source, len(previous.sources))
	for _, f := range s.Tree.Files {
		stem, ok := strings.CutSuffix(f.Path, ".d.ts")
		if !ok || !strings.HasPrefix(stem, s.root) || strings.Contains(stem, "node_modules/") {
			continue
		}
		src := readSource(f, s.Tree.File(stem+".js"), previous.sources[f.Path])
		s.sources[f.Path] = src
		for name, b := range src.decls.Blocks {
			s.offsets[block{f.Path, name}] = b.Offset
		}
		for _, e := range src.decls.Errors {
			if e.TooDeep {
				return tooDeep(f.Path, e.Line)
			}
			s.API.Problems = append(s.API.Problems, api.Problem{File: f.Path, Line: e.Line, Message: e.Message})
		}

		folder, _ := path.Split(f.Path[len(s.root):])
		if strings.HasPrefix(folder, "tests/") || strings.HasPrefix(folder, "scripts/") {
			continue
		}
		if s.modules[folder] == nil {
			s.modules[folder] = &module{}
		}
		s.modules[folder].sources = append(s.modules[folder].sources, src)
	}
	return nil
}

func readSource(file, js *tarball.File, old *source) *source {
	if old == nil {
		old = &source{}
	}
	if old.file == file && old.js == js {
		return old
	}
	src := &source{file: file, js: js, decls: old.decls}
	if old.file != file {
		src.decls = dts.Parse(file.Text, old.decls)
	}
	switch {
	case js == nil || !slices.ContainsFunc(src.decls.Decls, isImplemented) && !script.HasNestedDefaults(js.Text):
	case js == old.js && old.script != nil:
		src.script = old.script
	default:
		src.script = script.Read(js.Text)
	}
	return src
}

func isImplemented(d *dts.Decl) bool {
	return d.Kind == dts.Class || d.Kind == dts.Function || d.Kind == dts.Namespace
}

func tooDeep(file string, line int) error {
	return &tarball.UnreadableError{Cause: fmt.Sprintf("%s:%d: types are over the limit of %d levels of nesting", file, line, MaxNesting)}
}
