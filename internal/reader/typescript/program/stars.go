package program

import (
	"slices"

	"sdklog/internal/reader/typescript/dts"
)

// A starTable says where the names come from that a module takes in by `export *`, or gets from augmentations.
type starTable struct {
	scopes  []*Scope // the module itself, and then the others, nearest first
	foreign []string // the other packages among them
	byName  map[string]*Scope
}

// A starSource is where one name comes from. The zero starSource is nowhere.
type starSource struct {
	scope   *Scope
	foreign string
}

func (s starSource) String() string {
	if s.scope != nil {
		return s.scope.File.Path
	}
	return "*" + s.foreign
}

// starTable is made once for each module, as a library's index may have hundreds of stars.
func (p *Program) starTable(module *Scope) *starTable {
	if t := p.starTables[module]; t != nil {
		return t
	}
	t := &starTable{scopes: []*Scope{module}}
	p.starTables[module] = t
	r := p.Resolver()
	seen := map[*Scope]bool{module: true}
	for i := 0; i < len(t.scopes); i++ { //nolint:intrange // the list grows
		t.scopes = append(t.scopes, p.additions[t.scopes[i]]...)
		for _, star := range t.scopes[i].Stars {
			switch m := r.module(t.scopes[i].File, star); {
			case m == nil:
			case m.Package != "":
				t.foreign = append(t.foreign, m.Package)
			case m.Module != nil && !seen[m.Module]:
				seen[m.Module] = true
				t.scopes = append(t.scopes, m.Module)
			}
		}
	}
	// An augmentation that repeats a name adds to its declaration, and must not stand in for it.
	slices.SortStableFunc(t.scopes[1:], func(a, b *Scope) int { return len(a.Name) - len(b.Name) })
	return t
}

func (t *starTable) source(name string) starSource {
	if t.byName == nil {
		t.byName = map[string]*Scope{}
		for _, scope := range t.scopes[1:] {
			for _, d := range scope.Decls {
				if scope.Exports(d) && d.Name != dts.Default && t.byName[d.Name] == nil {
					t.byName[d.Name] = scope
				}
			}
		}
	}
	if t.byName[name] == nil && t.foreign != nil {
		return starSource{foreign: t.foreign[0]}
	}
	return starSource{scope: t.byName[name]}
}
