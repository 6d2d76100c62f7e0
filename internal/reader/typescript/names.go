package typescript

import (
	"cmp"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/reader/typescript/dts"
	"sdklog/internal/reader/typescript/program"
)

// A publicName is an export that the dialect keeps.
type publicName struct {
	program.Export
	role Role
}

// isModule reports whether a symbol is nothing but a holder of other names.
func (n publicName) isModule() bool {
	for _, d := range n.Symbol.Decls {
		if d.Kind != dts.Namespace {
			return false
		}
	}
	return n.Symbol.Package == "" && n.role != Whole
}

// listNames lists the public names, and picks the usual one of each symbol.
func (l *linker) listNames(expected int) (names []publicName, problems []api.Problem) {
	names = make([]publicName, 0, expected)
	taken := make(map[string]bool, expected)
	usual := make(map[*dts.Decl]int, expected) // by the symbol's key: a place in names
	problems = l.Exports(func(e program.Export) bool {
		name := publicName{e, l.dialect.Role(e)}
		if name.role == Dropped || e.Symbol.Is(dts.Broken) {
			return false
		}
		if taken[e.Name] { // such as by the main entry, before a subpath
			return name.isModule()
		}
		taken[e.Name] = true
		names = append(names, name)
		if key := e.Symbol.Key(); key != nil && e.Symbol.Member == "" && !name.isModule() {
			if other, known := usual[key]; !known || l.compareNames(name, names[other]) < 0 {
				usual[key] = len(names) - 1
			}
		}
		return name.role != Whole
	})
	l.names = make(map[*dts.Decl]string, len(usual))
	for key, place := range usual {
		l.names[key] = names[place].Name
	}
	return names, problems
}

// compareNames orders two names of one symbol, the more usual first.
func (l *linker) compareNames(a, b publicName) int {
	preferred := l.dialect.UsualName(a.Symbol)
	prefer := func(holds func(publicName) bool) int {
		switch {
		case holds(a) == holds(b):
			return 0
		case holds(a):
			return -1
		}
		return 1
	}
	return cmp.Or(
		prefer(func(n publicName) bool { return n.Name == preferred }),
		prefer(func(n publicName) bool { return n.role < Secondary }),
		prefer(func(n publicName) bool { return !n.Subpath }),
		prefer(func(n publicName) bool { return !n.Symbol.TypeOnly }),
		prefer(func(n publicName) bool { return api.Leaf(n.Name) != dts.Default }),
		strings.Count(a.Name, ".")-strings.Count(b.Name, "."),
		prefer(func(n publicName) bool { return api.Leaf(n.Name) == n.Symbol.Key().Name }),
		strings.Compare(a.Name, b.Name),
	)
}
