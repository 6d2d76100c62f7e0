package dts

import "sdklog/internal/reader/typescript/lex"

// export parses the forms of export that are not followed by a declaration, and reports whether it
// found one.
func (p *parser) export(scope *Scope) bool {
	if p.Text == "type" && (p.peek().Text == "{" || p.peek().Text == "*") {
		p.Next()
	}
	switch {
	case p.Text == "{" || p.Text == "*":
		p.bindings(scope, true)
	case p.eat("default"):
		if next := p.peek(); startsStatement[p.Text] && next.Text != ";" {
			return false
		}
		fallthrough
	case p.Text == "=" || p.Text == "as": // export = x; export as namespace X;
		p.skipExpression()
		p.endStatement()
	default:
		return false
	}
	return true
}

func (p *parser) imports(scope *Scope, exported bool) {
	if next := p.peek().Text; p.Text == "type" && next != "from" && next != "," && next != "=" {
		p.Next()
	}
	if p.Kind != lex.Word || p.peek().Text != "=" {
		p.bindings(scope, false)
		return
	}
	// import a = b.c; import a = require("m");
	d := &Decl{Kind: Import, Exported: exported, Name: p.name(), Type: &Type{}}
	p.expect("=")
	if d.Type.Name = p.dotted(); p.eat("(") {
		d.Type = &Type{Module: p.take(lex.String, "a module")}
		p.expect(")")
	}
	scope.add(d)
	p.endStatement()
}

// bindings parses the rest of `import a, * as b, { c as d } from "m"` and of the matching exports.
func (p *parser) bindings(scope *Scope, exported bool) {
	var decls []*Decl
	bind := func(name, target string) {
		decls = append(decls, &Decl{Kind: Import, Exported: exported, Name: name, Type: &Type{Name: target}})
	}
	star := false
	for more := p.Kind != lex.String; more; more = p.eat(",") {
		switch {
		case p.eat("*"):
			if star = !p.eat("as"); !star {
				bind(p.key(), "")
			}
		case p.eat("{"):
			for !p.eat("}") {
				if next := p.peek(); p.Text == "type" && next.Kind != lex.Punct && next.Text != "as" {
					p.Next()
				}
				target := p.key()
				name := target
				if p.eat("as") {
					name = p.key()
				}
				if bind(name, target); p.Text != "}" {
					p.expect(",")
				}
			}
		default:
			bind(p.name(), "default")
		}
	}
	module := ""
	if p.eat("from") || !exported {
		module = p.take(lex.String, "a module")
	}
	if !p.Newline && (p.eat("with") || p.eat("assert")) {
		p.group()
	}
	p.endStatement()

	if star {
		scope.Stars = append(scope.Stars, module)
	}
	for _, d := range decls {
		d.Type.Module = module
		scope.add(d)
	}
}
