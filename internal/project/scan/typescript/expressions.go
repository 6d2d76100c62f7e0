package typescript

import (
	"sdklog/internal/project/program"
	"sdklog/internal/project/scan/tokens"
)

// expression reads one expression, up to a comma.
func (p *parser) expression() *expr {
	p.Descend()
	defer p.Ascend()
	if p.Is("module") && p.IsAt(1, ".") && p.IsAt(2, "exports") && p.IsAt(3, "=") {
		for range 4 {
			p.Take()
		}
		value := p.expression()
		p.exportWhole(value)
		return p.New(program.Variable, value)
	}
	left := p.alternatives()
	switch {
	case p.Accept("="):
		value := p.expression()
		p.Assign(left, value)
		return p.New(program.Variable, value)
	case p.Accept("?"):
		yes := p.expression()
		p.Accept(":")
		return p.New(program.Variable, yes, p.expression())
	}
	return left
}

// alternatives reads `a || b ?? c && d`, whose value is one of its operands.
func (p *parser) alternatives() *expr {
	last := p.arithmetic()
	var earlier []*expr
	for p.Is("||") || p.Is("??") || p.Is("&&") {
		operator := p.Take().Text
		if p.Is("=") { // a ??= b is taken for a = b
			break
		}
		if operator != "&&" {
			earlier = append(earlier, last)
		}
		last = p.arithmetic()
	}
	if earlier == nil {
		return last
	}
	return p.New(program.Variable, append(earlier, last)...)
}

// binaryResults gives the kind of value that each binary operator makes. A sum is taken for text.
var binaryResults = map[string]program.Op{
	"+": program.Text, "-": program.Number, "*": program.Number, "/": program.Number, "%": program.Number,
	"&": program.Number, "|": program.Number, "^": program.Number,
	"<": program.Boolean, ">": program.Boolean, "==": program.Boolean, "===": program.Boolean,
	"!=": program.Boolean, "!==": program.Boolean, "instanceof": program.Boolean, "in": program.Boolean,
}

func (p *parser) arithmetic() *expr {
	value := p.unary()
	for {
		next := p.Peek(0)
		if next.Kind != tokens.Punct && next.Kind != tokens.Word {
			return value
		}
		if !next.Newline && (p.Accept("as") || p.Accept("satisfies")) {
			value = p.cast(value)
			continue
		}
		result, isOperator := binaryResults[next.Text]
		if !isOperator {
			return value
		}
		p.Take()
		for p.Accept(next.Text) || p.Accept("=") { // the rest of **, >>, <= or +=
			continue
		}
		right := p.unary()
		hasNumber := value.Op == program.Number || right.Op == program.Number
		if result == program.Text && hasNumber && value.Op != program.Literal { // count + 1 may be either
			result = program.Unknown
		}
		value = p.New(result)
	}
}

func (p *parser) cast(value *expr) *expr {
	if p.Accept("const") {
		return value
	}
	return p.Typed(value, p.typeExpression())
}

func (p *parser) unary() *expr {
	p.Descend()
	defer p.Ascend()
	next := p.Peek(0)
	if next.Kind == tokens.String {
		return p.suffixes(p.operand(), true)
	}
	switch next.Text {
	case "await", "yield", "++", "--", "@":
		p.Take()
		return p.unary()
	case "!", "delete":
		return p.prefixed(program.Boolean)
	case "-", "+", "~":
		return p.prefixed(program.Number)
	case "typeof":
		return p.prefixed(program.Text)
	case "void":
		return p.prefixed(program.Nothing)
	case "<": // <T>value, or the type parameters of an arrow function
		types := p.typeArguments()
		if p.startsArrow() || len(types) != 1 {
			return p.unary()
		}
		return p.Typed(p.unary(), types[0])
	}
	return p.suffixes(p.operand(), true)
}

func (p *parser) prefixed(result program.Op) *expr {
	p.Take()
	p.unary()
	return p.New(result)
}

// suffixes reads the members, indexes and, if they are allowed, calls that follow a value.
func (p *parser) suffixes(value *expr, calls bool) *expr {
	for {
		next := p.Peek(0)
		switch {
		// A tagged template, such as pulumi.interpolate`…`. One without holes is a String.
		case next.Kind == tokens.Template || next.Kind == tokens.String && !next.Newline && value.Op == program.Member:
			value = p.On(program.Call, value, p.operand())
		case next.Kind != tokens.Punct && next.Kind != tokens.Open:
			return value
		case p.Accept("."), p.Accept("?."):
			if p.Peek(0).Kind == tokens.Word {
				value = p.Named(program.Member, p.Take().Text, value)
			}
		case p.Is("["):
			key := p.group()
			value = p.Index(value, key)
		case calls && p.Is("("):
			value = p.call(value)
		case calls && p.Is("<") && p.startsTypeArguments():
			p.typeArguments()
		case !next.Newline && (p.Accept("!") || p.Accept("++") || p.Accept("--")):
		default:
			return value
		}
	}
}

func (p *parser) call(callee *expr) *expr {
	line := p.Peek(0).Line
	arguments := p.items()
	call := p.On(program.Call, callee, arguments...)
	call.Line = line
	return call
}

// items reads the arguments of a call or the items of an array.
func (p *parser) items() []*expr {
	var items []*expr
	p.Each(func() {
		if p.Accept("...") {
			items = append(items, p.On(program.Spread, p.expression()))
		} else {
			items = append(items, p.expression())
		}
	})
	return items
}

// group reads brackets and returns the last expression in them.
func (p *parser) group() *expr {
	items := p.items()
	if len(items) == 0 {
		return p.New(program.Unknown)
	}
	return items[len(items)-1]
}
