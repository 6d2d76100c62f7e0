// Package uses works out how a project uses the packages that it imports. It knows no API: a use is a
// [Chain] of names and calls that starts at an import, with the place where it is written and the
// values that it is given.
//
// Values are followed through variables, fields, parameters, results and the project's own imports,
// without regard to order: a variable has every value that is ever assigned to it. What cannot be
// followed is [program.Unknown].
package uses

import "sdklog/internal/project/program"

// A Chain is a way from an import to something in it. `new shop.Widget(…).size` is the chain
// Import "shop", Member "Widget", Call, Member "size". Equal chains are the same pointer.
type Chain struct {
	Parent *Chain
	Step   program.Op // Import or Global at the start; then Member, Item, Call or Instance
	Name   string
	Root   *Root
	length int
}

// A Root is where chains start.
type Root struct {
	Language program.Language
	Module   string // as the import spells it; empty for a global
	Wanted   bool   // it belongs to a package that is being checked
}

// String spells a chain as shop.Widget().rules[].port. A value of the type shop.Rule is shop.Rule{}.
func (c *Chain) String() string {
	switch c.Step {
	case program.Member:
		return c.Parent.String() + "." + c.Name
	case program.Item:
		return c.Parent.String() + "[]"
	case program.Call:
		return c.Parent.String() + "()"
	case program.Instance:
		return c.Parent.String() + "{}"
	}
	return c.Name
}

// A Use is one place where a chain is written.
type Use struct {
	program.Place
	Chain *Chain
	// Arguments are those of a call, by position. Keywords has those passed by name, as one object.
	Arguments []Values
	Keywords  *Value
	Spreads   bool // so the last Arguments may not be there
	Discarded bool // the result of the call is not used
	// Given is what is stored in a member, or what is declared to have a type.
	Given Values
}

// Values are all that one expression may be.
type Values []*Value

// A Value is one thing that a program passes.
type Value struct {
	program.Place
	Op         program.Op // one for which IsValue holds; Unknown if there is a Chain
	Text       string     // of a Literal; or the name of the variable or member that holds an Unknown
	Chain      *Chain     // if it comes from an import
	Fields     []Field    // of an Object
	Open       bool       // the Object may have more fields
	Items      Values     // of a List
	Parameters int        // of a Function
}

// A Field is a property of an object. Its name is empty if it is computed.
type Field struct {
	program.Place
	Name   string
	Values Values
}

// Found is how a project uses the wanted packages.
type Found struct {
	Uses []Use // in the order of the files

	// Lost has the chains whose values go where they cannot be followed, and Strays has the members
	// that are read from values that cannot be followed. In `pick(widget).size`, with pick from another
	// package, widget is lost and size is a stray, which may well be the widget's.
	Lost   map[*Chain]bool
	Strays map[Stray][]program.Place
	// Keys has by name the keys that the project writes, other than directly in a call of a wanted
	// package. A value that cannot be followed may have them.
	Keys map[string][]program.Place
}

// A Stray is the name of a member, in one language.
type Stray struct {
	Language program.Language
	Name     string
}

// Find follows the values of a project. wanted says which imports are of interest.
func Find(files []*program.File, wanted func(language program.Language, module string) bool) *Found {
	s := solve(files, wanted)
	c := &collector{
		solver:    s,
		found:     &Found{Strays: map[Stray][]program.Place{}, Keys: map[string][]program.Place{}},
		described: map[value]*Value{},
		lostLists: map[*program.Expr]bool{},
		direct:    map[*program.Expr]bool{},
	}
	s.forEach(c.collect)
	for _, file := range files {
		for _, e := range file.Exprs {
			c.noteKey(e)
		}
	}
	for collection := range s.truncated {
		c.loseDeep(c.items(value{expr: collection}, ""), 0)
	}
	c.found.Lost = s.lost
	return c.found
}
