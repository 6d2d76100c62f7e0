package uses

import (
	"strings"

	"sdklog/internal/project/program"
)

// A collector reads the uses off a solved project.
type collector struct {
	*solver
	found     *Found
	described map[value]*Value
	lostLists map[*program.Expr]bool // whose items have been noted as lost
	direct    map[*program.Expr]bool // written in the arguments of a wanted call
}

func (c *collector) collect(e *program.Expr) {
	switch e.Op {
	case program.Import, program.Instance:
		for _, v := range c.valuesOf(e) {
			if v.isWanted() {
				c.use(e, Use{Chain: v.chain})
			}
		}
	case program.Member, program.Store:
		c.collectMember(e)
	case program.Call:
		c.collectCall(e)
	case program.Fit:
		c.collectFit(e)
	}
}

func (c *collector) use(e *program.Expr, use Use) {
	use.Place = e.Place()
	c.found.Uses = append(c.found.Uses, use)
}

func (c *collector) collectMember(e *program.Expr) {
	isStray := false // its owner could not be followed
	for _, owner := range c.valuesOf(e.Of) {
		isStray = isStray || owner.isOpaque()
		for _, chain := range c.chainsAt(owner, e.Name) {
			use := Use{Chain: chain}
			if e.Op == program.Store {
				use.Given = c.describe(e.Parts[0])
			}
			c.use(e, use)
		}
	}
	switch {
	case isStray && e.Op == program.Member:
		stray := Stray{e.File.Language, e.Name}
		c.found.Strays[stray] = append(c.found.Strays[stray], e.Place())
	case isStray:
		c.loseAll(e.Parts[0])
	}
}

// chainsAt returns the wanted chains that a member is: its owner's, or those that a class inherits.
func (c *collector) chainsAt(owner value, name string) []*Chain {
	var chains []*Chain
	for _, source := range c.sources(owner, name) {
		if source.isWanted() && name != "" {
			chains = append(chains, c.step(source.chain, program.Member, name))
		}
	}
	return chains
}

func (c *collector) collectCall(call *program.Expr) {
	for _, callee := range c.valuesOf(call.Of) {
		var chains []*Chain
		switch {
		case callee.isWanted():
			chains = []*Chain{callee.chain}
		case callee.is(program.Object):
			chains = c.chainsAt(callee, program.Constructor)
		case !callee.is(program.Function) && conventionOf(call, callee) == nil && !isSink(call):
			for _, argument := range call.Parts {
				c.loseAll(argument)
			}
		}
		for _, chain := range chains {
			use := c.arguments(call)
			use.Chain = c.step(chain, program.Call, "")
			c.use(call, use)
			c.markDirect(call)
		}
	}
}

func (c *collector) arguments(call *program.Expr) Use {
	use := Use{Discarded: call.Discarded}
	keywords := &program.Expr{Op: program.Object, File: call.File, Line: call.Line}
	for _, argument := range call.Parts {
		switch {
		case argument.Op == program.Field, argument.Op == program.Spread && call.File.Language == program.Python:
			keywords.Add(argument)
		case argument.Op == program.Spread: // it may fill any of the places that are left
			const mostParameters = 8
			use.Spreads = true
			items := c.describeAll(argument, append(c.itemsOfAll(argument.Of), unknown))
			for range mostParameters {
				use.Arguments = append(use.Arguments, items)
			}
		default:
			use.Arguments = append(use.Arguments, c.describe(argument))
		}
	}
	if keywords.Parts != nil {
		use.Keywords = c.describeOne(call, value{expr: keywords})
	}
	return use
}

func (c *collector) collectFit(fit *program.Expr) {
	for _, declared := range c.valuesOf(fit.Of) {
		types := []value{declared}
		if declared.is(program.List) {
			types = c.items(declared, "")
		}
		for _, t := range types {
			if t.isWanted() {
				c.use(fit, Use{Chain: t.chain, Given: c.describe(fit.Parts[0])})
			}
		}
	}
}

// markDirect marks the objects and keys that are written right in a call's arguments. They go to that call
// alone, so no value that could not be followed has them.
func (c *collector) markDirect(e *program.Expr) {
	c.direct[e] = true
	for _, part := range e.Parts {
		c.direct[part] = true
		if part.Op == program.Field {
			part = part.Of
			c.direct[part] = true
		}
		if part.Op == program.Object || part.Op == program.List {
			c.markDirect(part)
		}
	}
}

// noteKey notes a name that is written as a key, or as a string that could be used for one.
func (c *collector) noteKey(e *program.Expr) {
	isKey := e.Op == program.Field || e.Op == program.Store || e.Op == program.Literal && !strings.Contains(e.Name, " ")
	if isKey && e.Name != "" && !c.direct[e] {
		c.found.Keys[e.Name] = append(c.found.Keys[e.Name], e.Place())
	}
}

// loseAll notes that an expression's values go out of sight, with the items of lists and of pairs in lists.
func (c *collector) loseAll(e *program.Expr) {
	if e.Op == program.Field || e.Op == program.Spread {
		e = e.Of
	}
	const listsOfPairs = 2
	c.loseDeep(c.valuesOf(e), listsOfPairs)
}

func (c *collector) loseDeep(values []value, depth int) {
	for _, v := range values {
		c.lose(v)
		if v.is(program.List) && depth > 0 && !c.lostLists[v.expr] {
			c.lostLists[v.expr] = true
			c.loseDeep(c.items(v, ""), depth-1)
		}
	}
}
