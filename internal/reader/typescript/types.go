package typescript

import (
	"math"
	"strconv"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/reader/typescript/dts"
)

// A converted type has undefined and the dialect's wrappers taken off.
type converted struct {
	*api.Type
	undefined bool
	wrappers  api.Wrappers
}

var keywords = map[string]*api.Type{
	"string": api.String, "number": api.Number, "boolean": api.Boolean, "void": api.Void, "undefined": api.Undefined,
	"any": api.AnyType, "unknown": {Form: api.Any, Name: "unknown"},
	"true": literal("true", api.Boolean), "false": literal("false", api.Boolean),
}

func literal(text string, primitive *api.Type) *api.Type {
	return &api.Type{Form: api.Literal, Name: text, Elems: []*api.Type{primitive}}
}

// numberText makes 16, 16.0 and 0x10 one literal. Any other expression stays as it is.
func numberText(written string) string {
	if whole, err := strconv.ParseInt(written, 0, 64); err == nil {
		return strconv.FormatInt(whole, 10)
	}
	if value, err := strconv.ParseFloat(written, 64); err == nil && !math.IsInf(value, 0) {
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return written
}

// Type converts a type, which is any if nil.
func (c Context) Type(t *dts.Type) *api.Type { return c.inside(t, 0) }

// inside converts a type that stands inside another, where undefined has no place of its own to be noted.
func (c Context) inside(t *dts.Type, depth int) *api.Type {
	return c.withUndefined(c.convert(t, depth))
}

func (c Context) withUndefined(t converted) *api.Type {
	// Generators add and drop undefined inside wrappers at will.
	if t.undefined && !c.nested {
		return api.NewUnion([]*api.Type{t.Type, api.Undefined})
	}
	return t.Type
}

// convert converts a type. depth counts the types around it, up to the nearest object.
func (c Context) convert(t *dts.Type, depth int) converted {
	if t == nil {
		return converted{Type: api.AnyType}
	}
	if depth > MaxNesting {
		c.noteOverflow()
		return converted{Type: api.Unread}
	}
	if t.Kind == dts.Ref && t.Args == nil && t.Module == "" && keywords[t.Name] != nil {
		return converted{Type: keywords[t.Name]}
	}
	if inner, wrappers := c.dialect.Unwrap(c, t); inner != nil {
		result := c.convert(inner, depth)
		result.wrappers |= wrappers
		return result
	}
	switch t.Kind {
	case dts.String:
		return converted{Type: literal(strconv.Quote(t.Name), api.String)}
	case dts.Number:
		return converted{Type: literal(numberText(t.Name), api.Number)}
	case dts.Array:
		return c.array(t.Args[0], t.Readonly, depth)
	case dts.Union:
		return c.union(t, depth)
	case dts.Intersection:
		return c.intersection(t, depth)
	case dts.Object:
		return c.literalObject(t, depth)
	case dts.Func:
		return converted{Type: c.function([]*dts.Member{{Type: t}}, depth)}
	case dts.Computed:
		return converted{Type: c.computed(t, depth)}
	case dts.Typeof:
		return converted{Type: c.valueOf(t, depth)}
	}
	return c.reference(t, depth)
}

func (c Context) noteOverflow() {
	if c.overflow == nil {
		c.overflow = c.current
	}
}

func (c Context) container(form api.Form, elem *dts.Type, depth int) converted {
	inner := c.convert(elem, depth+1)
	result := converted{Type: &api.Type{Form: form, Elems: []*api.Type{c.withUndefined(inner)}}}
	if inner.wrappers&api.AsInput != 0 {
		result.wrappers = api.AsInputElements | inner.wrappers&api.Resolvable
	} else if inner.wrappers&api.AsOutput != 0 {
		result.wrappers = api.AsOutputElements
	}
	return result
}

func (c Context) array(elem *dts.Type, readonly bool, depth int) converted {
	result := c.container(api.ArrayOf, elem, depth)
	if readonly && !c.nested {
		result.Name = api.Readonly
	}
	return result
}

func (c Context) union(t *dts.Type, depth int) (result converted) {
	members := make([]*api.Type, 0, 2)
	hasPlain := false
	for _, arg := range t.Args {
		member := c.convert(arg, depth)
		result.undefined = result.undefined || member.undefined || member.Is("undefined")
		result.wrappers |= member.wrappers
		if !member.Is("undefined") && !member.Is("never") {
			members = append(members, member.Type)
			hasPlain = hasPlain || member.wrappers&api.Late == 0
		}
	}
	if hasPlain && result.wrappers&api.AsOutput != 0 { // T | Output<T> is Input<T>, spelt out
		result.wrappers = result.wrappers&^(api.AsOutput|api.AsPromise) | api.AsInput
	}
	if len(members) == 0 {
		return converted{Type: api.Undefined}
	}
	result.Type = api.NewUnion(members)
	return result
}

func (c Context) intersection(t *dts.Type, depth int) converted {
	var parts []*dts.Type
	for _, part := range t.Args {
		// `string & {}` is any string; it only keeps an editor's list of the literals beside it.
		isEmpty := part.Kind == dts.Object && len(part.Members) == 0
		hasNoKeys := part.Name == "Record" && len(part.Args) == 2 && part.Args[0].Name == "never"
		if !isEmpty && !hasNoKeys {
			parts = append(parts, part)
		}
	}
	switch {
	case len(parts) == 1 && !c.nested && (parts[0].Name == "string" || parts[0].Name == "number"):
		return converted{Type: &api.Type{Form: api.Named, Name: parts[0].Name, Open: true}}
	case len(parts) == 1:
		return c.convert(parts[0], depth)
	case c.nested || len(parts) == 0:
		return converted{Type: c.inlineObject(t)}
	}
	result := &api.Type{Form: api.Intersection}
	for _, part := range parts {
		result.Elems = append(result.Elems, c.inside(part, depth+1))
	}
	return converted{Type: result}
}

// literalObject converts { … }, which may be a map or a function in disguise.
func (c Context) literalObject(t *dts.Type, depth int) converted {
	if special, ok := c.mapOrFunction(t.Members, depth); ok {
		return special
	}
	return converted{Type: c.inlineObject(t)}
}

// mapOrFunction converts the members of an object that has only an index signature, or only call signatures.
func (c Context) mapOrFunction(list []dts.Member, depth int) (converted, bool) {
	if len(list) == 1 && list[0].Kind == dts.Index {
		return c.container(api.MapOf, list[0].Type, depth), true
	}
	var calls []*dts.Member
	for i := range list {
		if list[i].Kind != dts.Call {
			return converted{}, false
		}
		calls = append(calls, &list[i])
	}
	if calls == nil {
		return converted{}, false
	}
	return converted{Type: c.function(calls, depth)}, true
}

func (c Context) computed(t *dts.Type, depth int) *api.Type {
	inner := c.flat().declareInner(t.Members)
	return &api.Type{Form: api.Computed, Name: strings.ReplaceAll(t.Name, dts.Hole, api.Hole), Elems: inner.all(t.Args, depth)}
}

// all converts type arguments and the like.
func (c Context) all(types []*dts.Type, depth int) (list []*api.Type) {
	for _, t := range types {
		list = append(list, c.inside(t, depth+1))
	}
	return list
}
