package typescript

import (
	"sdklog/internal/project/program"
	"sdklog/internal/project/scan/tokens"
)

func (p *parser) importDeclaration() {
	p.Take()
	if p.Is("type") && !p.IsAt(1, "from") && !p.IsAt(1, "=") && !p.IsAt(1, ",") {
		p.Take()
	}
	if p.IsAt(1, "=") { // import shop = require("shop"), or import Widget = shop.Widget
		variable := p.Declare(p.Take().Text)
		p.Take()
		variable.Add(p.expression())
		return
	}
	module := p.New(program.Variable)
	if p.Peek(0).Kind == tokens.Word {
		name := p.Take().Text
		p.Declare(name).Add(p.Named(program.Member, "default", module))
		p.Accept(",")
	}
	if p.Accept("*") && p.Accept("as") {
		p.Declare(p.Take().Text).Add(module)
	}
	if p.Is("{") {
		p.Each(func() {
			name, alias := p.specifier()
			p.Declare(alias).Add(p.Named(program.Member, name, module))
		})
	}
	p.Accept("from")
	module.Add(p.moduleName())
}

// specifier reads `name` or `name as alias`.
func (p *parser) specifier() (name, alias string) {
	if p.Is("type") && p.Peek(1).Kind == tokens.Word && !p.IsAt(1, "as") {
		p.Take()
	}
	name = p.Take().Text
	if p.Accept("as") {
		return name, p.Take().Text
	}
	return name, name
}

func (p *parser) moduleName() *expr {
	if p.Peek(0).Kind != tokens.String {
		return p.New(program.Unknown)
	}
	return p.Named(program.Import, p.Take().Text, nil)
}

func (p *parser) exportDeclaration() {
	if p.Is("type") && (p.IsAt(1, "{") || p.IsAt(1, "*")) {
		p.Take()
	}
	switch {
	case p.Accept("="):
		p.exportWhole(p.expression())
	case p.Accept("default"):
		declared := p.declaration()
		if len(declared) > 0 {
			p.Export("default", declared[0])
		} else {
			p.Export("default", p.expression())
		}
	case p.Accept("*"):
		p.exportStar()
	case p.Is("{"):
		p.exportList()
	default:
		for _, variable := range p.declaration() {
			p.Export(variable.Name, variable)
		}
	}
}

// exportWhole records `export = value` or `module.exports = value`.
func (p *parser) exportWhole(value *expr) {
	p.File.Exports.Add(p.On(program.Spread, value))
	p.Export("default", value)
	p.Export(program.Constructor, value)
}

func (p *parser) exportStar() {
	if !p.Accept("as") {
		p.Accept("from")
		p.File.Exports.Add(p.On(program.Spread, p.moduleName()))
		return
	}
	name := p.Take().Text
	p.Accept("from")
	p.Export(name, p.moduleName())
}

func (p *parser) exportList() {
	isFromModule := p.IsAt(p.After(0), "from")
	module := p.New(program.Variable)
	p.Each(func() {
		name, alias := p.specifier()
		if isFromModule {
			p.Export(alias, p.Named(program.Member, name, module))
		} else {
			p.Export(alias, p.Use(name))
		}
	})
	if p.Accept("from") {
		module.Add(p.moduleName())
	}
}
