package python

import (
	"sdklog/internal/project/program"
	"sdklog/internal/project/scan/tokens"
)

var builtinTypes = map[string]program.Op{
	"str": program.Text, "int": program.Number, "float": program.Number, "bool": program.Boolean, "None": program.Nothing,
	// These say nothing, so they leave a variable with just what is assigned to it.
	"Any": program.Variable, "object": program.Variable, "dict": program.Variable, "list": program.Variable,
}

// annotation reads a type, and returns a value that stands for it.
func (p *parser) annotation() *expr {
	union := p.New(program.Variable, p.simpleType())
	for p.Accept("|") {
		union.Add(p.simpleType())
	}
	return union
}

func (p *parser) simpleType() *expr {
	next := p.Peek(0)
	if next.Kind != tokens.Word {
		p.operand()
		return p.New(program.Variable)
	}
	if op, isBuiltin := builtinTypes[next.Text]; isBuiltin && !p.IsAt(1, "[") {
		p.Take()
		return p.Type(op)
	}
	name := p.Use(p.Take().Text)
	for p.Accept(".") {
		name = p.member(name)
	}
	if !p.Is("[") {
		return p.On(program.Instance, name)
	}
	arguments := p.New(program.Variable)
	p.Each(func() { arguments.Add(p.annotation()) })
	switch name.Name {
	case "Optional", "Union", "Input", "Output", "Awaitable", "Final":
		return arguments
	case "list", "List", "Sequence", "Iterable", "set", "Set", "tuple", "Tuple":
		return p.Type(program.List, arguments)
	case "dict", "Dict", "Mapping":
		if len(arguments.Parts) == 2 {
			return p.MapType(arguments.Parts[1])
		}
	}
	return p.On(program.Instance, name)
}
