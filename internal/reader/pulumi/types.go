package pulumi

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/reader/typescript/dts"
)

var builtins = map[string]*api.Type{
	"string": api.String, "number": api.Number, "boolean": api.Boolean, "any": api.AnyType, "unknown": api.AnyType,
	"true": literal("true", api.Boolean), "false": literal("false", api.Boolean), "object": mapOfAny,
}

var mapOfAny = &api.Type{Form: api.MapOf, Elems: []*api.Type{api.AnyType}}

// core is the types of @pulumi/pulumi that stand for plain ones.
var core = map[string]*api.Type{
	"ID": api.String, "URN": api.String, "Inputs": mapOfAny,
	"Asset": {Form: api.Named, Name: "asset"}, "Archive": {Form: api.Named, Name: "archive"},
}

func literal(text string, primitive *api.Type) *api.Type {
	return &api.Type{Form: api.Literal, Name: text, Elems: []*api.Type{primitive}}
}

// wrapped returns T of Input<T>, Output<T>, Promise<T> and the like, or nil for another type.
func (l *linker) wrapped(e *env, t *dts.Type) *dts.Type {
	if t.Kind != dts.Ref || len(t.Args) != 1 {
		return nil
	}
	name := t.Name
	if found := l.resolve(e, t); found != nil {
		name = found.inPulumi()
	}
	switch name {
	case "Input", "Output", "OutputInstance", "Promise", "Readonly":
		return t.Args[0]
	}
	return nil
}

// typ converts a type, and reports whether it admits undefined. depth counts arrays and maps.
func (l *linker) typ(e *env, t *dts.Type, depth int) (converted *api.Type, optional bool) {
	if t == nil {
		return api.AnyType, false
	}
	if depth > MaxNesting {
		l.overflow = true
		return api.Unread, false
	}
	if inner := l.wrapped(e, t); inner != nil {
		return l.typ(e, inner, depth)
	}
	switch t.Kind {
	case dts.String:
		return literal(strconv.Quote(t.Name), api.String), false
	case dts.Number:
		return literal(t.Name, api.Number), false
	case dts.Array:
		return l.container(api.ArrayOf, e, t.Args[0], depth), false
	case dts.Union:
		return l.union(e, t, depth)
	case dts.Object:
		if len(t.Members) == 1 && t.Members[0].Kind == dts.Index {
			return l.container(api.MapOf, e, t.Members[0].Type, depth), false
		}
		return l.object("", e, t), false
	case dts.Intersection:
		return l.object("", e, t), false
	case dts.Computed:
		return &api.Type{Form: api.Named, Name: t.Text()}, false
	}
	return l.reference(e, t, depth)
}

func (l *linker) container(form api.Form, e *env, elem *dts.Type, depth int) *api.Type {
	converted, _ := l.typ(e, elem, depth+1)
	return &api.Type{Form: form, Elems: []*api.Type{converted}}
}

func (l *linker) union(e *env, t *dts.Type, depth int) (converted *api.Type, optional bool) {
	members := make([]*api.Type, 0, 2)
	for _, arg := range t.Args {
		if arg.Kind == dts.Ref && arg.Name == "undefined" {
			optional = true
			continue
		}
		member, undefined := l.typ(e, arg, depth)
		members, optional = append(members, member), optional || undefined
	}
	if len(members) == 0 {
		return api.AnyType, true
	}
	return api.NewUnion(members), optional
}

func (l *linker) reference(e *env, t *dts.Type, depth int) (converted *api.Type, optional bool) {
	if builtin := builtins[t.Name]; builtin != nil {
		return builtin, false
	}
	found := l.resolve(e, t)
	switch {
	case found == nil:
		return l.global(e, t, depth), false
	case core[found.inPulumi()] != nil:
		return core[found.inPulumi()], false
	case found.external != "":
		return l.generic(found.externalName(), e, t, depth), false
	case found.decls == nil || found.decl(dts.Broken) != nil:
		return api.Unread, false
	}

	first := found.decls[0]
	if known, ok := l.declared[first]; ok {
		l.fragile = l.fragile || known.pending
		return known.typ, known.optional
	}
	var result declared
	if found.env.own {
		result.own = found.env.src.decls
	}
	if d := found.decl(dts.Interface); d != nil && found.decl(dts.Class) == nil && !isMap(d) {
		result.typ = l.object(d.Name, e, t)
	} else {
		// An alias that refers to itself is known by name from there on.
		byName := &api.Type{Form: api.Named, Name: l.publicName(found.env.src, first.Name)}
		l.declared[first] = declared{typ: byName, pending: true}
		result.typ, result.optional = l.expand(found, byName, depth)
	}
	l.declared[first] = result
	return result.typ, result.optional
}

func isMap(d *dts.Decl) bool {
	return len(d.Members) == 1 && d.Members[0].Kind == dts.Index && d.Extends == nil
}

