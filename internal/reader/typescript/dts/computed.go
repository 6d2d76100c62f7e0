package dts

import (
	"slices"
	"strings"
)

// computed returns a type from its text, in which each _ stands for one of the parts.
func computed(text string, parts ...*Type) *Type {
	return &Type{Kind: Computed, Name: strings.ReplaceAll(text, "_", Hole), Args: parts}
}

// conditional parses the rest of `A extends B ? C : D`.
func (p *parser) conditional(checked *Type) *Type {
	p.Next()
	outer := len(p.inferred)
	bound := p.unconditional()
	if !p.eat("?") { // it was the constraint in `infer U extends B`
		return computed("_ extends _", checked, bound)
	}
	variables := slices.Clone(p.inferred[outer:])
	p.inferred = p.inferred[:outer]
	then := p.typ()
	p.expect(":")
	t := computed("_ extends _ ? _ : _", checked, bound, then, p.typ())
	t.Members = variables
	return t
}

// prefixed parses a type after a word such as keyof.
func (p *parser) prefixed() *Type {
	word := p.name()
	p.enter()
	defer func() { p.depth-- }()
	if word == "typeof" {
		value := *p.primary() // a copy, as keywords are shared
		if value.Kind == Ref {
			value.Kind = Typeof
		}
		return &value
	}
	t := p.postfix()
	switch word {
	case "keyof":
		return computed("keyof _", t)
	case "infer":
		p.inferred = append(p.inferred, Member{Name: t.Name})
		return computed("infer _", t)
	case "asserts":
		return computed("asserts value")
	case "readonly":
		if t.Kind == Array {
			t.Readonly = true
		}
	}
	return t
}

// mapping parses the rest of `readonly [K in Keys as Name]?: T`. modifiers stood before the bracket.
func (p *parser) mapping(modifiers string) *Type {
	key := p.name()
	p.Next()
	text := "[_ in _"
	parts := []*Type{{Name: key}, p.typ()}
	if p.eat("as") {
		text += " as _"
		parts = append(parts, p.typ())
	}
	p.expect("]")
	var optionality []string
	for _, sign := range [...]string{"+", "-", "?"} {
		if p.eat(sign) {
			optionality = append(optionality, sign)
		}
	}
	text += "]" + strings.Join(optionality, "")
	if p.eat(":") {
		text += ": _"
		parts = append(parts, p.typ())
	}
	t := computed("{ "+strings.TrimSpace(modifiers+" "+text)+" }", parts...)
	t.Members = []Member{{Name: key}}
	return t
}

// tuple parses the rest of [a: A, B?, ...C[]], without the labels.
func (p *parser) tuple() *Type {
	var texts []string
	var parts []*Type
	for !p.eat("]") {
		rest := p.eat("...")
		t := p.typ()
		optional := p.eat("?")
		if p.eat(":") {
			rest = p.eat("...") || rest
			t = p.typ()
		}
		switch {
		case rest:
			texts = append(texts, "..._")
		case optional:
			texts = append(texts, "_?")
		default:
			texts = append(texts, "_")
		}
		parts = append(parts, t)
		if p.Text != "]" {
			p.expect(",")
		}
	}
	return computed("["+strings.Join(texts, ", ")+"]", parts...)
}
