package uses

import (
	"maps"
	"slices"

	"sdklog/internal/project/program"
)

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
	for _, c := range s.modules.contains {
		link(c.module, c.exports)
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
	users := slices.Collect(maps.Keys(reach(direct, importers)))
	reached := reach(users, imports)
	return slices.DeleteFunc(slices.Clone(files), func(file *program.File) bool { return !reached[file.Exports] })
}

// reach returns some nodes of a graph, and all that their edges lead to.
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
