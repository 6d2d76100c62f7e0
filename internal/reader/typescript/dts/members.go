package dts

import (
	"cmp"
	"slices"

	"sdklog/internal/reader/typescript/lex"
)

// list parses items up to and including the closing bracket.
func (p *parser) list(closer string, item func(*Member)) []Member {
	base := len(p.stack)
	for !p.eat(closer) {
		if p.eat(";") {
			continue
		}
		m := Member{Doc: p.Doc, Lines: p.startSpan()}
		item(&m)
		m.Lines.Last = int32(p.lines.At(p.PrevEnd))
		p.stack = append(p.stack, m)
		if !p.eat(";") && !p.eat(",") && p.Text != closer && !p.Newline {
			p.fail(`"` + closer + `" or a separator`)
		}
	}
	members := slices.Clone(p.stack[base:])
	p.stack = slices.Delete(p.stack, base, len(p.stack))
	return members
}

func (p *parser) members(inClass bool) []Member {
	p.expect("{")
	return p.list("}", func(m *Member) { p.member(m, inClass) })
}

func (p *parser) enumMembers() []Member {
	p.expect("{")
	return p.list("}", func(m *Member) {
		m.Name = p.key()
		if p.eat("=") {
			m.Type = p.initialiser()
		}
	})
}

// initialiser parses an expression, and returns it as a literal. Any but a string or a boolean counts as a number.
func (p *parser) initialiser() *Type {
	first := p.Token
	p.skipExpression()
	switch {
	case first.Kind == lex.String || first.Kind == lex.Template:
		return &Type{Kind: String, Name: first.Value()}
	case first.Text == "true" || first.Text == "false":
		return &Type{Name: first.Text}
	}
	return &Type{Kind: Number, Name: normalise(p.Src[first.Pos:max(first.Pos, p.PrevEnd)])}
}

func (p *parser) member(m *Member, inClass bool) {
	start := p.Pos
	p.modifiers(m)
	constructs := false
	switch p.Text {
	case "(", "<":
		m.Kind = Call
	case "[":
		p.bracketedKey(m, start)
	default:
		bare := p.Kind == lex.Word
		m.Name = p.key()
		called := p.Text == "(" || p.Text == "<"
		constructs = called && (inClass && m.Name == "constructor" || !inClass && bare && m.Name == "new")
	}
	if m.Kind == Mapping {
		return
	}
	m.Optional = p.eat("?")
	p.eat("!")
	if p.Text != "(" && p.Text != "<" {
		m.Type = p.annotation()
		return
	}
	m.Type = p.signature(":")
	m.Type.Constructs = constructs
	switch {
	case m.Kind == Setter && len(m.Type.Params) > 0:
		m.Type = m.Type.Params[0].Type
	case m.Kind == Getter || m.Kind == Setter:
		m.Type = m.Type.Result
	case constructs && inClass:
		m.Kind = Constructor
	case constructs:
		m.Kind = Call
	case m.Kind == Property:
		m.Kind = Method
	}
}

// annotation parses `: T = value`, where both parts may be absent, and returns the type that either gives.
func (p *parser) annotation() (t *Type) {
	if p.eat(":") {
		t = p.memberType()
	}
	if p.eat("=") {
		t = cmp.Or(t, p.initialiser())
	}
	return t
}

// modifiers parses the words before a member's name. Each can also be the name itself, as in
// `readonly static?: boolean`.
func (p *parser) modifiers(m *Member) {
	if p.Text == "+" || p.Text == "-" { // a mapped type's -readonly
		p.Next()
	}
	for {
		switch p.Text {
		case "readonly", "static", "private", "protected", "public", "abstract", "declare", "override", "async", "accessor", "get", "set":
		default:
			p.eat("*")
			return
		}
		ahead := p.Lexer
		ahead.Next()
		endsLine := ahead.Newline && p.Text != "static" && p.Text != "get" && p.Text != "set" // as TypeScript has it
		if endsLine || ahead.Kind == lex.Punct && ahead.Text != "[" && ahead.Text != "#" && ahead.Text != "*" {
			return
		}
		switch p.Text {
		case "readonly":
			m.Readonly = true
		case "static":
			m.Static = true
		case "abstract":
			m.Abstract = true
		case "private", "protected":
			m.Hidden = true
		case "get":
			m.Kind = Getter
		case "set":
			m.Kind = Setter
		}
		p.Lexer = ahead
	}
}

func (p *parser) key() string {
	if p.eat("#") {
		return "#" + p.name()
	}
	if p.Kind == lex.String || p.Kind == lex.Number {
		return p.take(p.Kind, "")
	}
	return p.name()
}

// bracketedKey parses [key: string], [Symbol.iterator], or all of `[K in Keys as Name]?: T`. The member began at start.
func (p *parser) bracketedKey(m *Member, start int) {
	bracket := p.Pos
	p.Next()
	switch p.peek().Text {
	case "in":
		m.Kind = Mapping
		m.Type = p.mapping(normalise(p.Src[start:bracket]))
	case ":":
		m.Kind = Index
		p.name()
		p.Next()
		p.typ()
		p.expect("]")
	default:
		p.skipExpression()
		p.expect("]")
		m.Keyed = true
		m.Name = normalise(p.Src[bracket:p.PrevEnd])
	}
}

// signature parses `<T>(parameters): Result`, in which separator stands before the result.
func (p *parser) signature(separator string) *Type {
	s := &Signature{Generics: p.generics()}
	s.Params = p.params()
	if separator == "=>" && p.Text != separator {
		p.fail(`"=>"`)
	}
	if p.eat(separator) {
		s.Result = p.typ()
	}
	return &Type{Kind: Func, Signature: s}
}

func (p *parser) params() []Member {
	p.expect("(")
	return p.list(")", func(m *Member) {
		p.modifiers(m)
		m.Rest = p.eat("...")
		if p.Text == "{" || p.Text == "[" {
			p.group()
		} else {
			m.Name = p.name()
		}
		m.Optional = p.eat("?") || m.Rest
		m.Type = p.annotation()
	})
}

func (p *parser) generics() []Member {
	if !p.eat("<") {
		return nil
	}
	return p.list(">", func(m *Member) {
		for (p.Text == "const" || p.Text == "in" || p.Text == "out") && p.peek().Kind == lex.Word && p.peek().Text != "extends" {
			p.Next()
		}
		m.Name = p.name()
		if p.eat("extends") {
			m.Type = p.typ()
		}
		if p.eat("=") {
			m.Default = p.typ()
		}
	})
}