// expand converts an enum, an alias or an interface that is a map. Anything else stays byName.
func (l *linker) expand(found *target, byName *api.Type, depth int) (converted *api.Type, optional bool) {
	alias := found.decl(dts.Alias)
	if members := l.enumMembers(found); members != nil {
		converted = choice(byName.Name, members)
		converted.Unnamed = listsBareValues(alias)
		return converted, false
	}
	l.fragile = l.fragile || max(depth, len(l.busy)) > MaxNesting/4
	if d := found.decl(dts.Interface); d != nil && found.decl(dts.Class) == nil {
		return l.container(api.MapOf, found.env, d.Members[0].Type, depth), false
	}
	if alias == nil || len(l.busy) > maxIndirection {
		return byName, false
	}
	l.busy[alias] = true
	defer delete(l.busy, alias)
	if converted, optional = l.typ(l.withParams(found.env, alias), alias.Type, depth); !fitsInline(converted) {
		converted = byName
	}
	return converted, optional
}

// fitsInline stops aliases that each use the last twice from doubling a type at every step.
func fitsInline(t *api.Type) bool {
	const maxSize = 2000
	size := 0
	t.Walk(func(*api.Type) { size++ })
	return size <= maxSize
}

// global converts a name that the package does not declare.
func (l *linker) global(e *env, t *dts.Type, depth int) *api.Type {
	switch {
	case (t.Name == "Array" || t.Name == "ReadonlyArray") && len(t.Args) == 1:
		return l.container(api.ArrayOf, e, t.Args[0], depth)
	case t.Name == "Record" && len(t.Args) == 2:
		return l.container(api.MapOf, e, t.Args[1], depth)
	case reshapes(t):
		return l.object("", e, t)
	case strings.Contains(t.Name, ".") || t.Module != "" || len(e.src.decls.Errors) > 0 || e.src.decls.Lookup(t.Name) != nil:
		if first, _, _ := strings.Cut(t.Name, "."); len(e.src.decls.Errors) == 0 && e.src.decls.Lookup(first) != nil {
			l.dangling, l.fragile = append(l.dangling, dangling{strings.Clone(t.Name), l.current}), true
		}
		return api.Unread
	}
	return l.generic(t.Name, e, t, depth)
}

// generic returns a type that is known by its name and arguments.
func (l *linker) generic(name string, e *env, t *dts.Type, depth int) *api.Type {
	if len(t.Args) > 0 {
		args := make([]string, len(t.Args))
		for i, arg := range t.Args {
			converted, _ := l.typ(e, arg, depth+1)
			args[i] = converted.String()
		}
		name = fmt.Sprintf("%s<%.500s>", name, strings.Join(args, ", "))
	}
	return &api.Type{Form: api.Named, Name: name}
}

// withParams returns a scope in which a declaration's type parameters hide other names. They are
// not substituted, so nothing is claimed about them.
func (l *linker) withParams(e *env, d *dts.Decl) *env {
	if d.TypeParams == nil {
		return e
	}
	inner := &env{src: e.src, scope: &dts.Scope{}, parent: e, name: e.name, own: e.own, block: e.block, known: map[string]*target{}}
	for _, name := range d.TypeParams {
		inner.known[name] = &target{env: inner}
	}
	return inner
}

func choice(name string, members []api.Prop) *api.Type {
	t := &api.Type{Form: api.Choice, Name: name}
	for _, m := range members {
		t.Elems = append(t.Elems, m.Type)
	}
	slices.SortFunc(t.Elems, func(a, b *api.Type) int { return strings.Compare(a.Name, b.Name) })
	t.Elems = slices.CompactFunc(t.Elems, func(a, b *api.Type) bool { return a.Name == b.Name })
	return t
}

func listsBareValues(alias *dts.Decl) bool {
	return alias != nil && alias.Kind == dts.Alias && alias.Type.Kind == dts.Union
}

// enumMembers returns the members of an enum, or nil if the target is none. An enum is a constant
// object with an alias of the same name, a TypeScript enum, or in early SDKs an alias of literals.
func (l *linker) enumMembers(t *target) []api.Prop {
	var members []dts.Member
	alias, constant := t.decl(dts.Alias), t.decl(dts.Variable)
	switch enum := t.decl(dts.Enum); {
	case enum != nil:
		members = enum.Members
	case alias == nil:
	case constant != nil && constant.Type != nil && constant.Type.Kind == dts.Object:
		members = constant.Type.Members
	case alias.Type.Kind == dts.Union && alias.Exported:
		for _, value := range alias.Type.Args {
			members = append(members, dts.Member{Name: value.Name, Type: value, Lines: alias.Lines})
		}
	}
	var props []api.Prop
	for i, m := range members {
		if m.Type == nil {
			m.Type = &dts.Type{Kind: dts.Number, Name: strconv.Itoa(i)}
		}
		if m.Type.Kind != dts.String && m.Type.Kind != dts.Number && m.Type.Name != "true" && m.Type.Name != "false" {
			return nil
		}
		m.Name, m.Optional = cmp.Or(m.Name, `""`), false // an empty path would stand for the enum itself
		props = append(props, l.prop(t.env, &m))
	}
	return sortProps(props)
}
