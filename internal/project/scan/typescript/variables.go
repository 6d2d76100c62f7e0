package typescript

import (
	"strconv"

	"sdklog/internal/project/program"
	"sdklog/internal/project/scan/tokens"
)

// variables reads `a = 1, {b, c}: T = d`, and the `x of list` of a loop.
func (p *parser) variables(declare func(string) *expr) []*expr {
	declared := []*expr{} // not nil, which would mean that there is no declaration
	note := func(name string) *expr {
		variable := declare(name)
		declared = append(declared, variable)
		return variable
	}
	for {
		whole := p.pattern(note)
		p.Accept("!")
		declaredType := p.annotation()
		switch {
		case p.Accept("="):
			whole.Add(p.expression())
		case p.Accept("of"):
			whole.Add(p.On(program.Item, p.expression()))
		case p.Accept("in"):
			p.expression()
			whole.Add(p.New(program.Text))
		}
		p.constrain(whole, declaredType)
		if !p.Accept(",") {
			return declared
		}
	}
}

// constrain gives a variable its declared type, which may be nil.
func (p *parser) constrain(variable, declaredType *expr) {
	if declaredType != nil {
		p.On(program.Fit, declaredType, variable)
		variable.Add(declaredType)
	}
}

// pattern reads a name or a destructuring pattern, and returns the variable for the whole value.
func (p *parser) pattern(declare func(string) *expr) *expr {
	if p.Peek(0).Kind == tokens.Word {
		return declare(p.Take().Text)
	}
	whole := p.New(program.Variable)
	bind := func(target, value *expr) {
		target.Add(value)
		if p.Accept("=") {
			target.Add(p.expression())
		}
	}
	switch {
	case p.Is("{"):
		p.Each(func() {
			if p.Accept("...") {
				bind(p.pattern(declare), whole)
				return
			}
			key := p.key()
			value := p.Named(program.Member, key, whole)
			if p.Accept(":") {
				bind(p.pattern(declare), value)
			} else {
				bind(declare(key), value)
			}
		})
	case p.Is("["):
		p.Inside(func() {
			for i := 0; !p.Done(); i++ {
				if p.Accept("...") {
					bind(p.pattern(declare), whole)
				} else if !p.Is(",") {
					bind(p.pattern(declare), p.Named(program.Item, strconv.Itoa(i), whole))
				}
				p.Take()
			}
		})
	}
	return whole
}
