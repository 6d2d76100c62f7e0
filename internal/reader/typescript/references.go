package typescript

import (
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/reader/typescript/dts"
	"sdklog/internal/reader/typescript/program"
)

// reference converts a type that is given by name.
func (c Context) reference(t *dts.Type, depth int) converted {
	if variable := c.variable(t.Name); variable != nil && t.Module == "" {
		return converted{Type: variable}
	}
	s := c.Resolve(t)
	if known := c.dialect.Known(t.Name, s); known != nil {
		return converted{Type: known}
	}
	switch {
	case s == nil:
		return c.global(t, depth)
	case s.Package != "":
		return converted{Type: &api.Type{Form: api.Foreign, Name: s.ForeignName(), Elems: c.all(t.Args, depth)}}
	case s.Decls == nil || s.Is(dts.Broken):
		return converted{Type: api.Unread}
	case s.Member != "":
		return converted{Type: c.enumValue(s)}
	case !s.Is(dts.Class) && !s.Is(dts.Interface) && !s.Is(dts.Alias) && !s.Is(dts.Enum):
		return c.global(t, depth) // a value that is called like one of the language's types
	case c.nested && c.isData(s), c.isWrapped(s.Decl(dts.Alias)):
	case c.NameOf(s) != "":
		return converted{Type: &api.Type{Form: api.Ref, Name: c.NameOf(s), Elems: c.all(t.Args, depth), Taken: c.taken(typeDecl(s))}}
	}
	return c.writtenOut(s, c.all(t.Args, depth), depth)
}

func (c Context) isData(s *program.Symbol) bool {
	d := s.Decl(dts.Interface)
	return !s.Is(dts.Class) && (d.Decl == nil || c.dialect.IsData(d.Decl))
}

// isWrapped is true of an alias for Input<T> or the like. It is written out, as only a property can hold its wrapper.
func (c Context) isWrapped(alias program.Decl) bool {
	if alias.Decl == nil || alias.Type.Kind != dts.Ref || len(alias.Type.Args) != 1 {
		return false
	}
	inner, _ := c.dialect.Unwrap(c.Enter(alias), alias.Type)
	return inner != nil
}

// global converts a name that the package does not declare.
func (c Context) global(t *dts.Type, depth int) converted {
	switch arguments := len(t.Args); {
	case (t.Name == "Array" || t.Name == "ReadonlyArray") && arguments == 1:
		return c.array(t.Args[0], t.Name != "Array", depth)
	case t.Name == "Record" && arguments == 2 && (c.nested || t.Args[0].Name == "string"):
		return c.container(api.MapOf, t.Args[1], depth)
	case t.Name == "object" && c.nested:
		return c.container(api.MapOf, nil, depth)
	case t.Name == "Readonly" && arguments == 1:
		return c.convert(t.Args[0], depth)
	case reshapes(t) && c.canReshape(t):
		return converted{Type: c.inlineObject(t)}
	case len(c.scope.File.Errors) > 0 && !isLowerCase(t.Name):
		return converted{Type: api.Unread} // its import may be what did not parse
	case t.Module != "" || c.work.resolver.Declares(c.scope, t.Name) && c.Resolve(t) == nil:
		c.noteDangling(strings.Clone(t.Name))
		return converted{Type: api.Unread}
	case computingTypes[t.Name] || reshapes(t):
		holes := strings.TrimSuffix(strings.Repeat(api.Hole+", ", arguments), ", ")
		return converted{Type: &api.Type{Form: api.Computed, Name: t.Name + "<" + holes + ">", Elems: c.all(t.Args, depth)}}
	case strings.Contains(t.Name, "."): // such as NodeJS.Timeout
		return converted{Type: &api.Type{Form: api.Foreign, Name: t.Name, Elems: c.all(t.Args, depth)}}
	}
	return converted{Type: &api.Type{Form: api.Named, Name: t.Name, Elems: c.all(t.Args, depth)}}
}

func isLowerCase(name string) bool {
	return name == strings.ToLower(name) && !strings.Contains(name, ".")
}

// computingTypes are the language's helpers whose result could be any type.
var computingTypes = map[string]bool{
	"Exclude": true, "Extract": true, "NonNullable": true, "Awaited": true, "ReturnType": true, "Parameters": true,
	"ConstructorParameters": true, "InstanceType": true, "NoInfer": true,
	"Uppercase": true, "Lowercase": true, "Capitalize": true, "Uncapitalize": true,
}

// maxInstanceDepth bounds generic types that are written out inside one another.
const maxInstanceDepth = 3

// writtenOut converts what a symbol is as a type, rather than naming it.
func (c Context) writtenOut(s *program.Symbol, arguments []*api.Type, depth int) converted {
	d := typeDecl(s)
	if len(d.Generics) > 0 {
		return c.instanceOf(s, d, arguments, depth)
	}
	known, ok := c.remembered(d, c.nested)
	if ok && known.Type != nil {
		return known
	}
	holdsItself := ok
	if holdsItself || c.isTooFar() {
		c.cutShort++
		return converted{Type: byName(d, arguments)}
	}

	inner := c.Enter(d)
	key := memoKey{decl: d.Decl, nested: c.nested}
	inner.work.types[key] = converted{} // to find that an alias holds itself
	cutShort := c.cutShort
	result := inner.body(s, d, depth)
	if c.cutShort == cutShort {
		inner.work.types[key] = result
	} else {
		delete(inner.work.types, key) // where a cycle is cut depends on where it was entered
	}
	return result
}

