package typescript

import (
	"slices"

	"sdklog/internal/project/program"
	"sdklog/internal/project/scan/tokens"
)

// maxLookahead bounds the search that tells types from expressions, so that time stays linear.
const maxLookahead = 64

// annotation reads `: T`, or returns nil.
func (p *parser) annotation() *expr {
	if !p.Accept(":") {
		return nil
	}
	return p.typeExpression()
}

func (p *parser) alias() *expr {
	p.typeArguments()
	p.Accept("=")
	return p.typeExpression()
}

func (p *parser) interfaceBody() *expr {
	object := p.Type(program.Object)
	p.typeArguments()
	for p.Accept("extends") || p.Accept(",") {
		object.Add(p.On(program.Spread, p.simpleType()))
	}
	p.Each(func() { p.member(object) })
	return object
}

// typeExpression reads a type, and returns a value that stands for it.
func (p *parser) typeExpression() *expr {
	p.Descend()
	defer p.Ascend()
	if !p.Accept("|") { // a union may start with its operator
		p.Accept("&")
	}
	members := []*expr{p.arrayType()}
	for p.Accept("|") || p.Accept("&") {
		members = append(members, p.arrayType())
	}
	switch {
	case p.Peek(0).Newline:
	case p.Accept("is"):
		p.typeExpression()
		return p.Type(program.Boolean)
	case p.Accept("extends"):
		p.typeExpression()
		if p.Accept("?") {
			return p.conditionalType()
		}
	}
	if len(members) == 1 {
		return members[0]
	}
	return p.New(program.Variable, members...)
}

// conditionalType reads the `A : B` of a conditional type. What it comes to is not worked out.
func (p *parser) conditionalType() *expr {
	either := p.New(program.Variable, p.typeExpression(), p.New(program.Unknown))
	p.Accept(":")
	either.Add(p.typeExpression())
	return either
}

func (p *parser) arrayType() *expr {
	value := p.simpleType()
	for p.Is("[") && !p.Peek(0).Newline {
		if p.isEmptyPair() {
			p.Take()
			value = p.Type(program.List, value)
		} else {
			value = p.Index(value, p.types()[0])
		}
	}
	return value
}

// types reads brackets that hold types, of which it returns at least one.
func (p *parser) types() []*expr {
	var types []*expr
	p.Each(func() { types = append(types, p.typeExpression()) })
	if types == nil {
		return []*expr{p.New(program.Unknown)}
	}
	return types
}

var keywordTypes = map[string]program.Op{
	"string": program.Text, "number": program.Number, "bigint": program.Number,
	"boolean": program.Boolean, "true": program.Boolean, "false": program.Boolean,
	"undefined": program.Nothing, "null": program.Nothing, "void": program.Nothing, "never": program.Nothing,
	// These say nothing, so they leave a variable with just what is assigned to it.
	"any": program.Variable, "unknown": program.Variable, "object": program.Variable,
}

// typePrefixes stand before a type, and say nothing about the names in it.
var typePrefixes = []string{"readonly", "keyof", "infer", "unique", "asserts", "new", "-"}

// isEmptyPair reports whether the brackets that open here hold nothing.
func (p *parser) isEmptyPair() bool { return p.After(0) == 2 }

func (p *parser) simpleType() *expr {
	for slices.ContainsFunc(typePrefixes, p.Is) {
		p.Take()
	}
	p.typeArguments()
	next := p.Peek(0)
	switch {
	case next.Kind == tokens.String:
		literal := p.Named(program.Literal, p.Take().Text, nil)
		literal.Declared = true
		return literal
	case next.Kind == tokens.Number || next.Kind == tokens.Template:
		return p.operand()
	case p.Is("(") && p.IsAt(p.After(0), "=>"):
		return p.functionType()
	case p.Is("("):
		return p.types()[0]
	case p.Is("["):
		return p.Type(program.List, p.types()...)
	case p.Is("{"):
		return p.interfaceBody()
	case p.Accept("typeof"):
		return p.dottedName()
	case next.Kind != tokens.Word:
		return p.New(program.Unknown)
	}
	if op, isKeyword := keywordTypes[next.Text]; isKeyword {
		p.Take()
		return p.Type(op)
	}
	return p.namedType()
}

func (p *parser) functionType() *expr {
	function := p.Type(program.Function)
	p.OpenFunction()
	p.Each(func() { function.Add(p.parameter()) })
	p.Close()
	p.Take()
	function.Of = p.New(program.Variable, p.typeExpression())
	return function
}

func (p *parser) dottedName() *expr {
	var name *expr
	if p.Is("import") {
		name = p.word()
	} else {
		name = p.Use(p.Take().Text)
	}
	for p.Accept(".") {
		name = p.Named(program.Member, p.Take().Text, name)
	}
	return name
}

// namedType reads `a.B<C>`. It sees through the generic types that only wrap or collect another.
func (p *parser) namedType() *expr {
	name := p.dottedName()
	instance := p.On(program.Instance, name)
	if p.Peek(0).Newline {
		return instance
	}
	arguments := p.typeArguments()
	if len(arguments) == 0 {
		return instance
	}
	switch name.Name {
	case "Input", "Output", "OutputInstance", "Unwrap", "Promise", "Awaited", "Partial", "Required", "Readonly", "NonNullable", "Omit", "Pick":
		return arguments[0]
	case "Array", "ReadonlyArray", "Set", "Iterable":
		return p.Type(program.List, arguments[0])
	case "Record", "Map":
		return p.MapType(arguments[len(arguments)-1])
	}
	return instance
}

// typeArguments reads `<A, B>` if that is next. It serves for type parameters too.
func (p *parser) typeArguments() []*expr {
	if !p.Accept("<") {
		return nil
	}
	var types []*expr
	for {
		p.Accept("const")
		types = append(types, p.typeExpression())
		if !p.Accept(",") && !p.Accept("=") {
			p.Accept(">")
			return types
		}
	}
}

// startsTypeArguments tells `f<T>(x)` from `a < b`.
func (p *parser) startsTypeArguments() bool {
	depth := 0
	n := 0
	for range maxLookahead {
		switch {
		case !p.mayBeInType(n):
			return false
		case p.IsAt(n, "<"):
			depth++
		case p.IsAt(n, ">"):
			depth--
		}
		if depth == 0 {
			return p.IsAt(n+1, "(") || p.IsAt(n+1, "{") || p.Peek(n+1).Kind == tokens.Template
		}
		n = p.After(n)
	}
	return false
}

func (p *parser) mayBeInType(n int) bool {
	t := p.Peek(n)
	if t.Kind != tokens.Punct {
		return t.Kind != tokens.End
	}
	switch t.Text {
	case ".", ",", "|", "&", "<", ">", "=>":
		return true
	}
	return false
}
