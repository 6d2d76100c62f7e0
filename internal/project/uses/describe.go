package uses

import (
	"slices"

	"sdklog/internal/project/program"
)

// describe returns all that an expression may be, in the form in which a [Use] has it.
func (c *collector) describe(e *program.Expr) Values { return c.describeAll(e, c.valuesOf(e)) }

// describeAll converts values that are met at an expression.
func (c *collector) describeAll(at *program.Expr, values []value) Values {
	var described Values
	for _, v := range mostTelling(values) {
		described = append(described, c.describeOne(at, v))
	}
	return described
}

// mostTelling chooses between what a variable is given and what its declared type allows. In
// `const size: string = "big"` that is "big". The type counts only where some of what is given is unknown,
// as in `const size: string = load()`, and then stands in for that.
func mostTelling(values []value) []value {
	if len(values) == 0 {
		return []value{unknown}
	}
	given := slices.DeleteFunc(slices.Clone(values), value.isDeclared)
	switch {
	case len(given) == len(values):
		return values
	case len(given) > 0 && !slices.ContainsFunc(given, value.isOpaque):
		return given
	}
	return slices.DeleteFunc(slices.Clone(values), value.isOpaque)
}

func (c *collector) describeOne(at *program.Expr, v value) *Value {
	switch {
	case v.chain != nil:
		return &Value{Place: at.Place(), Chain: v.chain, Text: nameOf(at)}
	case v.is(program.Unknown):
		return &Value{Place: at.Place(), Text: nameOf(at)}
	case !v.is(program.Object) && !v.is(program.List):
		return &Value{Place: at.Place(), Op: v.expr.Op, Text: v.expr.Name, Parameters: len(v.expr.Parts)}
	case v.is(program.Object) && v.isDeclared():
		return &Value{Place: at.Place(), Op: program.Object, Open: true}
	case c.described[v] != nil:
		return c.described[v]
	}
	described := &Value{Place: v.expr.Place(), Op: v.expr.Op}
	c.described[v] = described // before its parts, which may lead back to it
	if v.is(program.List) {
		items := c.items(v, "")
		if len(items) > 0 {
			described.Items = c.describeAll(v.expr, items)
		}
		return described
	}
	c.addFields(described, v.expr, map[*program.Expr]bool{})
	return described
}

// nameOf returns the last name in an expression: roles for cluster.roles[0].
func nameOf(e *program.Expr) string {
	if e.Op == program.Item {
		return nameOf(e.Of)
	}
	return e.Name
}

// addFields adds the fields of an object, with those that it spreads and those stored in it later.
func (c *collector) addFields(to *Value, object *program.Expr, seen map[*program.Expr]bool) {
	if seen[object] {
		return
	}
	seen[object] = true
	for _, part := range c.partsOf(object) {
		if part.Op != program.Spread {
			to.Fields = append(to.Fields, Field{Place: part.Place(), Name: part.Name, Values: c.describe(valueIn(part))})
			continue
		}
		for _, spread := range mostTelling(c.valuesOf(part.Of)) {
			switch {
			case spread.is(program.Object) && !spread.isDeclared() && len(seen)+len(c.partsOf(spread.expr)) < maxSpread:
				c.addFields(to, spread.expr, seen)
			case spread.chain != nil || spread.is(program.Object) || spread.is(program.Unknown):
				to.Open = true
			}
		}
	}
}
