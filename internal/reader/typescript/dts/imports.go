package dts

import "sdklog/internal/reader/typescript/lex"

// export parses the forms of export that are not followed by a declaration, and reports whether it
// found one.
func (p *parser) export(scope *Scope, d *Decl) bool {
	typeOnly := p.Text == "type" && (p.peek().Text == "{" || p.peek().Text == "*")
	if typeOnly {
		p.Next()
	}
	switch {
	case p.Text == "{" || p.Text == "*":
		scope.Sealed = true
		p.bindings(scope, true, typeOnly)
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
	next := p.peek().Text
	typeOnly := p.Text == "type" && next != "from" && next != "," && next != "="
	if typeOnly {
		p.Next()
	}
	if p.Kind != lex.Word || p.peek().Text != "=" {
		p.bindings(scope, false, typeOnly)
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
func (p *parser) bindings(scope *Scope, exported, typeOnly bool) {
	var decls []*Decl
	lines := p.startSpan()
	lines.Last = lines.Name
	bind := func(name, target string) {
		decls = append(decls, &Decl{Kind: Import, Exported: exported, TypeOnly: typeOnly, Name: name, Type: &Type{Name: target}, Lines: lines})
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
				next := p.peek()
				marked := p.Text == "type" && next.Kind != lex.Punct && next.Text != "as"
				if marked {
					p.Next()
				}
				target := p.key()
				name := target
				if p.eat("as") {
					name = p.key()
				}
				bind(name, target)
				decls[len(decls)-1].TypeOnly = typeOnly || marked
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
