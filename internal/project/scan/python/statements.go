// Package python scans Python. It is no validator: it reads what it recognises and passes over the
// rest. It fails only where it cannot tell code from text, or cannot pair the brackets.
package python

import (
	"strings"

	"sdklog/internal/project/program"
	"sdklog/internal/project/scan/tokens"
)

type expr = program.Expr

type parser struct {
	*tokens.Cursor
	*program.Builder
	result    *expr // of the function being read
	class     *expr // the class being read
	inClass   bool  // directly in its body, and not in a method
	decorator string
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

func (p *parser) startsBlock() bool { return p.Is("{") && p.Peek(0).Newline }

func (p *parser) statement() {
	p.Descend()
	defer p.Ascend()
	p.Accept("async")
	switch {
	case p.startsBlock():
		p.Each(p.statement)
	case p.Accept("import"):
		p.importModules()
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
		p.loop(p.bind)
	case p.Accept("global"), p.Accept("nonlocal"):
		for more := true; more; more = p.Accept(",") {
			p.outer[p.Take().Text] = true
		}
	case p.Accept("if"), p.Accept("elif"), p.Accept("while"), p.Accept("with"), p.Accept("except"), p.Accept("assert"), p.Accept("raise"), p.Accept("del"):
		p.tuple()
	case p.Is("case") && !p.IsAt(1, "=") && !p.IsAt(1, "."): // it is a name anywhere else
		p.Take()
		p.tuple()
	case p.Accept(":"), p.Accept("else"), p.Accept("try"), p.Accept("finally"), p.Accept("pass"):
	default:
		p.assignment()
	}
}

// body reads what follows the head of a function or class: a block, or the rest of the line.
func (p *parser) body() {
	p.Accept(":")
	for p.Accept(";") {
		continue
	}
	p.statement()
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
func (p *parser) loop(bind func(target, value *expr)) {
	target := p.sequence(p.unary)
	p.Accept("in")
	bind(target, p.On(program.Item, p.alternatives()))
}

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

func (p *parser) importModules() {
	for more := true; more; more = p.Accept(",") {
		path := p.modulePath()
		module := p.Named(program.Import, path, nil)
		if p.Accept("as") {
			p.Declare(p.Take().Text).Add(module)
			continue
		}
		first, _, _ := strings.Cut(path, ".")
		p.Declare(first).Add(p.Named(program.Import, first, nil))
	}
}

func (p *parser) importNames() {
	module := p.Named(program.Import, p.modulePath(), nil)
	if !p.Accept("import") {
		return // the `from` of `raise a from b`
	}
	one := func() {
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
		p.Each(one)
	default:
		for more := true; more; more = p.Accept(",") {
			one()
		}
	}
}

func (p *parser) classDefinition() {
	class := p.New(program.Object)
	p.Declare(p.Take().Text).Add(class)
	p.decorator = ""
	p.Accept("[") // type parameters
	if p.Is("(") {
		for _, base := range p.arguments() {
			if base.Op != program.Field {
				p.Inherit(class, base)
			}
		}
	}
	outerClass := p.class
	wasInClass := p.inClass
	p.class = class
	p.inClass = true
	p.OpenBlock()
	p.body()
	p.Close()
	p.class = outerClass
	p.inClass = wasInClass
}

func (p *parser) definition() {
	name := p.Take().Text
	function := p.On(program.Function, p.New(program.Variable))
	isMethod := p.inClass
	decorator := p.decorator
	p.decorator = ""
	switch {
	case !isMethod:
		p.Declare(name).Add(function)
	case name == "__init__":
		p.class.Add(p.Named(program.Field, program.Constructor, function))
	case decorator == "property" || decorator == "cached_property":
		p.class.Add(p.Named(program.Field, name, function.Of))
	default:
		p.class.Add(p.Named(program.Field, name, function))
	}

	outerResult := p.result
	outerNames := p.outer
	p.result = function.Of
	p.outer = map[string]bool{}
	p.inClass = false
	p.OpenFunction()
	p.Accept("[") // type parameters
	p.Each(func() { p.parameter(function, true) })
	if isMethod && decorator != "staticmethod" && len(function.Parts) > 0 {
		function.Parts[0].Add(p.class) // self
		function.Parts = function.Parts[1:]
	}
	if p.Accept("->") {
		function.Of.Add(p.annotation())
	}
	p.body()
	p.Close()
	p.result = outerResult
	p.outer = outerNames
	p.inClass = isMethod
}

func (p *parser) parameter(function *expr, annotated bool) {
	takesKeywords := p.Accept("**")
	takesRest := p.Accept("*")
	if p.Peek(0).Kind != tokens.Word {
		return
	}
	variable := p.Declare(p.Take().Text)
	if annotated && p.Accept(":") {
		declaredType := p.annotation()
		if !takesKeywords && !takesRest {
			variable.Add(declaredType)
		}
	}
	if p.Accept("=") {
		variable.Add(p.expression())
	}
	switch {
	case takesKeywords:
		keywords := p.New(program.Object)
		variable.Add(keywords)
		function.Add(keywords)
	case takesRest:
		variable.Add(p.New(program.Unknown))
	default:
		function.Add(variable)
	}
}
