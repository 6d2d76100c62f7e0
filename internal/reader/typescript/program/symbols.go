package program

import (
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/reader/typescript/dts"
)

// A Scope is a file or a namespace, with what lies around it.
type Scope struct {
	*dts.Scope
	File   *File
	Parent *Scope // nil for a file
	Name   string // the dotted namespace within the file
}

func (p *Program) top(f *File) *Scope {
	if p.scopes[&f.Scope] == nil {
		p.scopes[&f.Scope] = &Scope{Scope: &f.Scope, File: f}
	}
	return p.scopes[&f.Scope]
}

// Inner returns the scope of a namespace or module that is declared in outer.
func (p *Program) Inner(outer *Scope, d *dts.Decl) *Scope {
	if p.scopes[d.Body] == nil {
		p.scopes[d.Body] = &Scope{Scope: d.Body, File: outer.File, Parent: outer, Name: api.Join(outer.Name, d.Name)}
	}
	return p.scopes[d.Body]
}

// Exports reports whether others can import a declaration of the scope under its own name.
func (s *Scope) Exports(d *dts.Decl) bool {
	return d.Exported || !s.Sealed && !d.OnlyDefault && d.Kind != dts.Import && d.Kind != dts.Module && d.Name != ""
}

// A Decl is a declaration, and where it stands.
type Decl struct {
	*dts.Decl
	Scope *Scope
}

// A Symbol is what a name refers to: declarations, a whole module, or something in another package.
// A nil Symbol was not found.
type Symbol struct {
	Decls    []Decl
	Member   string // set if only this member of Decls is meant, as in Colour.Red
	TypeOnly bool   // it was reached through `export type`, and so is no value
	Module   *Scope
	Package  string // the module of another package, as imported
	Name     string // within Package; empty for all of it
}

// Decl returns the symbol's first declaration of a kind. Without one, its Decl is nil.
func (s *Symbol) Decl(kind dts.DeclKind) Decl {
	if s != nil {
		for _, d := range s.Decls {
			if d.Kind == kind {
				return d
			}
		}
	}
	return Decl{}
}

// Is reports whether the symbol has a declaration of a kind.
func (s *Symbol) Is(kind dts.DeclKind) bool { return s.Decl(kind).Decl != nil }

// Key is equal for symbols that are the same declarations, also in another version that shares them.
func (s *Symbol) Key() *dts.Decl {
	if s == nil || s.Decls == nil {
		return nil
	}
	return s.Decls[0].Decl
}

// ForeignName spells a name of another package, such as cloud.iam.Role, however it was imported.
func (s *Symbol) ForeignName() string {
	module := strings.TrimPrefix(s.Package, "node:")
	if strings.HasPrefix(module, "@") {
		_, module, _ = strings.Cut(module, "/")
	}
	name := strings.ReplaceAll(module, "/", ".")
	if inside := strings.TrimPrefix(strings.TrimPrefix(s.Name, dts.Default), "."); inside != "" {
		name += "." + inside
	}
	return name
}
