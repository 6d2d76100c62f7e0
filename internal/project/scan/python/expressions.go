package python

import (
	"strings"

	"sdklog/internal/project/program"
	"sdklog/internal/project/scan/tokens"
)

// tuple reads `a`, or `a, b` without brackets.
func (p *parser) tuple() *expr { return p.sequence(p.expression) }

func (p *parser) sequence(read func() *expr) *expr {
	first := read()
	if !p.Is(",") {
		return first
	}
	list := p.New(program.List, first)
	for p.Accept(",") {
		list.Add(read())
	}
	return list
}

func (p *parser) expression() *expr {
	p.Descend()
	defer p.Ascend()
	if p.Accept("lambda") {
		return p.lambda()
	}
	value := p.alternatives()
	switch {
	case p.Accept(":="):
		assigned := p.expression()
		p.bind(value, assigned)
		return assigned
	case p.Accept("as"):
		p.bind(p.unary(), value)
	case p.Accept("if"):
		p.alternatives()
		if p.Accept("else") {
			return p.New(program.Variable, value, p.expression())
		}
	}
	return value
}

func (p *parser) lambda() *expr {
	function := p.On(program.Function, p.New(program.Variable))
	p.OpenFunction()
	p.commaSeparated(func() { p.parameter(function, false) })
	p.Accept(":")
	function.Of.Add(p.expression())
	p.Close()
	return function
}

// alternatives reads `a or b and c`, whose value is one of its operands.
func (p *parser) alternatives() *expr {
	value := p.arithmetic()
	for {
		switch {
		case p.Accept("or"):
			value = p.New(program.Variable, value, p.arithmetic())
		case p.Accept("and"):
			value = p.arithmetic()
		default:
			return value
		}
	}
}

func (p *parser) arithmetic() *expr {
	value := p.unary()
	for p.Peek(0).Kind != tokens.String {
		operator := p.Peek(0).Text
		switch operator {
		case "+": // of strings, numbers or lists: the result is of the operands' kind
			p.Take()
			value = p.New(program.Variable, p.kindOf(value), p.kindOf(p.unary()))
		case "|": // merges dictionaries
			p.Take()
			value = p.New(program.Object, p.On(program.Spread, value), p.On(program.Spread, p.unary()))
		case "-", "*", "/", "%", "**", "&", "^", "@":
			p.Take()
			p.Accept("/") // the second half of //
			p.unary()
			value = p.kindOf(value)
		case "==", "!=", "<", ">", "<=", ">=", "in", "is", "not":
			p.Take()
			p.Accept("in") // of `not in`
			p.unary()
			value = p.New(program.Boolean)
		default:
			return value
		}
	}
	return value
}

// kindOf forgets the text of a literal, which an operator is about to change.
func (p *parser) kindOf(value *expr) *expr {
	if value.Op == program.Literal {
		return p.New(program.Text)
	}
	return value
}

func (p *parser) unary() *expr {
	p.Descend()
	defer p.Ascend()
	switch {
	case p.Accept("await"), p.Accept("yield"), p.Accept("-"), p.Accept("+"), p.Accept("~"):
		return p.unary()
	case p.Accept("not"):
		p.unary()
		return p.New(program.Boolean)
	}
	value := p.operand()
	for {
		switch {
		case p.Accept("."):
			value = p.member(value)
		case p.Is("("):
			value = p.call(value)
		case p.Is("["):
			value = p.subscript(value)
		default:
			return value
		}
	}
}

func (p *parser) member(of *expr) *expr {
	if p.Peek(0).Kind != tokens.Word {
		return of
	}
	name := p.Take().Text
	if name == "__init__" {
		name = program.Constructor
	}
	return p.Named(program.Member, name, of)
}

func (p *parser) subscript(of *expr) *expr {
	var keys []*expr
	isSlice := false
	p.Each(func() {
		if p.Accept(":") {
			isSlice = true
		}
		keys = append(keys, p.expression())
	})
	if isSlice || len(keys) == 0 {
		return of
	}
	return p.Index(of, keys[0])
}

func (p *parser) call(callee *expr) *expr {
	line := p.Peek(0).Line
	arguments := p.arguments()
	p.Line = line
	// dict(a=1) and a generated WidgetRuleArgs(a=1) are both ways to write {"a": 1}.
	isArgs := strings.HasSuffix(callee.Name, "Args") || strings.HasSuffix(callee.Name, "ArgsDict")
	if !isArgs && callee.Name != "dict" {
		return p.On(program.Call, callee, arguments...)
	}
	object := p.New(program.Object)
	for _, argument := range arguments {
		switch {
		case argument.Op == program.Field || argument.Op == program.Spread:
			object.Add(argument)
		case isArgs: // a generated class takes only keywords, so this one is the program's own
			return p.On(program.Call, callee, arguments...)
		default:
			object.Add(p.On(program.Spread, argument))
		}
	}
	if isArgs {
		p.On(program.Fit, p.On(program.Instance, callee), object)
	}
	return object
}

func (p *parser) arguments() []*expr {
	return p.items(func() *expr {
		if p.Peek(0).Kind != tokens.Word || !p.IsAt(1, "=") {
			return p.expression()
		}
		field := p.Named(program.Field, p.Take().Text, nil)
		p.Take()
		field.Of = p.expression()
		return field
	})
}

// items reads brackets that hold items, spreads or a comprehension.
func (p *parser) items(read func() *expr) []*expr {
	var items []*expr
	p.Inside(func() {
		if p.hasAhead("for") {
			p.OpenBlock()
			defer p.Close()
		}
		p.Rest(func() {
			switch {
			case p.Accept("**"), p.Accept("*"):
				items = append(items, p.On(program.Spread, p.expression()))
			case p.Accept("async"):
			case p.Accept("for"):
				p.loop()
			case p.Accept("if"):
				p.alternatives()
			default:
				items = append(items, read())
			}
		})
	})
	return items
}

// hasAhead reports whether a token is still to come in these brackets, outside any others.
func (p *parser) hasAhead(text string) bool {
	for n := 0; p.Peek(n).Kind != tokens.End; n = p.After(n) {
		if p.IsAt(n, text) {
			return true
		}
	}
	return false
}
