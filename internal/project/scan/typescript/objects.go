package typescript

import (
	"sdklog/internal/project/program"
	"sdklog/internal/project/scan/tokens"
)

// key reads the name of a property. It is empty if it is computed.
func (p *parser) key() string {
	if p.Is("[") {
		return p.group().LiteralText()
	}
	return p.Take().Text
}

var modifiers = map[string]bool{
	"public": true, "private": true, "protected": true, "readonly": true, "static": true, "abstract": true,
	"override": true, "declare": true, "accessor": true, "async": true, "get": true, "set": true,
}

// modifiers passes the decorators and keywords before a member or parameter, and returns the last keyword.
func (p *parser) modifiers() (last string) {
	for {
		next := p.Peek(1)
		startsName := next.Kind == tokens.Word || next.Kind == tokens.String || next.Text == "[" || next.Text == "*"
		switch {
		case p.Accept("@"):
			p.decorator()
		case p.Accept("*"):
		case startsName && modifiers[p.Peek(0).Text]:
			last = p.Take().Text
		default:
			return last
		}
	}
}

func (p *parser) decorator() {
	decorator := p.dottedName()
	if p.Is("(") {
		p.call(decorator)
	}
}

func (p *parser) object() *expr {
	object := p.New(program.Object)
	p.Each(func() {
		if p.Accept("...") {
			object.Add(p.On(program.Spread, p.expression()))
			return
		}
		modifier := p.modifiers()
		field := p.Named(program.Field, p.key(), nil)
		switch {
		case p.Accept(":"):
			field.Of = p.expression()
		case p.Is("(") || p.Is("<"):
			field.Of = p.method(modifier)
		default:
			field.Of = p.Use(field.Name)
		}
		object.Add(field)
	})
	return object
}

// method reads a method, and returns what reading its name gives: for a getter, that is its result.
func (p *parser) method(modifier string) *expr {
	function := p.function()
	if modifier == "get" {
		return function.Of
	}
	return function
}

// classBody reads a class from after its name.
func (p *parser) classBody() *expr {
	outerClass := p.class
	outerBase := p.base
	class := p.New(program.Object)
	p.class = class
	p.base = nil
	p.typeArguments()
	if p.Accept("extends") {
		p.Descend()
		p.base = p.suffixes(p.operand(), true)
		p.Ascend()
		p.typeArguments()
		p.Inherit(class, p.base)
	}
	for p.Accept("implements") || p.Accept(",") {
		p.On(program.Fit, p.typeExpression(), class)
	}
	p.Each(func() { p.member(class) })
	p.class = outerClass
	p.base = outerBase
	return class
}

// member reads one member of a class, an interface or an object type.
func (p *parser) member(owner *expr) {
	modifier := p.modifiers()
	if p.Is("static") && p.IsAt(1, "{") {
		p.Take()
		p.block()
		return
	}
	field := p.Named(program.Field, program.Constructor, nil) // a signature without a name
	if !p.Is("(") && !p.Is("<") {
		field.Name = p.key()
		field.Line = p.Line
	}
	owner.Add(field)
	if !p.Accept("?") {
		p.Accept("!")
	}
	if p.Is("(") || p.Is("<") {
		field.Of = p.method(modifier)
		return
	}
	field.Of = p.New(program.Variable)
	declaredType := p.annotation()
	if p.Accept("=") {
		field.Of.Add(p.expression())
	}
	p.constrain(field.Of, declaredType)
}
