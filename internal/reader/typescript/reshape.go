package typescript

import (
	"slices"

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

// reshapes reports whether t is one of TypeScript's helpers that derive one object type from another.
func reshapes(t *dts.Type) bool {
	switch t.Name {
	case "Omit", "Pick":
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
		keys[value.Name] = true
	}
	return keys
}

func (c Context) reshaped(t *dts.Type) members {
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
	m.Props = slices.DeleteFunc(m.Props, func(p api.Prop) bool {
		return (keys[`"`+p.Name+`"`] || keys[p.Name]) == (t.Name == "Omit")
	})
	return m
}
