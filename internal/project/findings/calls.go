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

	for _, c := range j.changes.bySubject[subject.Name] {
		if c.Verb == apidiff.OptionsMoved && j.passesOptions(c, arguments, language) {
			j.touch(c, use.Place, stack.Certain)
		}
	}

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

// passesOptions reports whether a call still has its options where they were. Python and YAML name them.
func (j *joiner) passesOptions(moved *rules.Change, arguments []uses.Values, language program.Language) bool {
	was, is := int(moved.Old.Position), int(moved.New.Position)
	switch {
	case language == program.Go && was < is: // Go has no optional arguments, so every call needs the new one
		return len(arguments) < is-1 || !isLiteralOrNothing(arguments[was-1])
	case language != program.TypeScript || len(arguments) != was:
		return false
	case was > is:
		return true
	}
	return j.fit(j.now, arguments[was-1], j.side(j.old.resolve(moved.Name), api.Input).now, language, 0) != fits
}

func isLiteralOrNothing(values uses.Values) bool {
	return !slices.ContainsFunc(values, func(v *uses.Value) bool { return v.Op != program.Object && v.Op != program.Nothing })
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
