package dts

import "sdklog/internal/reader/typescript/lex"

// export parses the forms of export that are not followed by a declaration, and reports whether it
// found one.
func (p *parser) export(scope *Scope, d *Decl) bool {
	if p.Text == "type" && (p.peek().Text == "{" || p.peek().Text == "*") {
		p.Next()
	}
	switch {
	case p.Text == "{" || p.Text == "*":
		scope.Sealed = true
		p.bindings(scope, true)
	case p.eat("default"):
		if startsStatement[p.Text] && p.peek().Text != ";" {
			p.defaultDeclaration(scope, d)
		} else {
			p.exportedName(scope, d, Default)
		}
	case p.eat("="):
		p.exportedName(scope, d, Assigned)
	case p.Text == "as": // export as namespace X;
		p.skipExpression()
		p.endStatement()
	default:
		return false
	}
	return true
}

// defaultDeclaration parses the rest of `export default class Shop {}`, which does not export the name Shop.
func (p *parser) defaultDeclaration(scope *Scope, d *Decl) {
	d.Exported = false
	d.OnlyDefault = true
	p.declaration(scope, d)
	scope.add(&Decl{Kind: Import, Exported: true, Name: Default, Type: &Type{Name: d.Name}, Lines: d.Lines})
}

// exportedName parses the rest of `export default shop;` and `export = shop;`.
func (p *parser) exportedName(scope *Scope, d *Decl, as string) {
	scope.Sealed = true
	if p.Kind == lex.Word {
		scope.add(&Decl{Kind: Import, Exported: true, Name: as, Type: &Type{Name: p.dotted()}, Lines: d.Lines})
	}
	if !p.Newline {
		p.skipExpression()
	}
	p.endStatement()
}

func (p *parser) importing(scope *Scope, exported bool) {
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
	d.Type.Name = p.dotted()
	if p.eat("(") {
		d.Type = &Type{Module: p.module()}
		p.expect(")")
	}
	scope.add(d)
	p.endStatement()
}

// bindings parses the rest of `import a, * as b, { c as d } from "m"` and of the matching exports.
func (p *parser) bindings(scope *Scope, exported bool) {
	var decls []*Decl
	lines := p.startSpan()
	lines.Last = lines.Name
	bind := func(name, target string) {
		decls = append(decls, &Decl{Kind: Import, Exported: exported, Name: name, Type: &Type{Name: target}, Lines: lines})
	}
	star := false
	for more := p.Kind != lex.String; more; more = p.eat(",") {
		switch {
		case p.eat("*"):
			star = !p.eat("as")
			if !star {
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
				bind(name, target)
				if p.Text != "}" {
					p.expect(",")
				}
			}
		default:
			bind(p.name(), "default")
		}
	}
	module := ""
	if p.eat("from") || !exported {
		module = p.module()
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
