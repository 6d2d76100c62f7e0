package program

import (
	"sdklog/internal/api"
	"sdklog/internal/reader/typescript/dts"
)

// augment notes what each `declare module "./widget" { interface Widget {…} }` adds.
func (p *Program) augment(files []*File) {
	p.merged = map[*dts.Decl][]Decl{}
	p.augmenters = map[string][]*dts.Decl{}
	p.outside = map[string]Decl{}
	additions := map[*Scope][]*Scope{}
	r := p.Resolver()
	for _, f := range files {
		for _, module := range f.Decls {
			if module.Kind != dts.Module || module.Body == nil {
				continue
			}
			scope := p.Inner(p.top(f), module)
			target := r.module(f, module.Name)
			if target != nil && target.Package == module.Name { // `declare global` too, as no file has that name
				p.augmentOutside(dotted(module.Name), scope)
				continue
			}
			if target != nil && target.Module != nil && target.Module != scope {
				additions[target.Module] = append(additions[target.Module], scope)
			}
			for _, d := range module.Body.Decls {
				if found := r.descend(target, d.Name); found.Key() != nil && found.Key() != d {
					p.merge(found.Decls[0], Decl{d, scope})
				}
			}
		}
	}
	p.additions = additions
	clear(p.starTables) // they were made without those
}

// augmentOutside notes what a scope adds to the globals, or to a module of another package.
func (p *Program) augmentOutside(module string, scope *Scope) {
	for _, d := range scope.Decls {
		if d.Kind == dts.Import || !scope.Exports(d) {
			continue
		}
		name := api.Join(module, api.Segment(d.Name))
		switch first, known := p.outside[name]; {
		case !known:
			p.outside[name] = Decl{d, scope}
		case first.Scope != scope:
			p.merge(first, Decl{d, scope})
		}
	}
}

func (p *Program) merge(first, addition Decl) {
	file := first.Scope.File.Path
	p.merged[first.Decl] = append(p.merged[first.Decl], addition)
	p.augmenters[file] = append(p.augmenters[file], addition.Decl)
}
