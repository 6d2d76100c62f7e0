package uses

import (
	"slices"

	"sdklog/internal/project/program"
)

// contents is what an object or a list holds, with what is stored in it later.
type contents struct {
	cell // for its readers
	// parts are Fields, Stores and Spreads; and in a list, also its items.
	parts   []*program.Expr
	byName  map[string][]*program.Expr
	spreads []*program.Expr
	stored  map[*program.Expr]bool
	stores  map[string]int // how many parts were stored under each name
}

func (s *solver) contentsOf(collection *program.Expr) *contents {
	c := s.objects[collection]
	if c == nil {
		c = &contents{}
		for _, part := range collection.Parts {
			c.insert(part)
		}
		s.objects[collection] = c
	}
	return c
}

func (c *contents) insert(part *program.Expr) {
	c.parts = append(c.parts, part)
	switch part.Op {
	case program.Spread:
		c.spreads = append(c.spreads, part)
	case program.Field, program.Store:
		if c.byName == nil {
			c.byName = map[string][]*program.Expr{}
		}
		c.byName[part.Name] = append(c.byName[part.Name], part)
	}
}

func (s *solver) partsOf(collection *program.Expr) []*program.Expr {
	c := s.contentsOf(collection)
	s.watch(&c.cell)
	return c.parts
}

// valueIn returns the expression whose value a part of a collection holds.
func valueIn(part *program.Expr) *program.Expr {
	switch part.Op {
	case program.Field:
		return part.Of
	case program.Store:
		return part.Parts[0]
	}
	return part
}

// store adds a part to an object or a list.
func (s *solver) store(owner value, part *program.Expr) {
	if !owner.is(program.Object) && !owner.is(program.List) {
		return
	}
	c := s.contentsOf(owner.expr)
	if c.stored[part] {
		return
	}
	if c.stored == nil {
		c.stored = map[*program.Expr]bool{}
		c.stores = map[string]int{}
	}
	c.stored[part] = true
	c.stores[part.Name]++
	count := c.stores[part.Name]
	switch {
	case count == s.width+1: // one unknown value stands for this and all later ones
		lost := &program.Expr{Op: program.Unknown, File: part.File, Line: part.Line}
		part = &program.Expr{Op: program.Field, Name: part.Name, Of: lost, File: part.File, Line: part.Line}
	case count > s.width:
		return
	}
	c.insert(part)
	s.wake(&c.cell)
}

// sources returns the values in which to look for a member: the owner, and what it spreads or inherits
// unless it has the member itself.
func (s *solver) sources(owner value, name string) []value {
	if s.isExhausted() {
		return nil
	}
	sources := []value{owner}
	for i := 0; i < len(sources); i++ {
		if len(sources) > s.width {
			return append(sources, unknown)
		}
		if !sources[i].is(program.Object) {
			continue
		}
		c := s.contentsOf(sources[i].expr)
		s.watch(&c.cell)
		if slices.ContainsFunc(c.byName[name], isField) {
			continue
		}
		for _, spread := range c.spreads {
			for _, v := range s.valuesOf(spread.Of) {
				if !slices.Contains(sources, v) {
					sources = append(sources, v)
				}
			}
		}
	}
	return sources
}

func isField(part *program.Expr) bool { return part.Op == program.Field }

// member returns the values of owner.name.
func (s *solver) member(owner value, name string) []value {
	var values []value
	for _, source := range s.sources(owner, name) {
		switch {
		case source.chain != nil:
			values = append(values, s.follow(source.chain, program.Member, name))
		case source.is(program.Object):
			c := s.contentsOf(source.expr)
			for _, part := range slices.Concat(c.byName[name], c.byName[""]) {
				values = append(values, s.valuesOf(valueIn(part))...)
			}
		case source.is(program.Unknown):
			values = append(values, unknown)
		}
	}
	return values
}

// items returns the items of a list or the values of an object. If an index is given and the list is
// written out item by item, it returns only that item.
func (s *solver) items(collection value, index string) []value {
	if s.isExhausted() {
		return nil
	}
	if item := s.itemAt(collection, index); item != nil {
		return s.valuesOf(item)
	}
	var items []value
	queue := []value{collection}
	for i := 0; i < len(queue); i++ {
		if len(queue) > s.width {
			return append(items, unknown)
		}
		switch v := queue[i]; {
		case v.chain != nil:
			items = append(items, s.follow(v.chain, program.Item, ""))
		case v.is(program.Unknown):
			items = append(items, unknown)
		case v.is(program.List) || v.is(program.Object):
			for n, part := range s.partsOf(v.expr) {
				if s.current != nil && n > 2*s.width { // more than an expression keeps
					s.truncated[v.expr] = true
					return append(items, unknown)
				}
				s.workLeft--
				if part.Op != program.Spread {
					items = append(items, s.valuesOf(valueIn(part))...)
					continue
				}
				for _, spread := range s.valuesOf(part.Of) {
					if !slices.Contains(queue, spread) {
						queue = append(queue, spread)
					}
				}
			}
		}
	}
	return items
}

// itemAt returns the item that is written at an index from 0 to 9, as in `[id, spec][1]`, or nil. A list of one
// may stand for any number of items, as a type or a comprehension does, so it gives nil too.
func (s *solver) itemAt(list value, index string) *program.Expr {
	if !list.is(program.List) || len(index) != 1 {
		return nil
	}
	parts := list.expr.Parts
	at := int(index[0] - '0')
	isSpread := func(part *program.Expr) bool { return part.Op == program.Spread }
	if len(parts) < 2 || at >= len(parts) || slices.ContainsFunc(parts[:at+1], isSpread) {
		return nil
	}
	return valueIn(parts[at])
}

func (s *solver) itemsOfAll(e *program.Expr) []value {
	var items []value
	for _, collection := range s.valuesOf(e) {
		items = append(items, s.items(collection, "")...)
	}
	return items
}
