package program

import (
	"slices"
	"strconv"
)

// A Builder makes the expressions of one file, and ties each name to its variable.
type Builder struct {
	File *File
	Line int32 // of the expressions made next

	scopes []scope
	spare  []Expr // allocated in bulk, as a project has millions
}

// A scope has a variable for each name that is mentioned in it. Whether the name is the scope's own
// is known only at its end, since a function may use a name that is declared below it.
type scope struct {
	variables map[string]*Expr
	inOrder   []*Expr
	own       map[*Expr]bool
	function  bool
}

// NewBuilder starts a file, with its outermost scope open.
func NewBuilder(path string, language Language) *Builder {
	b := &Builder{File: &File{Path: path, Language: language}, Line: 1}
	b.File.Exports = b.New(Object)
	b.OpenFunction()
	return b
}

// New makes an expression with some parts.
func (b *Builder) New(op Op, parts ...*Expr) *Expr {
	if len(b.spare) == 0 {
		b.spare = make([]Expr, 64)
	}
	e := &b.spare[0]
	b.spare = b.spare[1:]
	*e = Expr{Op: op, Line: b.Line, Parts: parts, File: b.File}
	b.File.Exprs = append(b.File.Exprs, e)
	return e
}

// Named makes an expression that has a name, and perhaps an operand.
func (b *Builder) Named(op Op, name string, of *Expr) *Expr {
	e := b.New(op)
	e.Name = name
	e.Of = of
	return e
}

// On makes an expression that has an operand, and perhaps parts.
func (b *Builder) On(op Op, of *Expr, parts ...*Expr) *Expr {
	e := b.New(op, parts...)
	e.Of = of
	return e
}

// Type makes a value that stands for a type.
func (b *Builder) Type(op Op, parts ...*Expr) *Expr {
	e := b.New(op, parts...)
	e.Declared = true
	return e
}

// MapType makes the type of a map with values of another type.
func (b *Builder) MapType(values *Expr) *Expr { return b.Type(Object, b.On(Field, values)) }

// Typed returns a value that is declared to have a type, as in `value as T`. The type may be nil.
func (b *Builder) Typed(value, declared *Expr) *Expr {
	if declared == nil {
		return value
	}
	b.On(Fit, declared, value)
	return b.New(Variable, value, declared)
}

// Inherit records that a class extends another.
func (b *Builder) Inherit(class, base *Expr) {
	instance := b.On(Instance, base)
	class.Add(b.On(Spread, instance))
	b.On(Fit, instance, class)
}

// Index makes `of[key]`.
func (b *Builder) Index(of, key *Expr) *Expr {
	switch key.Op {
	case Literal:
		return b.Named(Member, key.Name, of)
	case Number:
		return b.Named(Item, key.Name, of)
	}
	return b.On(Item, of)
}

// Assign records `target = value`. A scanner meets the target before the `=`, and so has built it as if
// it were read: `a.b` arrives as a Member, and becomes a Store here. A List or an Object is destructured.
func (b *Builder) Assign(target, value *Expr) {
	switch target.Op {
	case Variable:
		target.Add(value)
	case Member:
		target.Op = Store
		target.Add(value)
	case Item:
		target.Op = Store
		target.Name = ""
		target.Add(value)
	case List:
		for i, part := range target.Parts {
			b.Assign(part, b.Named(Item, strconv.Itoa(i), value))
		}
	case Object:
		for _, field := range target.Parts {
			b.Assign(field.Of, b.Named(Member, field.Name, value))
		}
	}
}

// Export makes a value importable from the file.
func (b *Builder) Export(name string, value *Expr) { b.File.Exports.Add(b.Named(Field, name, value)) }

// OpenBlock starts a scope.
func (b *Builder) OpenBlock() { b.scopes = append(b.scopes, scope{}) }

// OpenFunction starts the scope of a function.
func (b *Builder) OpenFunction() { b.scopes = append(b.scopes, scope{function: true}) }

// Close ends the innermost scope. Each name that it did not declare belongs to the scope around it, so
// what was assigned to the name moves there.
func (b *Builder) Close() {
	closed := b.scopes[len(b.scopes)-1]
	b.scopes = b.scopes[:len(b.scopes)-1]
	for _, inner := range closed.inOrder {
		if closed.own[inner] {
			continue
		}
		outer := b.Use(inner.Name)
		outer.Line = min(outer.Line, inner.Line)
		outer.Add(inner.Parts...)
		inner.Parts = []*Expr{outer}
	}
}

// Use returns the variable that a name means here.
func (b *Builder) Use(name string) *Expr { return b.variable(&b.scopes[len(b.scopes)-1], name) }

// Declare returns a variable of the innermost scope.
func (b *Builder) Declare(name string) *Expr { return b.declare(&b.scopes[len(b.scopes)-1], name) }

// DeclareInFunction returns a variable of the innermost function, as JavaScript's var does.
func (b *Builder) DeclareInFunction(name string) *Expr {
	i := len(b.scopes) - 1
	for !b.scopes[i].function {
		i--
	}
	return b.declare(&b.scopes[i], name)
}

// IsDeclared reports whether any open scope has declared a name so far.
func (b *Builder) IsDeclared(name string) bool {
	return slices.ContainsFunc(b.scopes, func(s scope) bool { return s.own[s.variables[name]] })
}

func (b *Builder) declare(s *scope, name string) *Expr {
	variable := b.variable(s, name)
	s.own[variable] = true
	return variable
}

func (b *Builder) variable(s *scope, name string) *Expr {
	if s.variables == nil {
		s.variables = map[string]*Expr{}
		s.own = map[*Expr]bool{}
	}
	variable := s.variables[name]
	if variable == nil {
		variable = b.Named(Variable, name, nil)
		s.variables[name] = variable
		s.inOrder = append(s.inOrder, variable)
	}
	return variable
}

// ExportAll exports every name that the outermost scope declares, as Python and Go do.
func (b *Builder) ExportAll() {
	top := b.scopes[0]
	for _, variable := range top.inOrder {
		if top.own[variable] {
			b.Export(variable.Name, variable)
		}
	}
}

// Finish returns the file. A name that it never declared is a global, or else a member of one of the
// modules whose names it takes wholesale, as `from shop import *` does.
func (b *Builder) Finish(wholesale ...*Expr) *File {
	top := b.scopes[0]
	for _, variable := range top.inOrder {
		if top.own[variable] {
			continue
		}
		b.Line = variable.Line
		if b.File.Language != Go {
			variable.Add(b.Named(Global, variable.Name, nil))
		}
		for _, module := range wholesale {
			variable.Add(b.Named(Member, variable.Name, module))
		}
	}
	return b.File
}
