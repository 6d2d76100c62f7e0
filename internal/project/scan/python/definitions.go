package python

import (
	"sdklog/internal/project/program"
	"sdklog/internal/project/scan/tokens"
)

func (p *parser) classDefinition() {
	class := p.New(program.Object)
	p.Declare(p.Take().Text).Add(class)
	p.decorator = ""
	p.Accept("[") // type parameters
	if p.Is("(") {
		for _, base := range p.arguments() {
			if base.Op != program.Field { // not metaclass=…
				p.Inherit(class, base)
			}
		}
	}
	outerClass := p.class
	wasInClass := p.inClass
	p.class = class
	p.inClass = true
	p.OpenBlock()
	p.body()
	p.Close()
	p.class = outerClass
	p.inClass = wasInClass
}

// definition reads a function or a method, after def.
func (p *parser) definition() {
	name := p.Take().Text
	function := p.On(program.Function, p.New(program.Variable))
	isMethod := p.inClass
	decorator := p.decorator
	p.decorator = ""
	switch {
	case !isMethod:
		p.Declare(name).Add(function)
	case name == "__init__":
		p.class.Add(p.Named(program.Field, program.Constructor, function))
	case decorator == "property" || decorator == "cached_property":
		p.class.Add(p.Named(program.Field, name, function.Of))
	default:
		p.class.Add(p.Named(program.Field, name, function))
	}

	outerResult := p.result
	outerNames := p.outer
	p.result = function.Of
	p.outer = map[string]bool{}
	p.inClass = false
	p.OpenFunction()
	p.Accept("[") // type parameters
	p.Each(func() { p.parameter(function, true) })
	if isMethod && decorator != "staticmethod" && len(function.Parts) > 0 {
		function.Parts[0].Add(p.class) // self
		function.Parts = function.Parts[1:]
	}
	if p.Accept("->") {
		function.Of.Add(p.annotation())
	}
	p.body()
	p.Close()
	p.result = outerResult
	p.outer = outerNames
	p.inClass = isMethod
}

// body reads what follows the head of a function or class: a block, or the rest of the line.
func (p *parser) body() {
	p.Accept(":")
	for p.Accept(";") {
		continue
	}
	p.statement()
}

// parameter reads one parameter of a function. A lambda's is not annotated: its colon starts the body.
func (p *parser) parameter(function *expr, annotated bool) {
	takesKeywords := p.Accept("**")
	takesRest := p.Accept("*")
	if p.Peek(0).Kind != tokens.Word {
		return
	}
	variable := p.Declare(p.Take().Text)
	if annotated && p.Accept(":") {
		declaredType := p.annotation()
		if !takesKeywords && !takesRest {
			variable.Add(declaredType)
		}
	}
	if p.Accept("=") {
		variable.Add(p.expression())
	}
	switch {
	case takesKeywords:
		keywords := p.New(program.Object)
		variable.Add(keywords)
		function.Add(keywords)
	case takesRest:
		variable.Add(p.New(program.Unknown))
	default:
		function.Add(variable)
	}
}
