package program

import (
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/reader/typescript/dts"
)

// MaxChain bounds chains of imports, aliases and base types, and with them recursion.
const MaxChain = 1000

// A Resolver finds what names refer to, and can note what it read to do so.
type Resolver struct {
	*Program
	reads map[Read]struct{} // nil if they are not wanted
	own   *File             // whose names need no note
	known map[scopedName]*Symbol
	busy  map[*dts.Decl]bool // the chain of imports being followed
}

type scopedName struct {
	scope *Scope
	name  string
}

// Resolver returns one that notes nothing.
func (p *Program) Resolver() *Resolver {
	return &Resolver{Program: p, known: map[scopedName]*Symbol{}, busy: map[*dts.Decl]bool{}}
}

// Resolve finds what a Ref or Typeof in a scope names.
func (r *Resolver) Resolve(scope *Scope, ref *dts.Type) *Symbol {
	if ref.Module != "" {
		return r.descend(r.module(scope.File, ref.Module), ref.Name)
	}
	// A nested type is named once or twice, but its namespace is named all over.
	if dot := strings.LastIndexByte(ref.Name, '.'); dot > 0 {
		if outer := r.resolveName(scope, ref.Name[:dot]); outer != nil && outer.Package == "" {
			return r.member(outer, ref.Name[dot+1:])
		}
	}
	return r.resolveName(scope, ref.Name)
}

// resolveName finds a dotted name, and remembers it.
func (r *Resolver) resolveName(scope *Scope, name string) *Symbol {
	key := scopedName{scope, name}
	found, ok := r.known[key]
	if ok {
		return found
	}
	r.known[key] = nil // an import may name itself
	first, rest, _ := strings.Cut(name, ".")
	for at := scope; at != nil && found == nil; at = at.Parent {
		found = r.local(at, first)
	}
	found = r.descend(found, rest)
	r.known[key] = found
	return found
}

// Declares reports whether a name, or the first part of a dotted one, is declared or imported where a scope can see it.
func (r *Resolver) Declares(scope *Scope, name string) bool {
	first, _, _ := strings.Cut(name, ".")
	for at := scope; at != nil; at = at.Parent {
		if slices.ContainsFunc(r.lookup(at, first), isInScope) {
			return true
		}
	}
	return false
}

// isInScope reports whether a declaration gives its scope a name. `export { a as b }` does not, but
// `export import b = x.a` does.
func isInScope(d *dts.Decl) bool {
	if d.Kind == dts.Import && d.Exported {
		return d.Type.Module == "" && strings.Contains(d.Type.Name, ".")
	}
	return d.Kind != dts.Module
}

// local finds a name as the scope itself sees it: declared or imported.
func (r *Resolver) local(scope *Scope, name string) *Symbol {
	var declared []Decl
	var imported *dts.Decl
	for _, d := range r.lookup(scope, name) {
		switch {
		case !isInScope(d):
		case d.Kind != dts.Import:
			declared = append(declared, Decl{d, scope})
		default:
			imported = d
		}
	}
	switch {
	case declared != nil:
		return r.symbol(declared)
	case imported != nil:
		return r.follow(scope, imported)
	}
	return nil
}

// symbol returns declarations of one name, with what augmentations add to them.
func (r *Resolver) symbol(decls []Decl) *Symbol {
	s := &Symbol{Decls: append(decls, r.merged[decls[0].Decl]...)}
	// A lazy index exports with `const Widget: typeof import("./widget").Widget`, and a type alias beside it.
	lazy := s.Decl(dts.Variable)
	if lazy.Decl != nil && lazy.Type != nil && lazy.Type.Kind == dts.Typeof && lazy.Type.Module != "" && lazy.Doc == "" {
		return r.follow(lazy.Scope, lazy.Decl)
	}
	return s
}

// follow finds what an import, or an export of something else, names.
func (r *Resolver) follow(scope *Scope, d *dts.Decl) *Symbol {
	if r.busy[d] || len(r.busy) > MaxChain {
		return nil
	}
	r.busy[d] = true
	defer delete(r.busy, d)
	found := r.target(scope, d)
	if found != nil && d.TypeOnly {
		found = new(*found)
		found.TypeOnly = true
	}
	return found
}

func (r *Resolver) target(scope *Scope, d *dts.Decl) *Symbol {
	if d.Type.Module == "" {
		return r.Resolve(scope, d.Type)
	}
	module := r.module(scope.File, d.Type.Module)
	found := r.descend(module, d.Type.Name)
	if found == nil && d.Type.Name == dts.Default && module != nil && module.Module == nil {
		return module // the default import of what `export =` exports
	}
	return found
}

func (r *Resolver) descend(s *Symbol, dotted string) *Symbol {
	for s != nil && dotted != "" {
		if s.Package != "" {
			return &Symbol{Package: s.Package, Name: api.Join(s.Name, dotted)}
		}
		var name string
		name, dotted, _ = strings.Cut(dotted, ".")
		s = r.member(s, name)
	}
	return s
}

// member finds a name inside a namespace or among a module's exports.
func (r *Resolver) member(s *Symbol, name string) *Symbol {
	if s.Module != nil {
		return r.exportOf(s.Module, name)
	}
	for _, d := range s.Decls {
		if d.Kind != dts.Namespace {
			continue
		}
		if found := r.exported(r.Inner(d.Scope, d.Decl), name); found != nil {
			return found
		}
	}
	if s.Is(dts.Enum) || s.Is(dts.Class) || s.Is(dts.Variable) {
		return &Symbol{Decls: s.Decls, Member: api.Join(s.Member, name)}
	}
	return nil
}

// exportOf finds an export of a module, which may come from `export *`.
func (r *Resolver) exportOf(module *Scope, name string) *Symbol {
	if found := r.exported(module, name); found != nil {
		return found
	}
	from := r.starTable(module).source(name)
	if module.Parent == nil {
		r.note(Read{Path: module.File.Path, Name: name, From: from.String()})
	}
	switch {
	case from.scope != nil:
		return r.exported(from.scope, name)
	case from.foreign != "":
		return &Symbol{Package: from.foreign, Name: name}
	}
	return nil
}

// exported finds what a scope itself exports under a name.
func (r *Resolver) exported(scope *Scope, name string) *Symbol {
	for _, d := range r.lookup(scope, name) {
		switch {
		case !scope.Exports(d):
		case d.Kind == dts.Import:
			return r.follow(scope, d)
		default:
			return r.local(scope, name)
		}
	}
	return nil
}

// module finds what an import in f names.
func (r *Resolver) module(f *File, specifier string) *Symbol {
	source, local := r.imported(f, specifier)
	if !local {
		return &Symbol{Package: specifier}
	}
	r.note(Read{Path: f.Path, Import: specifier})
	if source == nil || r.Files[source.Path] == nil {
		return nil
	}
	return r.whole(r.Files[source.Path])
}

// whole returns a file as its importers see it.
func (r *Resolver) whole(f *File) *Symbol {
	scope := r.top(f)
	// Older packages wrap all in `declare module "their-name" { … }`.
	for _, d := range r.lookup(scope, r.name) {
		if d.Kind == dts.Module && d.Body != nil && !scope.Sealed && !hasExports(scope) {
			scope = r.Inner(scope, d)
			break
		}
	}
	if assigned := r.exported(scope, dts.Assigned); assigned != nil {
		return assigned
	}
	return &Symbol{Module: scope}
}

func hasExports(scope *Scope) bool {
	for _, d := range scope.Decls {
		if d.Exported {
			return true
		}
	}
	return false
}
