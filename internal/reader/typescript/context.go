package typescript

import (
	"maps"

	"sdklog/internal/api"
	"sdklog/internal/reader/typescript/dts"
	"sdklog/internal/reader/typescript/program"
	"sdklog/internal/source/tarball"
)

// A Context is a place in the declarations, and the way in which types are converted there.
type Context struct {
	*linker
	work      *session
	scope     *program.Scope
	variables *variables
	// nested is set among a resource's properties. Data types are written out there, and so stay
	// under the resource; elsewhere a type that is a subject is only named.
	nested bool
	// allBases is set under a helper such as Omit, which changes what bases give too.
	allBases bool
}

// variables are the type parameters of one declaration or signature.
type variables struct {
	outer *variables
	types map[string]*api.Type
	depth int32
	// instance is set inside a generic type that is written out with its arguments.
	instance *instance
}

// An instance holds what has been converted inside one use of a generic type. It depends on the
// arguments, so it is not remembered in any unit.
type instance struct {
	depth   int // how many generic types lie around it
	objects map[*dts.Type]*api.Type
	open    map[*dts.Decl]*api.Type // the generic interfaces around it, which may hold themselves
}

// variablesPerScope spaces the indexes of type parameters, so that one more on a class does not renumber those of its methods.
const variablesPerScope = 100

// Enter moves to a declaration.
func (c Context) Enter(d program.Decl) Context {
	id := *d.Scope.Unit
	c.dependOn(id)
	c.work = c.session(id)
	c.scope = d.Scope
	c.variables = nil
	return c.declare(d.Generics, 0)
}

// Inside moves into a namespace.
func (c Context) Inside(namespace program.Decl) Context {
	return c.Enter(program.Decl{Decl: &dts.Decl{}, Scope: c.Inner(namespace.Scope, namespace.Decl)})
}

// declare brings type parameters into scope.
func (c Context) declare(generics []dts.Member, depth int32) Context {
	if len(generics) == 0 {
		return c
	}
	inner := &variables{outer: c.variables, types: map[string]*api.Type{}, depth: depth, instance: c.instance()}
	for i, g := range generics {
		inner.types[g.Name] = &api.Type{Form: api.Variable, Name: g.Name, Index: depth*variablesPerScope + int32(i)}
	}
	c.variables = inner
	return c
}

// declareInner brings into scope the type parameters of a signature or a computed type.
func (c Context) declareInner(generics []dts.Member) Context {
	if c.variables == nil {
		return c.declare(generics, 1)
	}
	return c.declare(generics, c.variables.depth+1)
}

// instantiate moves to a declaration, with arguments in the place of its type parameters.
func (c Context) instantiate(d program.Decl, arguments []*api.Type) Context {
	inner := c.Enter(d)
	if len(d.Generics) == 0 {
		return inner
	}
	made := &instance{objects: map[*dts.Type]*api.Type{}, open: map[*dts.Decl]*api.Type{}}
	if outer := c.instance(); outer != nil {
		made.depth = outer.depth + 1
		maps.Copy(made.open, outer.open)
	}
	inner.variables.instance = made
	for i, g := range d.Generics {
		if i < len(arguments) {
			inner.variables.types[g.Name] = arguments[i]
		} else {
			inner.variables.types[g.Name] = inner.Type(g.Default)
		}
	}
	return inner
}

func (c Context) instance() *instance {
	if c.variables == nil {
		return nil
	}
	return c.variables.instance
}

func (c Context) variable(name string) *api.Type {
	for v := c.variables; v != nil; v = v.outer {
		if t := v.types[name]; t != nil {
			return t
		}
	}
	return nil
}

// Nested returns the context for a resource's properties.
func (c Context) Nested() Context {
	c.nested = true
	return c
}

// IsNested reports whether this is among a resource's properties.
func (c Context) IsNested() bool { return c.nested }

func (c Context) flat() Context {
	c.nested = false
	return c
}

// Scope returns the file or namespace.
func (c Context) Scope() *program.Scope { return c.scope }

// Resolve finds what a type names. It is nil for a type that is no name.
func (c Context) Resolve(t *dts.Type) *program.Symbol {
	if t == nil || t.Kind != dts.Ref && t.Kind != dts.Typeof {
		return nil
	}
	return c.work.resolver.Resolve(c.scope, t)
}

// Script returns the script beside the file, or nil.
func (c Context) Script() *tarball.File {
	c.work.script = true
	return c.Tree.File(program.ScriptOf(c.scope.File.Path))
}
