// Package python scans Python. It is no validator: it reads what it recognises and passes over the
// rest. It fails only where it cannot tell code from text, or cannot pair the brackets.
package python

import (
	"sdklog/internal/project/program"
	"sdklog/internal/project/scan/tokens"
)

type expr = program.Expr

type parser struct {
	*tokens.Cursor
	*program.Builder
	result    *expr           // of the function being read
	class     *expr           // the class being read
	inClass   bool            // directly in its body, and not in a method
	decorator string          // the last one before the definition that comes next
	outer     map[string]bool // names that the function declares global or nonlocal
	starred   []*expr         // the modules of `from m import *`
}

// Scan reads one file.
func Scan(name, src string) (*program.File, error) {
	b := program.NewBuilder(name, program.Python)
	cursor, err := split(src).Cursor(b)
	if err != nil {
		return nil, err
	}
	p := &parser{Cursor: cursor, Builder: b, result: b.New(program.Variable), outer: map[string]bool{}}
	p.Rest(p.statement)
	b.ExportAll()
	return b.Finish(p.starred...), p.Err()
}

// commaSeparated calls read once, and again after each comma.
func (p *parser) commaSeparated(read func()) {
	read()
	for p.Accept(",") {
		read()
	}
}

// startsBlock tells the brace that the splitter puts before an indented block from that of a dictionary.
func (p *parser) startsBlock() bool { return p.Is("{") && p.Peek(0).Newline }

func (p *parser) statement() {
	p.Descend()
	defer p.Ascend()
	p.Accept("async")
	switch {
	case p.startsBlock():
		p.Each(p.statement)
	case p.Accept("import"):
		p.commaSeparated(p.importModule)
	case p.Accept("from"):
		p.importNames()
	case p.Accept("def"):
		p.definition()
	case p.Accept("class"):
		p.classDefinition()
	case p.Accept("@"):
		p.decorator = p.expression().Name
	case p.Accept("return"):
		p.result.Add(p.tuple())
	case p.Accept("for"):
		p.loop()
	case p.Accept("global"), p.Accept("nonlocal"):
		p.commaSeparated(func() { p.outer[p.Take().Text] = true })
	case p.Accept("if"), p.Accept("elif"), p.Accept("while"), p.Accept("with"), p.Accept("except"), p.Accept("assert"), p.Accept("raise"), p.Accept("del"):
		p.tuple()
	case p.Is("match") && p.Peek(1).Kind == tokens.Word, // both are names anywhere else
		p.Is("case") && !p.IsAt(1, "=") && !p.IsAt(1, "."):
		p.Take()
		p.tuple()
	case p.Accept(":"), p.Accept("else"), p.Accept("try"), p.Accept("finally"), p.Accept("pass"):
	default:
		p.assignment()
	}
}

// assignment reads an expression, and what is assigned to it if anything is.
func (p *parser) assignment() {
	target := p.tuple()
	target.Discarded = true
	var declaredType *expr
	if p.Accept(":") {
		declaredType = p.annotation()
	}
	if p.Accept("+=") || p.Accept("|=") {
		p.Assign(target, p.tuple())
		return
	}
	if declaredType != nil && !p.Is("=") {
		p.bind(target, declaredType)
	}
	for p.Accept("=") {
		value := p.tuple()
		p.bind(target, p.Typed(value, declaredType))
		target = value
	}
}

// bind assigns to a target. In Python that also declares the names in it.
func (p *parser) bind(target, value *expr) {
	p.declareNames(target)
	p.Assign(target, value)
}

func (p *parser) declareNames(target *expr) {
	switch {
	case target.Op == program.List:
		for _, part := range target.Parts {
			p.declareNames(part)
		}
	case target.Op != program.Variable || target.Name == "" || p.outer[target.Name]:
	case p.inClass:
		p.class.Add(p.Named(program.Field, target.Name, p.Declare(target.Name)))
	default:
		p.Declare(target.Name)
	}
}

// loop reads `x, y in items`.
func (p *parser) loop() {
	target := p.sequence(p.unary)
	p.Accept("in")
	p.bind(target, p.On(program.Item, p.alternatives()))
}
