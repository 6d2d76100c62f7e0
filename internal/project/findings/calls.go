package findings

import (
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/project/program"
	"sdklog/internal/project/stack"
	"sdklog/internal/project/uses"
	"sdklog/internal/rules"
)

// A callable is a function type in the old version, with its counterpart in the new.
type callable struct {
	property                  // that has the type; a constructor or a subject's root too
	old, now []*api.Signature // now is empty if unknown
}

// callables returns the ways in which a spot can be called.
func (j *joiner) callables(callee *spot) []callable {
	if callee.subject != nil {
		value := j.valueOf(callee)
		if callee.subject.Value == nil {
			value = j.read(value, api.Constructor, program.TypeScript)
		}
		callee = value
	}
	var all []callable
	for _, p := range callee.props {
		if old := j.old.signatures(p.Type); old != nil {
			all = append(all, callable{p, old, j.now.signatures(callee.now)})
		}
	}
	return all
}

func (v *version) signatures(t *api.Type) (all []*api.Signature) {
	for _, variant := range v.variants(t, nil) {
		all = append(all, variant.Signatures...)
		for _, name := range []string{api.Call, api.Constructor} {
			if p, found := v.declared(variant, name); found && !isClass(variant.subject) {
				all = append(all, p.Type.Signatures...)
			}
		}
	}
	return all
}

// returned returns what a call gives.
func (j *joiner) returned(callee *spot, language program.Language) *spot {
	switch subject := callee.subject; {
	case callee.isModule:
		return callee
	case callee.isType: // Python builds a struct by calling its type
		return &spot{old: callee.old, now: callee.now, trail: callee.trail}
	case callee.class != nil && callee.old == nil:
		return j.made(j.named(callee.class.Name))
	case subject != nil && subject.Value == nil && subject.Kind != api.Function && subject.Kind != api.Method:
		return j.made(callee)
	case subject != nil && hasSides(subject):
		return j.side(subject, api.Output)
	}
	callables := j.callables(callee)
	if callables == nil && language == program.Go && callee.subject == nil {
		return &spot{old: callee.old, now: callee.now, class: callee.class, trail: callee.trail, declared: callee.declared} // a getter
	}
	at := &spot{trail: callee.trail}
	var oldResults, nowResults []*api.Prop
	for _, c := range callables {
		for _, signature := range c.old {
			if signature.Result.Type.Is("this") && callee.owner != nil {
				return &spot{old: callee.owner.old, now: callee.owner.now, class: callee.owner.class, trail: callee.owner.trail}
			}
			oldResults = append(oldResults, &signature.Result)
		}
		for _, signature := range c.now {
			nowResults = append(nowResults, &signature.Result)
		}
	}
	at.old = typeOf(oldResults)
	at.now = typeOf(nowResults)
	return at
}

func (j *joiner) joinCall(use uses.Use, result *spot) {
	language := use.Chain.Root.Language
	callee := j.asValue(j.spotOf(use.Chain.Parent))
	if callee.subject != nil || callee.isType {
		j.touchNamed(callee, use.Place)
	}
	switch subject := callee.subject; {
	case callee.isModule:
		j.noteUnmatched(use, callee.module)
	case subject != nil && hasSides(subject):
		for _, c := range keep(callee.touched, isOfToken) {
			if language != program.Settings {
				j.touch(c, use.Place, stack.Certain)
			}
		}
		j.callWithSides(use, subject)
	case callee.class != nil && callee.old == nil: // Widget.get(name, id, state)
		state := j.side(callee.class, api.Output).target(language).partial()
		j.pass(keywordsOf(use), state)
		for _, argument := range use.Arguments[min(2, len(use.Arguments)):] {
			j.pass(slices.DeleteFunc(slices.Clone(argument), j.isOpaque), state)
		}
	case callee.isType, subject != nil && subject.Kind == api.Interface && subject.Value == nil:
		j.pass(keywordsOf(use), result.target(language))
	default:
		callables := j.callables(callee)
		for _, c := range callables {
			j.call(use, c)
		}
		if callables == nil && isClass(subject) {
			j.callInherited(use, subject)
		}
	}
}

// callInherited joins the construction of a class that has a resource's constructor, and none of its own.
func (j *joiner) callInherited(use uses.Use, class *api.Subject) {
	for _, base := range j.old.lineage(variant{Type: class.Type}) {
		if base.subject != nil && base.subject.Kind == api.Resource {
			j.callWithSides(use, base.subject)
			return
		}
	}
}

