package uses

import (
	"sdklog/internal/project/program"
)

// These say what the built-in functions of the languages and frameworks do with values. The tables in
// conventions.go give the names for which each stands.

// callbacks returns the project's functions that are a call's first argument.
func (s *solver) callbacks(call *program.Expr) []*program.Expr {
	if len(call.Parts) == 0 {
		return nil
	}
	var callbacks []*program.Expr
	for _, v := range s.valuesOf(valueIn(call.Parts[0])) {
		if v.is(program.Function) {
			callbacks = append(callbacks, v.expr)
		}
	}
	return callbacks
}

// passToCallbacks passes values to each callback, and returns the callbacks.
func (s *solver) passToCallbacks(call *program.Expr, values []value) []*program.Expr {
	callbacks := s.callbacks(call)
	for _, callback := range callbacks {
		if len(callback.Parts) > 0 {
			s.pass(callback.Parts[0], values)
		}
	}
	return callbacks
}

// collection makes the call's result a list or an object of its own, and returns that.
func (s *solver) collection(call *program.Expr, op program.Op, parts func() []*program.Expr) value {
	if s.made[call] == nil {
		s.made[call] = &program.Expr{Op: op, Parts: parts(), File: call.File, Line: call.Line}
	}
	made := value{expr: s.made[call]}
	s.add(call, made)
	return made
}

// spreads returns `...operand` for each operand.
func spreads(operands ...*program.Expr) []*program.Expr {
	var parts []*program.Expr
	for _, operand := range operands {
		if operand.Op != program.Spread {
			operand = &program.Expr{Op: program.Spread, Of: valueIn(operand), File: operand.File, Line: operand.Line}
		}
		parts = append(parts, operand)
	}
	return parts
}

// operands returns what a call works on: x in both x.values() and Object.values(x).
func operands(call *program.Expr) []*program.Expr {
	if len(call.Parts) == 0 && call.Of.Op == program.Member {
		return []*program.Expr{call.Of.Of}
	}
	return call.Parts
}

// awaitReceiver follows output.apply(callback) and promise.then(callback).
func awaitReceiver(s *solver, call *program.Expr) {
	callbacks := s.passToCallbacks(call, s.valuesOf(call.Of.Of))
	for _, callback := range callbacks {
		s.add(call, s.valuesOf(callback.Of)...)
	}
	if len(callbacks) == 0 && len(call.Parts) > 0 { // perhaps output.apply(JSON.stringify)
		for _, callee := range s.valuesOf(valueIn(call.Parts[0])) {
			if callee.isOpaque() {
				s.add(call, unknown)
			}
		}
	}
}

func mapItems(s *solver, call *program.Expr) {
	for _, callback := range s.passToCallbacks(call, s.itemsOfAll(call.Of.Of)) {
		list := s.collection(call, program.List, func() []*program.Expr { return nil })
		s.store(list, callback.Of)
	}
}

func visitItems(s *solver, call *program.Expr) { s.passToCallbacks(call, s.itemsOfAll(call.Of.Of)) }

func keepItems(s *solver, call *program.Expr) {
	visitItems(s, call)
	sameAsReceiver(s, call)
}

func pickItem(s *solver, call *program.Expr) {
	visitItems(s, call)
	s.add(call, s.itemsOfAll(call.Of.Of)...)
}

func sameAsReceiver(s *solver, call *program.Expr) { s.add(call, s.valuesOf(call.Of.Of)...) }

func storeItems(s *solver, call *program.Expr) {
	for _, list := range s.valuesOf(call.Of.Of) {
		if list.is(program.List) {
			for _, item := range call.Parts {
				s.store(list, item)
			}
		}
	}
}

// storeAll follows list.extend(more) and dict.update(more, key=value).
func storeAll(s *solver, call *program.Expr) {
	if s.made[call] == nil {
		more := &program.Expr{Op: program.Object, File: call.File, Line: call.Line}
		for _, argument := range call.Parts {
			if argument.Op != program.Field {
				argument = spreads(argument)[0]
			}
			more.Add(argument)
		}
		s.made[call] = more
	}
	for _, collection := range s.valuesOf(call.Of.Of) {
		for _, part := range s.made[call].Parts {
			s.store(collection, part)
		}
	}
}

// lookUp follows map.get(key). Of a configuration, it gives text.
func lookUp(s *solver, call *program.Expr) {
	key := literalKey(call)
	for _, receiver := range s.valuesOf(call.Of.Of) {
		switch {
		case receiver.chain != nil && !receiver.isWanted():
			s.add(call, someText)
		case key != "":
			s.add(call, s.member(receiver, key)...)
		default:
			s.add(call, s.items(receiver, "")...)
		}
	}
}

// storeEntry follows map.set(key, value).
func storeEntry(s *solver, call *program.Expr) {
	if len(call.Parts) != 2 || call.Parts[1].Op == program.Spread {
		return
	}
	if s.made[call] == nil {
		s.made[call] = &program.Expr{Op: program.Field, Name: literalKey(call), Of: valueIn(call.Parts[1]), File: call.File, Line: call.Line}
	}
	for _, receiver := range s.valuesOf(call.Of.Of) {
		s.store(receiver, s.made[call])
		if receiver.isOpaque() {
			for _, v := range s.valuesOf(s.made[call].Of) {
				s.lose(v)
			}
		}
	}
}

// literalKey returns a call's first argument if that is a literal, or else "".
func literalKey(call *program.Expr) string {
	if len(call.Parts) == 0 {
		return ""
	}
	return call.Parts[0].LiteralText()
}

func listValues(s *solver, call *program.Expr) {
	s.collection(call, program.List, func() []*program.Expr { return spreads(operands(call)...) })
}

// listPairs follows entries(), enumerate(a) and zip(a, b). Of one collection it makes pairs of a key and an
// item. Of several, either half of a pair may be an item of any of them.
func listPairs(s *solver, call *program.Expr) {
	s.collection(call, program.List, func() []*program.Expr {
		pair := &program.Expr{Op: program.List, Parts: spreads(operands(call)...), File: call.File, Line: call.Line}
		if len(pair.Parts) == 1 {
			pair.Parts = []*program.Expr{someText.expr, pair.Parts[0]}
		}
		return []*program.Expr{pair}
	})
}

func makeText(s *solver, call *program.Expr) { s.add(call, someText) }

func sameAsArgument(s *solver, call *program.Expr) {
	if len(call.Parts) > 0 {
		s.add(call, s.valuesOf(valueIn(call.Parts[0]))...)
	}
}

// gather follows all([a, b]), and Python's and Go's all(a, b) and all(x=a).
func gather(s *solver, call *program.Expr) {
	if call.File.Language == program.TypeScript {
		sameAsArgument(s, call)
		return
	}
	op := program.List
	if len(call.Parts) > 0 && call.Parts[0].Op == program.Field {
		op = program.Object
	}
	s.collection(call, op, func() []*program.Expr { return call.Parts })
}

// merge follows Object.assign, which also changes its first argument.
func merge(s *solver, call *program.Expr) {
	if len(call.Parts) == 0 {
		return
	}
	merged := s.collection(call, program.Object, func() []*program.Expr { return spreads(call.Parts...) })
	for _, target := range s.valuesOf(valueIn(call.Parts[0])) {
		for _, more := range merged.expr.Parts[1:] {
			s.store(target, more)
		}
	}
}
