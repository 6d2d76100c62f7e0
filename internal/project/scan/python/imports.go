package python

import (
	"strings"

	"sdklog/internal/project/program"
	"sdklog/internal/project/scan/tokens"
)

// modulePath reads `a.b`, or `..a.b`.
func (p *parser) modulePath() string {
	var path strings.Builder
	for p.Accept(".") {
		path.WriteByte('.')
	}
	for p.Peek(0).Kind == tokens.Word && !p.Is("import") {
		path.WriteString(p.Take().Text)
		if !p.Accept(".") {
			break
		}
		path.WriteByte('.')
	}
	return path.String()
}

// importModule reads the `a.b` or `a.b as c` of an import statement. The first declares only a.
func (p *parser) importModule() {
	path := p.modulePath()
	module := p.Named(program.Import, path, nil)
	if p.Accept("as") {
		p.Declare(p.Take().Text).Add(module)
		return
	}
	first, _, _ := strings.Cut(path, ".")
	p.Declare(first).Add(p.Named(program.Import, first, nil))
}

// importNames reads `a.b import c, d as e`, after from.
func (p *parser) importNames() {
	module := p.Named(program.Import, p.modulePath(), nil)
	if !p.Accept("import") {
		return // the `from` of `raise a from b`
	}
	importName := func() {
		name := p.Take().Text
		value := p.Named(program.Member, name, module)
		if p.Accept("as") {
			name = p.Take().Text
		}
		p.Declare(name).Add(value)
	}
	switch {
	case p.Accept("*"):
		p.starred = append(p.starred, module)
		p.File.Exports.Add(p.On(program.Spread, module))
	case p.Is("("):
		p.Each(importName)
	default:
		p.commaSeparated(importName)
	}
}
