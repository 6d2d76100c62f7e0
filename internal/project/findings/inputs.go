package findings

import (
	"slices"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/project/program"
	"sdklog/internal/project/stack"
	"sdklog/internal/project/uses"
	"sdklog/internal/rules"
)

// A resource, and a provider's function or method, takes its inputs by name. Each language passes them in its own way.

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
		if c.Aspect == apidiff.Arrival {
			j.touch(c, use.Place, stack.Possible) // the program may treat the result rightly for both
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

// passesOptions reports whether a call still passes its options at their old place, as getCaller(opts) does
// once that is getCaller(args, opts). Python and YAML pass them by name.
func (j *joiner) passesOptions(moved *rules.Change, arguments []uses.Values, language program.Language) bool {
	was := int(moved.Old.Position)
	is := int(moved.New.Position)
	switch {
	case language == program.Go && was < is: // Go has no optional arguments, so every call needs the new one
		return len(arguments) < is-1 || !isObjectOrNothing(arguments[was-1])
	case language != program.TypeScript || len(arguments) != was:
		return false
	case was > is:
		return true
	}
	// What stands there may be the new inputs already.
	inputs := j.side(j.old.resolve(moved.Name), api.Input)
	return j.fit(j.now, arguments[was-1], inputs.now, language, 0) != fits
}

func isObjectOrNothing(values uses.Values) bool {
	return !slices.ContainsFunc(values, func(v *uses.Value) bool { return v.Op != program.Object && v.Op != program.Nothing })
}

func isNothing(values uses.Values) bool {
	return !slices.ContainsFunc(values, func(v *uses.Value) bool { return v.Op != program.Nothing })
}

// withoutOptions drops the keywords of a Python call that are no inputs. `args=WidgetArgs(…)` holds all the inputs.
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