// noteUnmatched notes the call of a resource or function that the old version lacks, unless the new has it.
func (j *joiner) noteUnmatched(use uses.Use, name string) {
	language := use.Chain.Root.Language
	leaf := api.Leaf(name)
	if language == program.Go {
		leaf = strings.Replace(strings.TrimPrefix(leaf, "New"), "Lookup", "get", 1)
	}
	for _, spelling := range functionSpellings(leaf, language) {
		if found := j.now.spelt(api.Join(api.Parent(name), spelling), language); found != "" {
			j.used[found] = true
			return
		}
	}
	isMade := use.Keywords != nil || len(use.Arguments) > 1
	if j.old.Dialect == api.Pulumi && isMade && (startsUpper(leaf) || strings.HasPrefix(leaf, "get") || language == program.YAML) {
		j.result.Unmatched = append(j.result.Unmatched, Unmatched{use.Place, name})
	}
}

// keywordsOf returns the keywords of a call as one object, which may be empty.
func keywordsOf(use uses.Use) uses.Values {
	if use.Keywords == nil {
		return uses.Values{{Op: program.Object, Place: use.Place}}
	}
	return uses.Values{use.Keywords}
}

// callWithSides passes the arguments of a resource, or of a provider's function or method.
func (j *joiner) callWithSides(use uses.Use, subject *api.Subject) {
	language := use.Chain.Root.Language
	arguments := use.Arguments
	skipped := 0
	switch {
	case subject.Kind == api.Resource && j.old.Dialect == api.CDK:
		skipped = 2 // the scope and the id
	case subject.Kind == api.Resource:
		skipped = 1 // the name
	}
	if language == program.Go && j.old.Dialect == api.Pulumi {
		skipped++ // the context
	}
	arguments = arguments[min(skipped, len(arguments)):]

	inputs := j.side(subject, api.Input).target(language)
	inputs.call = use.Place
	if language == program.Settings {
		inputs = inputs.partial() // what a file does not set may come from the environment
	}
	byPosition := positional(subject, arguments, use)
	switch {
	case byPosition != nil:
		j.pass(byPosition, inputs)
	case len(arguments) > 0 && (use.Keywords == nil || subject.Kind == api.Resource) && !isNothing(arguments[0]):
		j.pass(arguments[0], inputs)
	default:
		j.pass(withoutOptions(keywordsOf(use)), inputs)
	}
}

func isNothing(values uses.Values) bool {
	return !slices.ContainsFunc(values, func(v *uses.Value) bool { return v.Op != program.Nothing })
}

// withoutOptions drops the keywords of Python's that are no inputs, and takes `args=` for all of those.
func withoutOptions(keywords uses.Values) uses.Values {
	inputs := *keywords[0]
	inputs.Fields = nil
	for _, field := range keywords[0].Fields {
		if field.Name == "args" && field.Values[0].Op == program.Object {
			return field.Values
		}
		if field.Name != "opts" && field.Name != "resource_name" {
			inputs.Fields = append(inputs.Fields, field)
		}
	}
	return uses.Values{&inputs}
}

// positional returns a call's arguments as one object if the function takes its inputs by position, or else nil.
func positional(subject *api.Subject, arguments []uses.Values, use uses.Use) uses.Values {
	language := use.Chain.Root.Language
	inputs := subject.Input
	isPositional := func(p api.Prop) bool { return p.Position > 0 }
	if inputs == nil || subject.Kind == api.Resource || language == program.YAML || !slices.ContainsFunc(inputs.Props, isPositional) {
		return nil
	}
	object := *keywordsOf(use)[0]
	object.Fields = slices.Clip(object.Fields)
	for _, p := range inputs.Props {
		if p.Position > 0 && int(p.Position) <= len(arguments) {
			object.Fields = append(object.Fields, uses.Field{Place: use.Place, Name: p.Name, Values: arguments[p.Position-1]})
		}
	}
	return uses.Values{&object}
}

// call passes a call's arguments to each overload that they fit.
func (j *joiner) call(use uses.Use, c callable) {
	j.noteUsed(c.trail)
	for _, change := range j.changes.at(c.Prop, c.trail) {
		j.touch(change, use.Place, j.overloadTouches(use, change, c.Name))
	}
	overloads := slices.DeleteFunc(slices.Clone(c.old), func(s *api.Signature) bool { return j.accepts(j.old, s, use) == misfits })
	if len(c.old) == 1 {
		overloads = c.old // the program may have been mended for the new version already
	}
	for _, signature := range overloads {
		j.callSignature(use, c, signature)
	}
}

