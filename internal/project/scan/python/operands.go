package python

import (
	"sdklog/internal/project/program"
	"sdklog/internal/project/scan/tokens"
)

func (p *parser) operand() *expr {
	switch next := p.Peek(0); next.Kind {
	case tokens.Word:
		return p.word()
	case tokens.Number:
		return p.Named(program.Number, p.Take().Text, nil)
	case tokens.String, tokens.Template:
		return p.text()
	case tokens.Open:
		if !p.startsBlock() {
			p.Line = next.Line
			return p.bracketed(next.Text)
		}
	}
	return p.New(program.Unknown)
}

// text reads strings that stand side by side.
func (p *parser) text() *expr {
	p.Line = p.Peek(0).Line
	text := p.Named(program.Literal, p.Peek(0).Text, nil)
	for count := 0; p.Peek(0).Kind == tokens.String || p.Peek(0).Kind == tokens.Template; count++ {
		isTemplate := p.Take().Kind == tokens.Template
		if isTemplate {
			p.items(p.expression)
		}
		if isTemplate || count > 0 {
			text.Op = program.Text
		}
	}
	return text
}

// bracketed reads a list, a tuple, a set, a dictionary or an expression in parentheses.
func (p *parser) bracketed(bracket string) *expr {
	lastInside := p.After(0) - 2
	endsInComma := p.IsAt(lastInside, ",") // (a,) is a tuple, and (a) is not
	collection := p.New(program.List)
	collection.Parts = p.items(func() *expr {
		key := p.expression()
		if !p.Accept(":") {
			return key
		}
		field := p.Named(program.Field, key.LiteralText(), nil)
		field.Of = p.expression()
		return field
	})
	if bracket == "(" && len(collection.Parts) == 1 && !endsInComma {
		return collection.Parts[0]
	}
	if bracket == "{" {
		collection.Op = program.Object
		for _, part := range collection.Parts {
			if part.Op != program.Field && part.Op != program.Spread {
				collection.Op = program.List // a set
			}
		}
	}
	return collection
}

func (p *parser) word() *expr {
	name := p.Take().Text
	switch name {
	case "True", "False":
		return p.New(program.Boolean)
	case "None":
		return p.New(program.Nothing)
	case "super":
		if p.class != nil && p.Accept("(") {
			return p.inherited()
		}
	}
	return p.Use(name)
}

// inherited returns what super() stands for.
func (p *parser) inherited() *expr {
	bases := p.New(program.Variable)
	for _, part := range p.class.Parts {
		if part.Op != program.Spread {
			break
		}
		bases.Add(part.Of)
	}
	return bases
}
