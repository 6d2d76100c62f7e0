package uses

import (
	"strings"

	"sdklog/internal/api/match"
	"sdklog/internal/project/program"
)

// A convention follows values through a call of a language's own library, or of the framework's.
type convention func(s *solver, call *program.Expr)

// methods has the conventions for methods of any value, by folded name.
var methods = table(
	row{"apply applyt then", awaitReceiver},
	row{"map flatmap", mapItems},
	row{"foreach some every", visitItems},
	row{"filter sort tosorted", keepItems},
	row{"find findlast pop shift at", pickItem},
	row{"slice reverse flat copy catch finally", sameAsReceiver},
	row{"push unshift append", storeItems},
	row{"extend update", storeAll},
	row{"values", listValues},
	row{"items entries", listPairs},
	row{"tostring join format replace trim strip lower upper tolowercase touppercase substring", makeText},
)

// functions has the conventions for the functions of a language or a framework.
var functions = table(
	row{"output secret unsecret frominput tooutput tosecret resolve freeze structuredclone deepcopy", sameAsArgument},
	row{"list tuple sorted reversed from strings tostringarray tostringmap", sameAsArgument},
	row{"string stringptr int intptr float64 float64ptr bool boolptr number any", sameAsArgument},
	row{"all", gather},
	row{"assign", merge},
	row{"enumerate zip", listPairs},
	row{"interpolate concat stringify jsonstringify dumps jsondumps sprintf str readfilesync", makeText},
	row{"get getsecret require requiresecret getstack getproject getenv", makeText},
)

type row struct {
	names  string
	follow convention
}

func table(rows ...row) map[string]convention {
	byName := map[string]convention{}
	for _, r := range rows {
		for name := range strings.FieldsSeq(r.names) {
			byName[name] = r.follow
		}
	}
	return byName
}

func methodConvention(call *program.Expr) convention {
	if call.Of.Op != program.Member {
		return nil
	}
	return methods[match.Fold(call.Of.Name)]
}

// conventionOf returns the convention for calling something that is not the project's own, or nil.
func conventionOf(call *program.Expr, callee value) convention {
	if callee.is(program.Function) || callee.isWanted() {
		return nil
	}
	if follow := methodConvention(call); follow != nil {
		return follow
	}
	if callee.chain == nil {
		return nil
	}
	return functions[match.Fold(callee.chain.Name)]
}

// isSink reports whether a call is known by its name to give none of its arguments back to the program.
func isSink(call *program.Expr) bool {
	switch match.Fold(call.Of.Name) {
	case "export", "registeroutputs", "registerresourceoutputs", "log", "print", "println",
		"resourceoptions", "invokeoptions", "parent", "provider", "providers", "dependson":
		return true
	}
	return false
}

// isConventional reports whether a name is that of a conventional function, or of something that has one.
func isConventional(name string) bool {
	switch name {
	case "Object", "Array", "Promise", "JSON", "Output", "Config", "New", "default":
		return true
	}
	return functions[match.Fold(name)] != nil
}

// leadsToConvention reports whether a step from a standard module may, as in `new Config().require`.
func leadsToConvention(parent *Chain, step program.Op, name string) bool {
	if step != program.Member {
		return parent.Name == "Config" || parent.Name == "New"
	}
	return isConventional(name) && (parent.Parent == nil || parent.Parent.Parent == nil || parent.Step != program.Member)
}

// isStandard reports whether a module is part of a language or of a framework's core.
func isStandard(module string) bool {
	switch strings.TrimPrefix(module, "node:") {
	case "", "@pulumi/pulumi", "pulumi", "json", "copy", "fmt", "fs", "os", "github.com/aws/jsii-runtime-go":
		return true
	}
	return strings.HasPrefix(module, "github.com/pulumi/pulumi/")
}

// callbacks returns the project's functions that are a call's first argument.
func (s *solver) callbacks(call *program.Expr) []*program.Expr {
	if len(call.Parts) == 0 {
		return nil
	}
	var callbacks []*program.Expr
	for _, v := range s.valuesOf(held(call.Parts[0])) {
		if v.is(program.Function) {
			callbacks = append(callbacks, v.expr)
		}
	}
	return callbacks
}

// callBack passes values to each callback, and returns the callbacks.
func (s *solver) callBack(call *program.Expr, values []value) []*program.Expr {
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

func spreads(operands ...*program.Expr) []*program.Expr {
	var parts []*program.Expr
	for _, operand := range operands {
		if operand.Op != program.Spread {
			operand = &program.Expr{Op: program.Spread, Of: held(operand), File: operand.File, Line: operand.Line}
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

func awaitReceiver(s *solver, call *program.Expr) {
	callbacks := s.callBack(call, s.valuesOf(call.Of.Of))
	for _, callback := range callbacks {
		s.add(call, s.valuesOf(callback.Of)...)
	}
	if len(callbacks) == 0 && len(call.Parts) > 0 { // perhaps output.apply(JSON.stringify)
		for _, callee := range s.valuesOf(held(call.Parts[0])) {
			if callee.isOpaque() {
				s.add(call, unknown)
			}
		}
	}
}

func mapItems(s *solver, call *program.Expr) {
	for _, callback := range s.callBack(call, s.itemsOfAll(call.Of.Of)) {
		list := s.collection(call, program.List, func() []*program.Expr { return nil })
		s.store(list, callback.Of)
	}
}

func visitItems(s *solver, call *program.Expr) { s.callBack(call, s.itemsOfAll(call.Of.Of)) }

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

func listValues(s *solver, call *program.Expr) {
	s.collection(call, program.List, func() []*program.Expr { return spreads(operands(call)...) })
}

// listPairs does not tell a pair's two halves apart, except from the key of an entry.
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
		s.add(call, s.valuesOf(held(call.Parts[0]))...)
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
	for _, target := range s.valuesOf(held(call.Parts[0])) {
		for _, more := range merged.expr.Parts[1:] {
			s.store(target, more)
		}
	}
}
