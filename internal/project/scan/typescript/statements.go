// Package typescript scans TypeScript and JavaScript, with or without JSX. It is no validator: it
// reads what it recognises and passes over the rest. It fails only where it cannot tell code from
// text, or cannot pair the brackets.
package typescript

import (
	"path"
	"strconv"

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
	extension := path.Ext(name)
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
	for (p.Is("declare") || p.Is("abstract") || p.Is("async") && p.IsAt(1, "function")) && p.Peek(1).Kind == tokens.Word {
		p.Take()
	}
	if p.Is("const") && p.IsAt(1, "enum") {
		p.Take()
	}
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

// define declares the name that is next, as what read finds after it.
func (p *parser) define(read func() *expr) []*expr {
	variable := p.Declare(p.Take().Text)
	variable.Add(read())
	return []*expr{variable}
}

func (p *parser) enumBody() *expr {
	p.Take()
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

// variables reads `a = 1, {b, c}: T = d`, and the `x of list` of a loop.
func (p *parser) variables(declare func(string) *expr) []*expr {
	declared := []*expr{}
	note := func(name string) *expr {
		variable := declare(name)
		declared = append(declared, variable)
		return variable
	}
	for {
		whole := p.pattern(note)
		p.Accept("!")
		declaredType := p.annotation()
		switch {
		case p.Accept("="):
			whole.Add(p.expression())
		case p.Accept("of"):
			whole.Add(p.On(program.Item, p.expression()))
		case p.Accept("in"):
			p.expression()
			whole.Add(p.New(program.Text))
		}
		p.constrain(whole, declaredType)
		if !p.Accept(",") {
			return declared
		}
	}
}

// constrain gives a variable its declared type, which may be nil.
func (p *parser) constrain(variable, declaredType *expr) {
	if declaredType != nil {
		p.On(program.Fit, declaredType, variable)
		variable.Add(declaredType)
	}
}

// pattern reads a name or a destructuring pattern, and returns the variable for the whole value.
func (p *parser) pattern(declare func(string) *expr) *expr {
	if p.Peek(0).Kind == tokens.Word {
		return declare(p.Take().Text)
	}
	whole := p.New(program.Variable)
	bind := func(target, value *expr) {
		target.Add(value)
		if p.Accept("=") {
			target.Add(p.expression())
		}
	}
	switch {
	case p.Is("{"):
		p.Each(func() {
			if p.Accept("...") {
				bind(p.pattern(declare), whole)
				return
			}
			key := p.key()
			value := p.Named(program.Member, key, whole)
			if p.Accept(":") {
				bind(p.pattern(declare), value)
			} else {
				bind(declare(key), value)
			}
		})
	case p.Is("["):
		p.Inside(func() {
			for i := 0; !p.Done(); i++ {
				if p.Accept("...") {
					bind(p.pattern(declare), whole)
				} else if !p.Is(",") {
					bind(p.pattern(declare), p.Named(program.Item, strconv.Itoa(i), whole))
				}
				p.Take()
			}
		})
	}
	return whole
}
