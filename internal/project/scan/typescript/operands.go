package typescript

import (
	"sdklog/internal/project/program"
	"sdklog/internal/project/scan/tokens"
)

func (p *parser) operand() *expr {
	if p.startsArrow() {
		return p.function()
	}
	switch next := p.Peek(0); next.Kind {
	case tokens.Word:
		return p.word()
	case tokens.String:
		return p.Named(program.Literal, p.Take().Text, nil)
	case tokens.Number:
		return p.Named(program.Number, p.Take().Text, nil)
	case tokens.Template:
		p.Take()
		text := p.New(program.Text)
		p.items()
		return text
	case tokens.Other:
		p.Take()
	case tokens.Open:
		p.Line = next.Line
		switch next.Text {
		case "{":
			return p.object()
		case "[":
			list := p.New(program.List)
			list.Parts = p.items()
			return list
		}
		return p.group()
	}
	return p.New(program.Unknown)
}

// word reads an operand that starts with a keyword, or a name.
func (p *parser) word() *expr {
	name := p.Take().Text
	switch name {
	case "true", "false":
		return p.New(program.Boolean)
	case "null", "undefined":
		return p.New(program.Nothing)
	case "new":
		return p.construction()
	case "function":
		p.Accept("*")
		if p.Peek(0).Kind == tokens.Word {
			p.Take()
		}
		return p.function()
	case "class":
		if p.Peek(0).Kind == tokens.Word && !p.Is("extends") && !p.Is("implements") {
			p.Take()
		}
		return p.classBody()
	case "async":
		if p.Is("function") || p.Is("<") || p.startsArrow() {
			return p.unary()
		}
	case "this":
		if p.class != nil {
			return p.New(program.Variable, p.class)
		}
	case "super":
		if p.base != nil && p.Is("(") {
			return p.base
		}
		if p.base != nil {
			return p.On(program.Instance, p.base)
		}
	case "require", "import":
		if p.Is("(") && p.Peek(1).Kind == tokens.String && p.IsAt(2, ")") {
			return p.Named(program.Import, p.group().Name, nil)
		}
	case "module":
		if p.Is(".") && p.IsAt(1, "exports") {
			p.Take()
			return p.word()
		}
	}
	return p.Use(name)
}

// construction reads what follows new.
func (p *parser) construction() *expr {
	p.Descend()
	defer p.Ascend()
	class := p.suffixes(p.operand(), false)
	types := p.typeArguments()
	if class.Name == "Map" && p.Is("(") && p.isEmptyPair() { // an empty Map is followed as an object is
		p.Take()
		object := p.New(program.Object)
		if len(types) == 2 {
			object.Add(p.On(program.Field, types[1]))
		}
		return object
	}
	if p.Is("(") {
		return p.call(class)
	}
	return p.On(program.Call, class)
}
