package typescript

import (
	"slices"
	"strconv"

	"sdklog/internal/api"
	"sdklog/internal/reader/typescript/dts"
)

// combined merges A & B, or A | B, where a property is required only if every member requires it.
func (c Context) combined(t *dts.Type) (all members) {
	required := map[string]int{}
	parts := 0
	for _, arg := range t.Args {
		if arg.Kind == dts.Ref && arg.Name == "undefined" {
			continue
		}
		part := c.membersOf(arg)
		for i := range part.Props {
			if !part.Props[i].Optional {
				required[part.Props[i].Name]++
			}
		}
		all.add(part)
		parts++
	}
	all.Props = slices.Clone(all.Props)
	for i := range all.Props {
		count := required[all.Props[i].Name]
		all.Props[i].Optional = count == 0 || t.Kind == dts.Union && count < parts
	}
	return all
}

// reshapes reports whether t is one of TypeScript's helpers that make an object type from other types.
func reshapes(t *dts.Type) bool {
	switch t.Name {
	case "Omit", "Pick", "Record":
		return len(t.Args) == 2
	case "Partial", "Required":
		return len(t.Args) == 1
	}
	return false
}

// canReshape reports whether the object and the keys of such a helper are plain to see.
func (c Context) canReshape(t *dts.Type) bool {
	if c.variable(t.Args[0].Name) != nil {
		return false
	}
	if t.Name == "Record" {
		return c.keys(t.Args[0]) != nil
	}
	return len(t.Args) == 1 || c.keys(t.Args[1]) != nil
}

// keys returns the names in a union of strings, or nil for any other type.
func (c Context) keys(t *dts.Type) map[string]bool {
	union := c.Nested().Type(t)
	values := union.Members()
	if union.Form == api.Choice {
		values = union.Elems
	}
	keys := map[string]bool{}
	for _, value := range values {
		if value.Form != api.Literal {
			return nil
		}
		name, err := strconv.Unquote(value.Name)
		if err != nil {
			name = value.Name // a number
		}
		keys[api.Segment(name)] = true
	}
	return keys
}

func (c Context) reshaped(t *dts.Type) members {
	if t.Name == "Record" {
		return c.record(t)
	}
	c.allBases = true
	m := c.membersOf(t.Args[0])
	m.Props = slices.Clone(m.Props)
	if len(t.Args) == 1 {
		for i := range m.Props {
			m.Props[i].Optional = t.Name == "Partial"
			m.Props[i].Explicit = false
		}
		return m
	}
	keys := c.keys(t.Args[1])
	m.Props = slices.DeleteFunc(m.Props, func(p api.Prop) bool { return keys[p.Name] == (t.Name == "Omit") })
	return m
}

// record writes out Record<"a" | "b", T>.
func (c Context) record(t *dts.Type) (m members) {
	p := c.Property(&dts.Member{Type: t.Args[1]})
	for key := range c.keys(t.Args[0]) {
		p.Name = key
		m.Props = append(m.Props, p)
	}
	m.Props = SortProps(m.Props)
	return m
}
