package dts

import (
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
	p.stack = p.stack[:base]
	return members
}

func (p *parser) members(inClass bool) []Member {
	p.expect("{")
	return p.list("}", func(m *Member) { p.member(m, inClass) })
}

func (p *parser) enumMembers() []Member {
	p.expect("{")
	return p.list("}", func(m *Member) {
		if m.Name = p.key(); p.eat("=") {
			start, first := p.Pos, p.Token
			p.skipExpression()
			if m.Type = (&Type{Kind: Number, Name: normalise(p.Src[start:max(start, p.PrevEnd)])}); first.Kind == lex.String {
				m.Type = &Type{Kind: String, Name: first.Value()}
			}
		}
	})
}

func (p *parser) member(m *Member, inClass bool) {
	accessor := p.modifiers(m)
	switch p.Text {
	case "(", "<":
		m.Kind = Signature
	case "[":
		p.bracketedKey(m)
	default:
		bare := p.Kind == lex.Word
		m.Name = p.key()
		if p.Text == "(" || p.Text == "<" {
			if inClass && m.Name == "constructor" {
				m.Kind = Constructor
			} else if bare && !inClass && m.Name == "new" {
				m.Kind = Signature
			}
		}
	}
	_ = p.eat("+") || p.eat("-") // a mapped type's -?
	m.Optional = p.eat("?")
	p.eat("!")
	if p.Text == "(" || p.Text == "<" {
		p.typeParams()
		m.Params, m.Type = p.signature()
		switch {
		case accessor && len(m.Params) > 0:
			m.Type, m.Params = m.Params[0].Type, nil
		case !accessor && m.Kind == Property:
			m.Kind = Method
		}
		return
	}
	p.annotation(m)
}

// annotation parses `: T = value`, where both parts may be absent.
func (p *parser) annotation(m *Member) {
	if p.eat(":") {
		m.Type = p.typ()
	}
	if p.eat("=") {
		p.skipExpression()
	}
}

// modifiers parses the words before a member's name, and reports whether they make it an accessor.
// Each can also be the name itself, as in `readonly static?: boolean`.
func (p *parser) modifiers(m *Member) (accessor bool) {
	_ = p.eat("+") || p.eat("-") // a mapped type's -readonly
	for {
		switch p.Text {
		case "readonly", "static", "private", "protected", "public", "abstract", "declare", "override", "async", "accessor", "get", "set":
		default:
			p.eat("*")
			return accessor
		}
		ahead := p.Lexer
		ahead.Next()
		endsLine := ahead.Newline && p.Text != "static" && p.Text != "get" && p.Text != "set" // as TypeScript has it
		if endsLine || ahead.Kind == lex.Punct && ahead.Text != "[" && ahead.Text != "#" && ahead.Text != "*" {
			return accessor
		}
		m.Static = m.Static || p.Text == "static"
		m.Hidden = m.Hidden || p.Text == "private" || p.Text == "protected"
		accessor = p.Text == "get" || p.Text == "set"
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

// bracketedKey parses [key: string], [K in Keys as Name] or [Symbol.iterator].
func (p *parser) bracketedKey(m *Member) {
	start := p.Pos
	p.Next()
	switch next := p.peek().Text; next {
	case ":", "in":
		if m.Kind = Index; next == "in" {
			m.Kind = Signature
		}
		p.name()
		p.Next()
		if p.typ(); p.eat("as") {
			p.typ()
		}
		p.expect("]")
	default:
		p.skipExpression()
		p.expect("]")
		m.Name = normalise(p.Src[start:p.PrevEnd])
	}
}

// signature parses `(parameters): Result`.
func (p *parser) signature() (params []Member, result *Type) {
	params = p.params()
	if p.eat(":") {
		result = p.typ()
	}
	return params, result
}

func (p *parser) params() []Member {
	p.expect("(")
	return p.list(")", func(m *Member) {
		p.modifiers(m)
		rest := p.eat("...")
		if p.Text == "{" || p.Text == "[" {
			p.group()
		} else {
			m.Name = p.name()
		}
		m.Optional = p.eat("?") || rest
		p.annotation(m)
	})
}

func (p *parser) typeParams() (names []string) {
	if !p.eat("<") {
		return nil
	}
	for !p.eat(">") {
		for (p.Text == "const" || p.Text == "in" || p.Text == "out") && p.peek().Kind == lex.Word && p.peek().Text != "extends" {
			p.Next()
		}
		names = append(names, p.name())
		if p.eat("extends") {
			p.typ()
		}
		if p.eat("=") {
			p.typ()
		}
		if p.Text != ">" {
			p.expect(",")
		}
	}
	return names
}
