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

// computed returns the type that was parsed since start, as source text. See [Type.Text].
func (p *parser) computed(start int) *Type {
	return &Type{Kind: Computed, Name: p.Src[start:p.PrevEnd]}
}

// Text spells a Computed type so that spacing, comments and the style of quotes do not matter.
func (t *Type) Text() string { return normalise(t.Name) }

func (p *parser) typ() *Type {
	start := p.Pos
	t := p.unconditional()
	if p.Newline || p.Text != "is" && p.Text != "extends" {
		return t
	}
	p.enter()
	if p.eat("is") { // x is T
		p.typ()
	} else { // A extends B ? C : D
		p.Next()
		// Without the question mark this was the constraint in `infer U extends B`.
		if p.unconditional(); p.eat("?") {
			p.typ()
			p.expect(":")
			p.typ()
		}
	}
	p.depth--
	return p.computed(start)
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
	start, depth := p.Pos, p.depth
	t := p.primary()
	for !p.Newline && p.eat("[") {
		p.enter()
		if p.eat("]") {
			t = &Type{Kind: Array, Args: []*Type{t}}
			continue
		}
		p.typ()
		p.expect("]")
		t = p.computed(start)
	}
	p.depth = depth
	return t
}

func (p *parser) primary() *Type {
	start := p.Pos
	switch p.Kind {
	case lex.String:
		return &Type{Kind: String, Name: p.take(lex.String, "")}
	case lex.Number:
		return &Type{Kind: Number, Name: p.take(lex.Number, "")}
	case lex.Template:
		p.Next()
		return p.computed(start)
	case lex.Word:
		return p.named()
	}
	switch {
	case p.Text == "{":
		return p.object()
	case p.eat("-"):
		return &Type{Kind: Number, Name: "-" + p.take(lex.Number, "a number")}
	case p.eat("["):
		p.tuple()
	case p.Text == "<" || p.Text == "(" && p.startsFunction():
		p.functionType()
	case p.eat("("):
		t := p.typ()
		p.expect(")")
		return t
	default:
		p.fail("a type")
	}
	return p.computed(start)
}

func (p *parser) object() *Type {
	start := p.Pos
	t := &Type{Kind: Object, Members: p.members(false)}
	if len(t.Members) == 1 && t.Members[0].Kind == Signature {
		return p.computed(start)
	}
	return t
}

// named parses a type that starts with a word.
func (p *parser) named() *Type {
	start := p.Pos
	switch p.Text {
	case "keyof", "typeof", "unique", "infer", "asserts", "abstract", "readonly":
		if next := p.peek(); next.Kind == lex.Punct && next.Depth() <= 0 {
			break
		}
		readonly := p.Text == "readonly"
		p.Next()
		p.enter()
		t := p.postfix()
		p.depth--
		if readonly {
			return t
		}
		return p.computed(start)
	case "new":
		p.Next()
		p.functionType()
		return p.computed(start)
	case "import": // import("./widget").Widget<T>
		p.Next()
		p.expect("(")
		t := &Type{Module: p.take(lex.String, "a module")}
		if p.eat(",") {
			p.skipExpression()
		}
		if p.expect(")"); p.eat(".") {
			t.Name = p.dotted()
		}
		t.Args = p.typeArgs()
		return t
	}
	name := p.dotted()
	if t := keywords[name]; t != nil {
		return t
	}
	return &Type{Name: name, Args: p.typeArgs()}
}

func (p *parser) typeArgs() (args []*Type) {
	if p.Newline || !p.eat("<") {
		return nil
	}
	for !p.eat(">") {
		if args = append(args, p.typ()); p.Text != ">" {
			p.expect(",")
		}
	}
	return args
}

// tuple parses the rest of [a: A, B?, ...C[]].
func (p *parser) tuple() {
	for !p.eat("]") {
		p.eat("...")
		p.typ()
		if p.eat("?"); p.eat(":") {
			p.eat("...")
			p.typ()
		}
		if p.Text != "]" {
			p.expect(",")
		}
	}
}

// startsFunction tells `(a: A) => B` from `(A | B)` by what follows the first name or pattern.
func (p *parser) startsFunction() bool {
	l := p.Lexer
	if l.Next(); l.Text == ")" || l.Text == "..." {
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
		if l.Next(); depth <= 0 {
			break
		}
	}
	if l.Text == ")" {
		l.Next()
		return l.Text == "=>"
	}
	return l.Text == ":" || l.Text == "," || l.Text == "?" || l.Text == "="
}

func (p *parser) functionType() {
	p.typeParams()
	p.params()
	p.expect("=>")
	p.typ()
}
