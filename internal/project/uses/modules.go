package uses

import (
	"maps"
	"path"
	"slices"
	"strings"

	"sdklog/internal/project/program"
)

// modules finds the project's own files behind its imports.
type modules struct {
	exports  map[moduleKey]*program.Expr
	resolved map[importKey]*program.Expr
	members  []member
	aliases  []program.Alias // those of the deepest folders first
}

// A member says that a module holds the exports of a file, or of a module below it.
type member struct{ module, exports *program.Expr }

// A moduleKey names a module by its path without an extension. In Python and Go that may be a folder.
type moduleKey struct {
	language program.Language
	path     string
}

type importKey struct {
	language     program.Language
	folder, name string
}

func newModules(files []*program.File) *modules {
	m := &modules{exports: map[moduleKey]*program.Expr{}, resolved: map[importKey]*program.Expr{}}
	for _, file := range files {
		stem := strings.TrimSuffix(file.Path, path.Ext(file.Path))
		switch file.Language {
		case program.TypeScript:
			m.add(file, strings.TrimSuffix(stem, ".d"), spreads(file.Exports))
		case program.Python:
			m.add(file, path.Clean(strings.TrimSuffix(stem, "__init__")), file.Exports.Parts)
		case program.Go:
			m.add(file, path.Dir(file.Path), file.Exports.Parts)
		case program.Aliases:
			m.aliases = append(m.aliases, file.Aliases...)
		}
	}
	slices.SortStableFunc(m.aliases, func(a, b program.Alias) int { return len(b.Within) - len(a.Within) })
	return m
}

func (m *modules) add(file *program.File, name string, exports []*program.Expr) {
	module := m.module(file, name)
	module.Add(exports...)
	m.members = append(m.members, member{module, file.Exports})
}

// module returns the object that holds a module's exports, which it makes if need be.
func (m *modules) module(file *program.File, name string) *program.Expr {
	key := moduleKey{file.Language, name}
	if m.exports[key] != nil {
		return m.exports[key]
	}
	module := &program.Expr{Op: program.Object, File: file, Line: 1}
	m.exports[key] = module
	if file.Language == program.Python && name != "." { // a package has its modules as members
		parent := m.module(file, path.Dir(name))
		parent.Add(&program.Expr{Op: program.Field, Name: path.Base(name), Of: module, File: file, Line: 1})
		m.members = append(m.members, member{parent, module})
	}
	return module
}

// resolve returns the exports of the module that a file imports, or nil if it is not the project's.
func (m *modules) resolve(from *program.File, name string) *program.Expr {
	key := importKey{from.Language, path.Dir(from.Path), name}
	module, known := m.resolved[key]
	if known {
		return module
	}
	for _, candidate := range m.candidates(key) {
		module = m.exports[moduleKey{from.Language, candidate}]
		if module != nil {
			break
		}
	}
	m.resolved[key] = module
	return module
}

// candidates returns the paths that an import may mean, the likeliest first.
func (m *modules) candidates(key importKey) []string {
	name := key.name
	switch {
	case key.language == program.TypeScript:
		return m.scriptCandidates(key.folder, name)
	case key.language == program.Python && strings.HasPrefix(name, "."):
		rest := strings.TrimLeft(name, ".")
		up := strings.Repeat("../", len(name)-len(rest)-1)
		return []string{path.Join(key.folder, up, strings.ReplaceAll(rest, ".", "/"))}
	case isStandard(name):
		return nil
	case key.language == program.Python:
		return fromAnyRoot(key.folder, strings.ReplaceAll(name, ".", "/"))
	case name == ".":
		return []string{key.folder}
	}
	// A Go import is the module's name, which may have any length, and then a folder.
	var all []string
	for _, rest, found := strings.Cut(name, "/"); found; _, rest, found = strings.Cut(rest, "/") {
		all = append(all, fromAnyRoot(key.folder, rest)...)
	}
	return all
}

func (m *modules) scriptCandidates(folder, name string) []string {
	var stems []string
	switch first, rest, _ := strings.Cut(name, "/"); {
	case first == "." || first == "..":
		stems = []string{path.Join(folder, name)}
	case first == "@" || first == "~": // the usual aliases for the root
		stems = append(m.aliased(folder, name), fromAnyRoot(folder, rest)...)
	case rest != "": // a tsconfig.json above the project may make any folder the root
		stems = append(m.aliased(folder, name), fromAnyRoot(folder, name)...)
	default:
		stems = m.aliased(folder, name)
	}
	var all []string
	for _, stem := range stems {
		all = append(all, stem, path.Join(stem, "index"), strings.TrimSuffix(stem, path.Ext(stem)))
	}
	return all
}

// aliased returns the paths that the project's aliases give for an import in a folder.
func (m *modules) aliased(folder, name string) (paths []string) {
	for _, alias := range m.aliases {
		prefix, suffix, hasStar := strings.Cut(alias.Pattern, "*")
		starred, hasPrefix := strings.CutPrefix(name, prefix)
		starred, hasSuffix := strings.CutSuffix(starred, suffix)
		if !hasPrefix || !hasSuffix || !hasStar && starred != "" {
			continue
		}
		if alias.Within != "." && !strings.HasPrefix(folder+"/", alias.Within+"/") {
			continue
		}
		for _, target := range alias.Targets {
			paths = append(paths, strings.Replace(target, "*", starred, 1))
		}
	}
	return paths
}

// fromAnyRoot returns a path as seen from a folder and from each one above it, and from their src.
func fromAnyRoot(folder, name string) []string {
	all := []string{path.Join(folder, name), path.Join(folder, "src", name)}
	if folder == "." {
		return all
	}
	return append(all, fromAnyRoot(path.Dir(folder), name)...)
}

// connected returns the files that can have to do with a wanted package: those that import one, directly
// or not, and all that they import. That leaves out bundles, and an application beside its infrastructure.
func (s *solver) connected(files []*program.File) []*program.File {
	// Files and modules, by their exports, are the nodes of one graph.
	imports := map[*program.Expr][]*program.Expr{}
	importers := map[*program.Expr][]*program.Expr{}
	link := func(from, to *program.Expr) {
		imports[from] = append(imports[from], to)
		importers[to] = append(importers[to], from)
	}
	for _, member := range s.modules.members {
		link(member.module, member.exports)
	}
	var direct []*program.Expr
	for _, file := range files {
		for _, e := range file.Exprs {
			if e.Op != program.Import {
				continue
			}
			if s.isWanted(e) {
				direct = append(direct, file.Exports)
			} else if module := s.modules.resolve(file, e.Name); module != nil {
				link(file.Exports, module)
			}
		}
	}
	reached := reach(slices.Collect(maps.Keys(reach(direct, importers))), imports)
	return slices.DeleteFunc(slices.Clone(files), func(file *program.File) bool { return !reached[file.Exports] })
}

func reach(from []*program.Expr, edges map[*program.Expr][]*program.Expr) map[*program.Expr]bool {
	reached := map[*program.Expr]bool{}
	for ; len(from) > 0; from = from[1:] {
		if !reached[from[0]] {
			reached[from[0]] = true
			from = append(from, edges[from[0]]...)
		}
	}
	return reached
}
