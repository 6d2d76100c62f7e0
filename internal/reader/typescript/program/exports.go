package program

import (
	"maps"
	"path"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/reader/typescript/dts"
)

// An Export is one public name.
type Export struct {
	Name    string
	Symbol  *Symbol
	Subpath bool   // it is reached from another entry than the main one
	Outside bool   // it is added to the globals or to another package, whose name it starts with
	Same    string // of a module or namespace whose exports are listed under another name: that name
}

// A lister lists exports module by module, breadth first, so that each is first met under its shortest name.
type lister struct {
	*Resolver
	visit    func(Export) (enter bool)
	queue    []Export
	entered  map[*dts.Scope]string
	problems []api.Problem
}

// Exports calls visit with each public name, those of the main entry first. visit says whether to
// list what a module or namespace holds. The problems are exports that could not be followed.
func (p *Program) Exports(visit func(Export) (enter bool)) []api.Problem {
	l := &lister{Resolver: p.Resolver(), visit: visit, entered: map[*dts.Scope]string{}}
	for _, e := range p.entries {
		whole := l.whole(p.Files[e.file.Path])
		if isOneValue(whole) {
			// export = shop: what the namespace holds stands beside it, not under it.
			l.visit(Export{Name: api.Join(e.module, dts.Default), Symbol: whole, Subpath: e.module != ""})
			whole = &Symbol{Decls: namespacesOf(whole)}
		}
		l.offer(Export{Name: e.module, Symbol: whole, Subpath: e.module != ""})
		l.listQueued()
	}
	for _, name := range slices.Sorted(maps.Keys(p.outside)) {
		d := p.outside[name]
		if found := l.local(d.Scope, d.Name); found != nil {
			l.offer(Export{Name: name, Symbol: found, Outside: true})
		}
	}
	l.listQueued()
	return l.problems
}

// isOneValue is true of what a file exports with `export =`, unless that is a mere namespace.
func isOneValue(whole *Symbol) bool {
	return whole.Module == nil && (len(whole.Decls) > 1 || !whole.Is(dts.Namespace))
}

// IsOneValue reports whether requiring the package gives a function, class or constant.
func (p *Program) IsOneValue() bool {
	main := p.bySubpath[""]
	return main != nil && isOneValue(p.Resolver().whole(p.Files[main.Path]))
}

func (l *lister) listQueued() {
	for ; len(l.queue) > 0; l.queue = l.queue[1:] {
		l.list(l.queue[0])
	}
}

func namespacesOf(s *Symbol) (namespaces []Decl) {
	for _, d := range s.Decls {
		if d.Kind == dts.Namespace {
			namespaces = append(namespaces, d)
		}
	}
	return namespaces
}

// offer shows an export to the visitor, and queues what it holds.
func (l *lister) offer(e Export) {
	var body *dts.Scope
	if e.Symbol.Module != nil {
		body = e.Symbol.Module.Scope
	} else if namespace := e.Symbol.Decl(dts.Namespace); namespace.Decl != nil {
		body = namespace.Body
	}
	first, entered := l.entered[body]
	if entered && first != "" {
		e.Same = first
	}
	enter := e.Name == "" || l.visit(e)
	if enter && body != nil && !entered {
		l.entered[body] = e.Name
		l.queue = append(l.queue, e)
	}
}

// list offers all that a module or namespace exports.
func (l *lister) list(holder Export) {
	var scopes []*Scope
	var foreign []string
	if holder.Symbol.Module != nil {
		stars := l.starTable(holder.Symbol.Module)
		scopes = slices.Clone(stars.scopes)
		foreign = stars.foreign
	}
	for _, d := range namespacesOf(holder.Symbol) {
		scopes = append(scopes, l.Inner(d.Scope, d.Decl))
	}
	listed := map[string]bool{dts.Assigned: true}
	var renamed []Export // these wait, so that a module with two names goes by that of its folder
	for i, scope := range scopes {
		l.checkWhole(holder.Name, scope)
		for _, d := range scope.Decls {
			if !scope.Exports(d) || listed[d.Name] || d.Name == dts.Default && i > 0 { // a star leaves out the default
				continue
			}
			listed[d.Name] = true
			name := api.Join(holder.Name, api.Segment(d.Name))
			e := Export{Name: name, Symbol: l.exported(scope, d.Name), Subpath: holder.Subpath, Outside: holder.Outside}
			switch {
			case e.Symbol == nil:
				l.problem(name, scope, int(d.Lines.Name), "the export "+d.Name+" leads nowhere")
			case e.Symbol.Module != nil && path.Base(path.Dir(e.Symbol.Module.File.Path)) != d.Name:
				renamed = append(renamed, e)
			default:
				l.offer(e)
			}
		}
	}
	for _, e := range renamed {
		l.offer(e)
	}
	if foreign != nil {
		l.visit(Export{Name: api.Join(holder.Name, api.AllOthers), Symbol: &Symbol{Package: strings.Join(foreign, ", ")}, Subpath: holder.Subpath})
	}
}

// checkWhole notes why a scope may export more than can be seen.
func (l *lister) checkWhole(module string, scope *Scope) {
	for _, star := range scope.Stars {
		if l.module(scope.File, star) == nil {
			l.problem(module+".", scope, scope.File.lineOf(star), "there are no declarations for "+star)
		}
	}
	if assigned := scope.Lookup(dts.Assigned); assigned != nil && l.exported(scope, dts.Assigned) == nil {
		l.problem(module+".", scope, int(assigned[0].Lines.Name), "`export =` leads nowhere")
	}
	for _, e := range scope.File.Errors {
		if e.Nameless && scope.Parent == nil {
			l.problem(module+".", scope, e.Line, e.Message)
		}
	}
}

func (l *lister) problem(hides string, scope *Scope, line int, message string) {
	l.problems = append(l.problems, api.Problem{File: scope.File.Path, Line: max(line, 1), Message: message, Dangling: true, Module: hides})
}

// Exporters returns the export statements that name a declaration, in the files that lie in its folder or above.
func (p *Program) Exporters(name, file string) (lines []api.Lines) {
	for folder := path.Dir(file); ; folder = path.Dir(folder) {
		if index := p.Files[path.Join(folder, "index.d.ts")]; index != nil {
			lines = append(lines, p.exportersIn(index, name, file)...)
		}
		if folder == "." || folder == "/" {
			return lines
		}
	}
}

func (p *Program) exportersIn(index *File, name, file string) (lines []api.Lines) {
	add := func(line int) {
		lines = append(lines, api.Lines{File: index.Path, First: line, Name: line, Last: line})
	}
	for _, d := range index.Lookup(name) {
		add(int(d.Lines.Name))
	}
	for _, specifier := range index.Imports {
		source, _ := p.imported(index, specifier)
		if source != nil && (source.Path == file || isIndexAbove(source.Path, file)) {
			add(index.lineOf(specifier))
		}
	}
	return lines
}

func isIndexAbove(index, file string) bool {
	return path.Base(index) == "index.d.ts" && strings.HasPrefix(file, path.Dir(index)+"/")
}

// lineOf returns the line of an import's quoted specifier.
func (f *File) lineOf(specifier string) int {
	text := f.source.Text
	at := max(strings.Index(text, specifier+`"`), strings.Index(text, specifier+"'"), 0)
	return 1 + strings.Count(text[:at], "\n")
}
