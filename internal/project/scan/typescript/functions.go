package typescript

import (
	"sdklog/internal/project/program"
	"sdklog/internal/project/scan/tokens"
)

// startsArrow reports whether an arrow function starts here.
func (p *parser) startsArrow() bool {
	after := p.After(0)
	if !p.Is("(") {
		return p.IsAt(1, "=>") && p.Peek(0).Kind == tokens.Word
	}
	if !p.IsAt(after, ":") {
		return p.IsAt(after, "=>")
	}
	// `(a): T => b` has a type before its arrow, which `c ? (a) : b` lacks.
	depth := 0
	n := after + 1
	for range maxLookahead {
		switch {
		case p.IsAt(n, "=>"):
			return true
		case p.IsAt(n, "<"):
			depth++
		case p.IsAt(n, ">"):
			depth--
		case p.IsAt(n, ",") && depth == 0, !p.mayBeInType(n):
			return false
		}
		n = p.After(n)
	}
	return false
}

// function reads a function or a signature from its type parameters on.
func (p *parser) function() *expr {
	function := p.On(program.Function, p.New(program.Variable))
	outerResult := p.result
	p.result = function.Of
	p.OpenFunction()
	p.typeArguments()
	if p.Is("(") {
		p.Each(func() { function.Add(p.parameter()) })
	} else {
		function.Add(p.Declare(p.Take().Text))
	}
	p.constrain(function.Of, p.annotation())
	isArrow := p.Accept("=>")
	if p.Is("{") {
		p.Each(p.statement)
	} else if isArrow {
		function.Of.Add(p.expression())
	}
	p.Close()
	p.result = outerResult
	return function
}

func (p *parser) parameter() *expr {
	modifier := p.modifiers()
	isProperty := modifier != "" && p.class != nil // constructor(private size: number)
	isRest := p.Accept("...")
	variable := p.pattern(p.Declare)
	p.Accept("?")
	p.constrain(variable, p.annotation())
	if p.Accept("=") {
		variable.Add(p.expression())
	}
	if isProperty {
		p.class.Add(p.Named(program.Field, variable.Name, variable))
	}
	if isRest { // the list holds the argument at this place, and others that are not followed
		first := p.New(program.Variable)
		variable.Add(p.New(program.List, first, p.New(program.Unknown)))
		return first
	}
	return variable
}
