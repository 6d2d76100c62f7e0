package uses

import "sdklog/internal/project/program"

// call works out a call's result, and passes its arguments to the project's own functions.
func (s *solver) call(call *program.Expr) {
	followMethod := methodConvention(call)
	if followMethod != nil && !s.mayBeDeclared(call) {
		followMethod(s, call)
		return
	}
	for _, callee := range s.valuesOf(call.Of) {
		follow := conventionOf(call, callee)
		switch {
		case callee.is(program.Function):
			s.enter(call, callee.expr)
		case callee.is(program.Object):
			s.construct(call, callee)
		case follow != nil:
			follow(s, call)
		case callee.chain != nil:
			s.add(call, s.follow(callee.chain, program.Call, ""))
		default:
			s.add(call, unknown)
		}
	}
}

// mayBeDeclared reports whether a method with a conventional name, such as update or filter, may be one
// that the project or a wanted package declares. A package's is taken as conventional if it has a callback.
func (s *solver) mayBeDeclared(call *program.Expr) bool {
	receivers := s.valuesOf(call.Of.Of)
	for _, receiver := range receivers {
		for _, callee := range s.member(receiver, call.Of.Name) {
			isOfPackage := callee.isWanted() && callee.chain.Name == call.Of.Name
			if callee.is(program.Function) || isOfPackage && len(s.callbacks(call)) == 0 {
				return true
			}
		}
	}
	return len(receivers) == 0 // it is too early to tell
}

// enter calls one of the project's functions.
func (s *solver) enter(call, function *program.Expr) {
	s.add(call, s.valuesOf(function.Of)...)
	for i, argument := range call.Parts {
		switch {
		case argument.Op == program.Field:
			s.passKeyword(function, argument)
		case argument.Op == program.Spread:
			s.passSpread(function, argument, i)
		case i < len(function.Parts):
			s.pass(function.Parts[i], s.valuesOf(argument))
		}
	}
}

func (s *solver) pass(parameter *program.Expr, values []value) {
	if parameter.Op == program.Variable {
		s.add(parameter, values...)
	}
}

func (s *solver) passKeyword(function, keyword *program.Expr) {
	for _, parameter := range function.Parts {
		if parameter.Op == program.Object { // **kwargs, which is last
			s.store(value{expr: parameter}, keyword)
		} else if parameter.Name == keyword.Name {
			s.pass(parameter, s.valuesOf(keyword.Of))
			return
		}
	}
}

// passSpread passes `...list` or Python's `**dict`, which may reach any parameter from its place on.
func (s *solver) passSpread(function, spread *program.Expr, place int) {
	for _, collection := range s.valuesOf(spread.Of) {
		for i, parameter := range function.Parts {
			switch {
			case parameter.Op == program.Object:
				s.store(value{expr: parameter}, spread)
			case collection.is(program.Object):
				s.pass(parameter, s.member(collection, parameter.Name))
			case i >= place:
				s.pass(parameter, s.items(collection, ""))
			}
		}
	}
}

// construct calls one of the project's classes.
func (s *solver) construct(call *program.Expr, class value) {
	s.add(call, class)
	for _, constructor := range s.member(class, program.Constructor) {
		if constructor.is(program.Function) {
			s.enter(call, constructor.expr)
		}
	}
	if s.contentsOf(class.expr).byName[program.Constructor] != nil {
		return
	}
	// A Python dataclass keeps its keywords as fields.
	for _, argument := range call.Parts {
		if argument.Op == program.Field {
			s.store(class, argument)
		}
	}
}