// isTooFar reports whether too long a chain of aliases has been followed, or too many were given up.
func (c Context) isTooFar() bool { return c.chain > program.MaxChain || c.cutShort > program.MaxChain }

func (c Context) instanceOf(s *program.Symbol, d program.Decl, arguments []*api.Type, depth int) converted {
	if outer := c.instance(); outer != nil {
		if open := outer.open[d.Decl]; open != nil {
			return converted{Type: open}
		}
		if outer.depth >= maxInstanceDepth {
			return converted{Type: byName(d, arguments)}
		}
	}
	// A generic type may lead back to itself through others that are not generic.
	if c.isTooFar() {
		c.cutShort++
		return converted{Type: byName(d, arguments)}
	}
	inner := c.instantiate(d, arguments)
	if d.Kind == dts.Alias {
		inner.instance().open[d.Decl] = byName(d, arguments)
		return inner.body(s, d, depth)
	}
	result := inner.body(s, d, depth)
	inner.instance().open[d.Decl] = result.Type
	return result
}

// byName stands for a type that is too deep or too large to write out.
func byName(d program.Decl, arguments []*api.Type) *api.Type {
	return &api.Type{Form: api.Foreign, Name: d.Name, Elems: arguments}
}

// typeDecl returns the declaration that makes a symbol a type.
func typeDecl(s *program.Symbol) program.Decl {
	for _, kind := range [...]dts.DeclKind{dts.Class, dts.Enum, dts.Alias, dts.Interface} {
		if d := s.Decl(kind); d.Decl != nil {
			return d
		}
	}
	return program.Decl{}
}

// body converts the declaration d of a symbol, which the context has entered.
func (c Context) body(s *program.Symbol, d program.Decl, depth int) converted {
	c.chain++
	defer func() { c.chain-- }()
	if members, unnamed := c.EnumMembers(s, c.nested); members != nil {
		return converted{Type: choice(c.NameOf(s), members, unnamed)}
	}
	if d.Kind == dts.Alias {
		result := c.convert(d.Type, depth)
		if !isSmall(result.Type) {
			return converted{Type: byName(d, nil)}
		}
		return result
	}
	if d.Kind == dts.Interface && len(s.Decls) == 1 && d.Extends == nil {
		if special, ok := c.mapOrFunction(d.Members, depth); ok {
			return special
		}
	}
	t := c.object(unfilled{symbol: s})
	t.Name = d.Name
	t.Unnamed = !d.Scope.Exports(d.Decl)
	return converted{Type: t}
}

// isSmall stops aliases that each use the last twice from doubling a type at every step.
func isSmall(t *api.Type) bool {
	const maxSize = 2000
	size := 0
	var measure func(*api.Type)
	measure = func(t *api.Type) {
		size++
		if size > maxSize || t.Form < api.Named {
			return
		}
		for _, elem := range t.Elems {
			measure(elem)
		}
		for _, s := range t.Signatures {
			for i := range s.Params {
				measure(s.Params[i].Type)
			}
			measure(s.Result.Type)
		}
	}
	measure(t)
	return size <= maxSize
}

// valueOf converts `typeof x`.
func (c Context) valueOf(t *dts.Type, depth int) *api.Type {
	s := c.Resolve(t)
	unknown := &api.Type{Form: api.Computed, Name: "typeof " + t.Name}
	switch {
	case s == nil || s.Module != nil || s.Member != "":
		return unknown
	case s.Package != "":
		unknown.Name = "typeof " + s.ForeignName()
		return unknown
	case s.Is(dts.Class) || s.Is(dts.Enum) || s.Is(dts.Variable) && c.NameOf(s) != "":
		if name := c.NameOf(s); name != "" {
			unknown.Name = "typeof " + name
		}
		return unknown
	case c.chain > MaxNesting/4 || c.cutShort > program.MaxChain: // a value may be of its own type
		c.cutShort++
		return unknown
	}
	c.chain++
	defer func() { c.chain-- }()
	if value := c.value(s, depth); value != nil && isSmall(value) {
		return value
	}
	return unknown
}

// value converts what a function or variable is in an expression. It is nil for any other symbol.
func (c Context) value(s *program.Symbol, depth int) *api.Type {
	if d := s.Decl(dts.Variable); d.Decl != nil {
		return c.Enter(d).flat().inside(d.Type, depth)
	}
	var t *api.Type
	for _, d := range s.Decls {
		if d.Kind != dts.Function {
			continue
		}
		if t == nil {
			t = &api.Type{Form: api.Func}
		}
		t.Signatures = append(t.Signatures, c.Enter(d).signature(&dts.Member{Doc: d.Doc, Type: d.Type, Lines: d.Lines}, depth+1))
	}
	return t
}
