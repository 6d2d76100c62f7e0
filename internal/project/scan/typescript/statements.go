// Package typescript scans TypeScript and JavaScript, with or without JSX. It is no validator: it
// reads what it recognises and passes over the rest. It fails only where it cannot tell code from
// text, or cannot pair the brackets.
package typescript

import (
	"path"
	"strings"

	"sdklog/internal/project/program"
	"sdklog/internal/project/scan/tokens"
)

type expr = program.Expr

type parser struct {
	*tokens.Cursor
	*program.Builder
	result *expr // of the function being read
	class  *expr // the class being read
	base   *expr // what it extends
}

// Scan reads one file.
func Scan(name, src string) (*program.File, error) {
	extension := strings.ToLower(path.Ext(name))
	jsx := extension != ".ts" && extension != ".mts" && extension != ".cts"
	b := program.NewBuilder(name, program.TypeScript)
	cursor, err := split(src, jsx).Cursor(b)
	if err != nil {
		return nil, err
	}
	p := &parser{Cursor: cursor, Builder: b, result: b.New(program.Variable)}
	p.Declare("exports").Add(b.File.Exports)
	p.Rest(p.statement)
	return b.Finish(), p.Err()
}

func (p *parser) statement() {
	p.Descend()
	defer p.Ascend()
	switch {
	case p.Is("{"):
		p.block()
	case p.Is("import") && !p.IsAt(1, "(") && !p.IsAt(1, "."):
		p.importDeclaration()
	case p.Accept("export"):
		p.exportDeclaration()
	case p.Accept("return"):
		if !p.Peek(0).Newline {
			p.result.Add(p.expression())
		}
	case p.Accept("for"):
		p.loop()
	case p.Accept("catch"):
		p.OpenBlock()
		if p.Is("(") {
			p.Each(func() { p.parameter() })
		}
		p.block()
		p.Close()
	case p.Accept("if"), p.Accept("while"), p.Accept("switch"):
		p.Each(func() { p.expression() })
	case p.Accept("else"), p.Accept("do"), p.Accept("try"), p.Accept("finally"):
	case p.Accept("case"), p.Accept("throw"):
		p.expression()
	default:
		if p.declaration() == nil {
			p.expression().Discarded = true
		}
	}
}

func (p *parser) block() {
	p.OpenBlock()
	p.Each(p.statement)
	p.Close()
}

func (p *parser) loop() {
	p.Accept("await")
	p.OpenBlock()
	p.Each(p.statement)
	p.statement()
	p.Close()
}

// declaration reads a declaration if one starts here, and returns the variables that it declares.
func (p *parser) declaration() []*expr {
	for p.isDeclarationModifier() {
		p.Take()
	}
	// Most of these words are keywords only before a name: `type Size = …` declares one, and `type = 1` does not.
	named := p.Peek(1).Kind == tokens.Word && !p.Peek(1).Newline && !p.IsAt(1, "extends")
	switch {
	case p.Accept("var"):
		return p.variables(p.DeclareInFunction)
	case p.Accept("const"), p.Accept("let"), named && p.Accept("using"):
		return p.variables(p.Declare)
	case p.Is("function") && (named || p.IsAt(1, "*")):
		p.Take()
		p.Accept("*")
		return p.define(p.function)
	case !named:
		return nil
	case p.Accept("class"):
		return p.define(p.classBody)
	case p.Accept("interface"):
		return p.define(p.interfaceBody)
	case p.Accept("type"):
		return p.define(p.alias)
	case p.Accept("enum"):
		return p.define(p.enumBody)
	case p.Accept("namespace"), p.Accept("module"):
		return p.define(p.namespaceBody)
	}
	return nil
}

func (p *parser) isDeclarationModifier() bool {
	switch {
	case p.Is("declare"), p.Is("abstract"):
		return p.Peek(1).Kind == tokens.Word
	case p.Is("async"):
		return p.IsAt(1, "function")
	}
	return p.Is("const") && p.IsAt(1, "enum")
}

// define declares the next name, and gives it the value that read finds after it.
func (p *parser) define(read func() *expr) []*expr {
	variable := p.Declare(p.Take().Text)
	variable.Add(read())
	return []*expr{variable}
}

// enumBody reads the values of an enum's members for the names in them. The enum itself is not followed.
func (p *parser) enumBody() *expr {
	p.Each(func() {
		p.key()
		if p.Accept("=") {
			p.expression()
		}
	})
	return p.New(program.Unknown)
}

func (p *parser) namespaceBody() *expr {
	namespace := p.New(program.Object)
	outer := p.File.Exports
	p.File.Exports = namespace
	if p.Is("{") {
		p.block()
	}
	p.File.Exports = outer
	return namespace
}