// overloadTouches judges a change to the ways in which something can be called.
func (j *joiner) overloadTouches(use uses.Use, change *rules.Change, called string) stack.Certainty {
	switch change.Verb {
	case apidiff.OverloadRemoved:
		if j.accepts(j.old, change.Old.Type.Signatures[0], use) == misfits {
			return stack.No
		}
		best := misfits
		for _, signature := range j.now.signatures(j.now.typeAt(change.Name, change.Path)) {
			best = min(best, j.accepts(j.now, signature, use))
		}
		return best.certainty()
	case apidiff.OverloadDeprecated:
		if j.accepts(j.now, change.New.Type.Signatures[0], use) != misfits {
			return stack.Possible
		}
	case apidiff.Removed, apidiff.Deprecated:
		if called == api.Constructor {
			return stack.Certain
		}
	}
	return stack.No
}

// argumentsFor returns a call's arguments by position. Python's keywords name a parameter, or else are
// the fields of the last one. An argument that is not given is nil.
func argumentsFor(signature *api.Signature, use uses.Use) []uses.Values {
	arguments := slices.Clone(use.Arguments)
	if use.Keywords == nil {
		return arguments
	}
	for len(arguments) < len(signature.Params) {
		arguments = append(arguments, nil)
	}
	options := *use.Keywords
	options.Fields = nil
	for _, field := range use.Keywords.Fields {
		i := slices.IndexFunc(signature.Params, func(p api.Prop) bool { return sameName(p.Name, field.Name) })
		if i >= 0 && arguments[i] == nil {
			arguments[i] = field.Values
		} else {
			options.Fields = append(options.Fields, field)
		}
	}
	if last := len(signature.Params) - 1; last >= 0 && arguments[last] == nil && (options.Open || options.Fields != nil) {
		arguments[last] = uses.Values{&options}
	}
	return arguments
}

// paramAt returns the parameter that takes an argument, and the argument's type. Both are nil if none does.
func paramAt(signature *api.Signature, i int) (*api.Prop, *api.Type) {
	if signature == nil || len(signature.Params) == 0 {
		return nil, nil
	}
	p := &signature.Params[min(i, len(signature.Params)-1)]
	switch {
	case p.Rest && p.Type.Form == api.ArrayOf:
		return p, p.Type.Elems[0]
	case p.Rest:
		return p, api.AnyType
	case i < len(signature.Params):
		return p, p.Type
	}
	return nil, nil
}

func (j *joiner) callSignature(use uses.Use, c callable, signature *api.Signature) {
	var now *api.Signature
	for _, candidate := range c.now {
		if now == nil || j.accepts(j.now, candidate, use) < j.accepts(j.now, now, use) {
			now = candidate
		}
	}
	stillFits := len(c.now) > 1 && j.accepts(j.now, now, use) == fits
	arguments := argumentsFor(signature, use)
	isGiven := func(i int) bool { return i < len(arguments) && arguments[i] != nil }

	for i := range max(len(arguments), len(signature.Params)) {
		p, oldType := paramAt(signature, i)
		if p == nil {
			break
		}
		_, nowType := paramAt(now, i)
		to := target{old: oldType, now: nowType, trail: c.trail, language: use.Chain.Root.Language, call: use.Place}
		changes := j.changes.at(p, c.trail)
		if stillFits {
			changes = nil
		}
		if isGiven(i) {
			j.set(changes, uses.Field{Place: placeOf(arguments[i], use.Place), Values: arguments[i]}, to)
			continue
		}
		for _, change := range keep(changes, touchesOmitter) {
			j.touch(change, use.Place, stack.Certain)
		}
	}
	for _, added := range keep(j.changes.at(signature, c.trail), touchesOmitter) {
		if !stillFits && (!isGiven(int(added.New.Position)-1) || now != nil && j.accepts(j.now, now, use) == misfits) {
			j.touch(added, use.Place, stack.Certain)
		}
	}
	if !use.Discarded {
		for _, change := range keep(j.changes.at(&signature.Result, c.trail), touchesReader) {
			j.touch(change, use.Place, stack.Certain)
		}
	}
}

// placeOf returns the line of an argument. A variable's values may lie anywhere, so then it is that of the call.
func placeOf(argument uses.Values, call program.Place) program.Place {
	if at := argument[0].Place; len(argument) == 1 && at.File == call.File && at.Line > call.Line {
		return at
	}
	return call
}
