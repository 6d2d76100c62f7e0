package uses

import (
	"path"
	"slices"
	"strings"

	"sdklog/internal/project/program"
)

// modules finds the project's own files behind its imports.
type modules struct {
	exports  map[moduleKey]*program.Expr
	resolved map[importKey]*program.Expr
	contains []containment
	aliases  []program.Alias // those of the deepest folders first
}

// A containment says that a module holds the exports of a file, or of a module below it.
type containment struct{ module, exports *program.Expr }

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
	m.contains = append(m.contains, containment{module, file.Exports})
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
		m.contains = append(m.contains, containment{parent, module})
	}
	return module
}

// ForeignImports returns the imports of what is no module of the project, in the order of the files.
func ForeignImports(files []*program.File) []*program.Expr {
	m := newModules(files)
	// Any folder of Python may be installed as a package, as a generated SDK in sdks/shop/pulumi_shop is.
	ownPython := map[string]bool{}
	for key := range m.exports {
		if key.language == program.Python {
			ownPython[path.Base(key.path)] = true
		}
	}
	var imports []*program.Expr
	for _, file := range files {
		for _, e := range file.Exprs {
			if e.Op != program.Import || m.resolve(file, e.Name) != nil {
				continue
			}
			top, _, _ := strings.Cut(e.Name, ".")
			if file.Language != program.Python || !ownPython[top] {
				imports = append(imports, e)
			}
		}
	}
	return imports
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
	case name == program.OwnPackage:
		return []string{key.folder}
	}
	// A Go import is the module's name, which may have any length, and then a folder.
	var all []string
	segments := strings.Split(name, "/")
	for first := 1; first < len(segments); first++ {
		all = append(all, fromAnyRoot(key.folder, strings.Join(segments[first:], "/"))...)
	}
	return all
}

func (m *modules) scriptCandidates(folder, name string) []string {
	var stems []string
	first, rest, _ := strings.Cut(name, "/")
	switch {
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
