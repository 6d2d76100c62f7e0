package dts

import (
	"strings"

	"sdklog/internal/reader/typescript/lex"
)

var startsStatement = map[string]bool{
	"export": true, "import": true, "declare": true, "abstract": true, "class": true, "interface": true,
	"type": true, "function": true, "const": true, "let": true, "var": true, "enum": true, "namespace": true, "module": true,
}

// statement parses one statement into d, and adds what it declares to the scope.
func (p *parser) statement(scope *Scope, d *Decl) {
	if p.eat(";") {
		return
	}
	d.Exported = p.eat("export")
	if !d.Exported || !p.export(scope, d) {
		p.declaration(scope, d)
	}
}

func (p *parser) declaration(scope *Scope, d *Decl) {
	for p.Text == "declare" || p.Text == "abstract" || p.Text == "async" || p.Text == "const" && p.peek().Text == "enum" {
		d.Abstract = d.Abstract || p.Text == "abstract"
		p.Next()
	}
	keyword := p.Text
	if !startsStatement[keyword] && keyword != "global" {
		p.fail("a declaration")
	}
	p.Next()
	switch keyword {
	case "import":
		p.importing(scope, d.Exported)
		return
	case "const", "let", "var":
		p.variables(scope, d)
		return
	case "class":
		p.class(d, Class)
	case "interface":
		p.class(d, Interface)
	case "type":
		d.Kind = Alias
		d.Name = p.name()
		d.Generics = p.generics()
		p.expect("=")
		d.Type = p.typ()
		p.endStatement()
	case "function":
		p.eat("*")
		d.Kind = Function
		d.Name = Default
		if p.Kind == lex.Word {
			d.Name = p.name()
		}
		d.Type = p.signature(":")
		p.endStatement()
	case "enum":
		d.Kind = Enum
		d.Name = p.name()
		d.Members = p.enumMembers()
	case "namespace", "module", "global":
		p.namespace(scope, d, keyword)
	default:
		p.fail("a declaration")
	}
	d.Lines.Last = int32(p.lines.At(p.PrevEnd))
	scope.add(d)
}

func (p *parser) class(d *Decl, kind DeclKind) {
	d.Kind = kind
	d.Name = Default
	if p.Kind == lex.Word && p.Text != "extends" && p.Text != "implements" {
		d.Name = p.name()
	}
	d.Generics = p.generics()
	for p.Text == "extends" || p.Text == "implements" {
		extends := p.Text == "extends"
		p.Next()
		for more := true; more; more = p.eat(",") {
			t := p.primary()
			if extends {
				d.Extends = append(d.Extends, t)
			}
		}
	}
	d.Members = p.members(kind == Class)
}

// variables parses the rest of `const a: A, b: B;`.
func (p *parser) variables(scope *Scope, d *Decl) {
	for {
		d.Kind = Variable
		d.Name = p.name()
		d.Type = p.annotation()
		d.Lines.Last = int32(p.lines.At(p.PrevEnd))
		scope.add(d)
		if !p.eat(",") {
			break
		}
		d = &Decl{Exported: d.Exported, Lines: d.Lines}
	}
	p.endStatement()
}

func (p *parser) namespace(scope *Scope, d *Decl, keyword string) {
	switch {
	case keyword == "global":
		d.Kind = Module
		d.Name = keyword
	case p.Kind == lex.String:
		d.Kind = Module
		d.Name = p.take(lex.String, "a module")
		if p.Text != "{" { // declare module "untyped";
			p.endStatement()
			return
		}
	default:
		d.Kind = Namespace
		d.Name = p.name()
	}
	if p.file != nil && scope == &p.file.Scope && d.Kind == Namespace && p.Text == "{" && p.block(d) {
		return
	}
	p.enter()
	d.Body = &Scope{Unit: p.unit}
	if p.eat(".") { // namespace a.b {}
		inner := &Decl{Exported: true, Lines: d.Lines}
		p.namespace(d.Body, inner, keyword)
		d.Body.add(inner)
	} else {
		p.expect("{")
		p.statements(d.Body, false)
		p.expect("}")
	}
	p.depth--
}

// block takes a top-level namespace's body from the previous file, or parses it from a copy of its
// text, so that a body which outlives this file does not keep all of the file in memory.
func (p *parser) block(d *Decl) bool {
	if _, taken := p.file.Blocks[d.Name]; taken {
		return false
	}
	var b Block
	if p.previous != nil {
		b = p.previous.Blocks[d.Name]
	}
	if b.Body == nil || !strings.HasPrefix(p.Src[p.Pos:], b.text) {
		end := p.Lexer
		if !skipGroup(&end) {
			// Without this, each later namespace would search to the end of the file again.
			p.file = nil
			return false
		}
		unit := &Unit{p.unit.File, strings.Clone(d.Name)}
		b = Block{Body: &Scope{Unit: unit}, text: strings.Clone(p.Src[p.Pos:end.PrevEnd])}
		inner := newParser(b.text[1:len(b.text)-1], unit, p.workspace)
		inner.statements(b.Body, true)
		b.errors = inner.errors
		b.imports = inner.imports
	}
	p.imports = append(p.imports, b.imports...)
	b.Offset = p.lines.At(p.Pos) - 1
	for _, e := range b.errors {
		e.Line += b.Offset
		p.errors = append(p.errors, e)
	}
	if p.file.Blocks == nil {
		p.file.Blocks = map[string]Block{}
	}
	p.file.Blocks[d.Name] = b
	d.Body = b.Body
	p.Seek(p.Pos + len(b.text))
	return true
}
