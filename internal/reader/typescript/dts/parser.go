package dts

import (
	"fmt"
	"slices"
	"strings"

	"sdklog/internal/reader/typescript/lex"
)

// maxDepth bounds recursion. It leaves room for several wrappers around each level of a type.
const maxDepth = 1000

type parser struct {
	lex.Lexer
	*workspace
	lines    lex.Lines
	depth    int
	errors   []Error
	unit     *Unit
	imports  []string
	inferred []Member // by the conditional types being parsed
	file     *File    // receives blocks; nil where none are made
	previous *File
}

// Parse parses the file at a path. Namespaces whose text is the same as in previous, which may be nil, are
// shared with it: the largest SDK files change in only a few of theirs per release.
func Parse(path, src string, previous *File) *File {
	space := workspaces.Get().(*workspace)
	defer workspaces.Put(space)
	p := newParser(src, &Unit{File: path}, space)
	file := &File{Scope: Scope{Unit: p.unit}}
	p.file = file
	p.previous = previous
	p.statements(&file.Scope, true)
	file.Errors = p.errors
	slices.Sort(p.imports)
	file.Imports = slices.Compact(p.imports)
	return file
}

func newParser(src string, unit *Unit, space *workspace) *parser {
	return &parser{workspace: space, Lexer: lex.Declarations(src), lines: lex.Lines{Src: src}, unit: unit}
}

// module parses the string that names a module.
func (p *parser) module() string {
	name := p.take(lex.String, "a module")
	p.imports = append(p.imports, name)
	return name
}

// A failure unwinds to the enclosing statement list.
type failure Error

func (p *parser) fail(expected string) {
	found := fmt.Sprintf("%.40q", p.Text)
	if p.Kind == lex.EOF {
		found = "the end of the file"
	}
	panic(failure{Line: p.lines.At(p.Pos), Message: "expected " + expected + ", found " + found})
}

func (p *parser) enter() {
	p.depth++
	if p.depth > maxDepth {
		panic(failure{Line: p.lines.At(p.Pos), Message: "nested too deeply", TooDeep: true})
	}
}

func (p *parser) eat(text string) bool {
	if p.Text != text {
		return false
	}
	p.Next()
	return true
}

func (p *parser) expect(text string) {
	if !p.eat(text) {
		p.fail(`"` + text + `"`)
	}
}

func (p *parser) peek() lex.Token {
	ahead := p.Lexer
	ahead.Next()
	return ahead.Token
}

// take returns the value of a token of the given kind.
func (p *parser) take(kind lex.Kind, what string) string {
	if p.Kind != kind {
		p.fail(what)
	}
	value := p.Value()
	p.Next()
	return value
}

func (p *parser) name() string { return p.take(lex.Word, "a name") }

// dotted parses a.b.c.
func (p *parser) dotted() string {
	start := p.Pos
	size := len(p.name())
	for p.eat(".") {
		size += 1 + len(p.name())
	}
	if size == p.PrevEnd-start {
		return p.Src[start:p.PrevEnd]
	}
	return normalise(p.Src[start:p.PrevEnd])
}

// skipGroup passes a bracketed group, and reports whether it was closed.
func skipGroup(l *lex.Lexer) bool {
	for depth := 0; l.Kind != lex.EOF; {
		depth += l.Depth()
		l.Next()
		if depth <= 0 {
			return true
		}
	}
	return false
}

// skipExpression passes an initialiser or the like, up to the separator that ends it.
func (p *parser) skipExpression() {
	for first := true; !p.endsExpression() && (first || !p.Newline); first = false {
		p.group()
	}
}

func (p *parser) endsExpression() bool {
	return p.Kind == lex.EOF || p.Text == ";" || p.Text == "," || p.Depth() < 0
}

// group passes one token, or a bracketed group that must close.
func (p *parser) group() {
	start := p.Token
	if !skipGroup(&p.Lexer) || start.Kind == lex.Invalid {
		panic(failure{Line: p.lines.At(start.Pos), Message: fmt.Sprintf("%.40q is never closed", start.Text)})
	}
}

// endStatement takes a semicolon, or accepts the places where one is implied.
func (p *parser) endStatement() {
	if !p.eat(";") && !p.Newline && p.Text != "}" && p.Kind != lex.EOF {
		p.fail(`";"`)
	}
}

// statements parses to the end of the source if top is set, and otherwise up to a closing brace.
func (p *parser) statements(scope *Scope, top bool) {
	for p.Kind != lex.EOF && (top || p.Text != "}") {
		p.guarded(scope)
	}
}

// guarded parses one statement, and on a failure records it and finds the next.
func (p *parser) guarded(scope *Scope) {
	start := p.Pos
	depth := p.depth
	stacked := len(p.stack)
	d := &Decl{Doc: p.Doc, Lines: p.startSpan()}
	defer func() {
		r := recover()
		if r == nil {
			return
		}
		f, ok := r.(failure)
		if !ok {
			panic(r)
		}
		f.Nameless = d.Name == ""
		p.errors = append(p.errors, Error(f))
		p.depth = depth
		p.stack = p.stack[:stacked]
		scope.add(&Decl{Kind: Broken, Name: d.Name, Exported: d.Exported, Lines: d.Lines})
		if f.TooDeep {
			p.Seek(len(p.Src))
			return
		}
		p.resume(start)
	}()
	p.statement(scope, d)
}

// resume moves to the next line that starts a statement no deeper than the broken one. Brackets are
// no guide, since they may be what is broken.
func (p *parser) resume(start int) {
	for p.Kind != lex.EOF && (p.Pos == start || !p.Newline) {
		p.Next()
	}
	if p.Kind == lex.EOF {
		return
	}
	indent := p.indent(start)
	for ; p.Kind != lex.EOF; p.Next() {
		if p.Newline && (p.Text == "}" && p.indent(p.Pos) < indent || startsStatement[p.Text] && p.indent(p.Pos) <= indent) {
			return
		}
	}
}

func (p *parser) indent(offset int) int {
	line := p.Src[strings.LastIndexByte(p.Src[:offset], '\n')+1 : offset]
	return len(line) - len(strings.TrimLeft(line, " \t"))
}

// normalise respells source text so that spacing, comments and the style of quotes do not matter.
func normalise(src string) string {
	var out strings.Builder
	var prev lex.Token
	for l := lex.Declarations(src); l.Kind != lex.EOF; l.Next() {
		if prev.Kind != lex.EOF && areSpaced(prev, l.Token) {
			out.WriteByte(' ')
		}
		if l.Kind == lex.String {
			fmt.Fprintf(&out, "%q", l.Value())
		} else {
			out.WriteString(l.Text)
		}
		prev = l.Token
	}
	return out.String()
}

func areSpaced(a, b lex.Token) bool {
	isOperator := func(text string) bool { return text == "=>" || text == "|" || text == "&" }
	areWords := a.Kind != lex.Punct && b.Kind != lex.Punct
	return areWords || isOperator(a.Text) || isOperator(b.Text) || a.Text == "," || a.Text == ":" || a.Text == ";"
}

func (p *parser) startSpan() Span {
	return Span{Unit: p.unit, First: int32(p.lines.At(p.DocPos)), Name: int32(p.lines.At(p.Pos))}
}
