package uses

import (
	"sdklog/internal/project/program"
)

func (s *solver) imported(e *program.Expr) value {
	language := e.File.Language
	if s.isWanted(e) {
		return s.start(e, Root{Language: language, Module: e.Name, Wanted: true})
	}
	if module := s.modules.resolve(e.File, e.Name); module != nil {
		return value{expr: module}
	}
	if isStandard(e.Name) {
		return s.start(e, Root{Language: language, Module: e.Name})
	}
	return unknown
}

// isWanted lets a Python module of the project's own hide a package, as Python does.
func (s *solver) isWanted(imported *program.Expr) bool {
	root := Root{Language: imported.File.Language, Module: imported.Name}
	wanted, isKnown := s.asked[root]
	if !isKnown {
		wanted = s.wanted(root.Language, root.Module)
		s.asked[root] = wanted
	}
	return wanted && (root.Language != program.Python || s.modules.resolve(imported.File, imported.Name) == nil)
}

func (s *solver) global(e *program.Expr) value {
	if !isConventional(e.Name) {
		return unknown
	}
	return s.start(e, Root{Language: e.File.Language})
}

func (s *solver) start(e *program.Expr, root Root) value {
	if s.roots[root] == nil {
		s.roots[root] = &root
	}
	return value{chain: s.intern(Chain{Step: e.Op, Name: e.Name, Root: s.roots[root]})}
}

func (s *solver) step(parent *Chain, step program.Op, name string) *Chain {
	return s.intern(Chain{Parent: parent, Step: step, Name: name, Root: parent.Root, length: parent.length + 1})
}

// follow returns the value one step along a chain. Outside the wanted packages, only the few chains
// that lead to a convention are told apart.
func (s *solver) follow(parent *Chain, step program.Op, name string) value {
	if parent.length == maxChain || !parent.Root.Wanted && !leadsToConvention(parent, step, name) {
		return unknown
	}
	return value{chain: s.step(parent, step, name)}
}

func (s *solver) intern(chain Chain) *Chain {
	known := s.chains[chain]
	if known == nil {
		known = new(chain)
		s.chains[chain] = known
	}
	return known
}

// instance returns a value of a type. The project's own types are written as values already.
func (s *solver) instance(class value) value {
	if class.chain == nil || class.chain.Step == program.Instance {
		return class
	}
	return s.follow(class.chain, program.Instance, "")
}
