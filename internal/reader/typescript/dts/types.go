package dts

import (
	"strings"

	"sdklog/internal/reader/typescript/lex"
)

// keywords are shared, as they make up most of the types in a file.
var keywords = map[string]*Type{
	"string": {Name: "string"}, "number": {Name: "number"}, "boolean": {Name: "boolean"},
	"any": {Name: "any"}, "undefined": {Name: "undefined"},
}

func (p *parser) typ() *Type {
	t := p.unconditional()
	if p.Newline || p.Text != "is" && p.Text != "extends" {
		return t
	}
	p.enter()
	if p.eat("is") { // x is T; the parameter's name means nothing to a caller
		t = computed("value is _", p.typ())
	} else {
		t = p.conditional(t)
	}
	p.depth--
	return t
}

func (p *parser) unconditional() *Type {
	p.enter()
	t := p.joined("|", Union)
	p.depth--
	return t
}

// joined parses a union of intersections, or an intersection of postfix types.
func (p *parser) joined(operator string, kind TypeKind) *Type {
	operand := func() *Type {
		if kind == Union {
			return p.joined("&", Intersection)
		}
		return p.postfix()
	}
	p.eat(operator)
	first := operand()
	if p.Text != operator {
		return first
	}
	t := &Type{Kind: kind, Args: append(make([]*Type, 0, 2), first)}
	for p.eat(operator) {
		t.Args = append(t.Args, operand())
	}
	return t
}

func (p *parser) postfix() *Type {
	depth := p.depth
	t := p.primary()
	for !p.Newline && p.eat("[") {
		p.enter()
		if p.eat("]") {
			t = &Type{Kind: Array, Args: []*Type{t}}
			continue
		}
		t = computed("_[_]", t, p.typ())
		p.expect("]")
	}
	p.depth = depth
	return t
}

func (p *parser) primary() *Type {
	switch p.Kind {
	case lex.String:
		return &Type{Kind: String, Name: p.take(lex.String, "")}
	case lex.Number:
		return &Type{Kind: Number, Name: p.take(lex.Number, "")}
	case lex.Template:
		t := &Type{Kind: Computed, Name: strings.ReplaceAll(p.Text, Hole, "")}
		p.Next()
		return t
	case lex.Word:
		return p.named()
	}
	switch {
	case p.Text == "{":
		return p.object()
	case p.eat("-"):
		return &Type{Kind: Number, Name: "-" + p.take(lex.Number, "a number")}
	case p.eat("["):
		return p.tuple()
	case p.Text == "<" || p.Text == "(" && p.startsFunction():
		return p.signature("=>")
	case !p.eat("("):
		p.fail("a type")
	}
	t := p.typ()
	p.expect(")")
	return t
}

func (p *parser) object() *Type {
	members := p.members(false)
	if len(members) == 1 && members[0].Kind == Mapping {
		return members[0].Type
	}
	return &Type{Kind: Object, Members: members}
}

// named parses a type that starts with a word.
func (p *parser) named() *Type {
	switch p.Text {
	case "keyof", "typeof", "unique", "infer", "asserts", "abstract", "readonly":
		if next := p.peek(); next.Kind != lex.Punct || next.Depth() > 0 {
			return p.prefixed()
		}
	case "new":
		p.Next()
		t := p.signature("=>")
		t.Constructs = true
		return t
	case "import":
		return p.importType()
	}
	name := p.dotted()
	if t := keywords[name]; t != nil {
		return t
	}
	return &Type{Name: name, Args: p.typeArgs()}
}

// importType parses import("./widget").Widget<T>.
func (p *parser) importType() *Type {
	p.Next()
	p.expect("(")
	t := &Type{Module: p.module()}
	if p.eat(",") {
		p.skipExpression()
	}
	p.expect(")")
	if p.eat(".") {
		t.Name = p.dotted()
	}
	t.Args = p.typeArgs()
	return t
}

func (p *parser) typeArgs() (args []*Type) {
	if p.Newline || !p.eat("<") {
		return nil
	}
	for !p.eat(">") {
		args = append(args, p.typ())
		if p.Text != ">" {
			p.expect(",")
		}
	}
	return args
}

// startsFunction tells `(a: A) => B` from `(A | B)` by what follows the first name or pattern.
func (p *parser) startsFunction() bool {
	l := p.Lexer
	l.Next()
	if l.Text == ")" || l.Text == "..." {
		return true
	}
	if l.Kind != lex.Word && l.Text != "{" && l.Text != "[" {
		return false
	}
	for depth := 0; ; {
		// Stopping at what no pattern holds keeps nested and unclosed brackets from being read again and again.
		if l.Kind == lex.EOF || l.Kind == lex.Punct && !strings.ContainsAny(l.Text, "{}[],:.") {
			return false
		}
		depth += l.Depth()
		l.Next()
		if depth <= 0 {
			break
		}
	}
	if l.Text == ")" {
		l.Next()
		return l.Text == "=>"
	}
	return l.Text == ":" || l.Text == "," || l.Text == "?" || l.Text == "="
}
