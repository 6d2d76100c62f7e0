package findings

import (
	"cmp"
	"slices"
	"strconv"

	"sdklog/internal/api"
	"sdklog/internal/api/match"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/project/program"
	"sdklog/internal/project/stack"
	"sdklog/internal/project/uses"
	"sdklog/internal/rules"
)

// A target is a place in the API to which a program passes a value.
type target struct {
	old, now *api.Type // now is nil if unknown
	trail    trail
	language program.Language
	// call is the line at which a missing input is reported. For a nested object it is empty, and the
	// object's own line is used.
	call      program.Place
	isPartial bool // what the value leaves out may be set elsewhere
}

func (at *spot) target(language program.Language) target {
	return target{old: at.old, now: at.now, trail: at.trail, language: language}
}

func (t target) partial() target {
	t.isPartial = true
	return t
}

// inner returns the target for a part of the value.
func (t target) inner(old, now *api.Type, way trail) target {
	return target{old: old, now: now, trail: way, language: t.language, isPartial: t.isPartial}
}

// A passing is one value that goes to one type. Both may contain themselves, so each is joined once.
type passing struct {
	// A value is known by itself, or by its place if it is opaque, or by its language if it is lost.
	value    *uses.Value
	at       program.Place
	language program.Language

	to      any // an *api.Object or an *api.Type
	subject string
}

// isFirstPassing completes the key with the type, notes the passing, and reports whether it is new.
func (j *joiner) isFirstPassing(key passing, to variant) bool {
	key.subject = to.trail[0]
	key.to = to.Type
	if to.Object != nil {
		key.to = to.Object
	}
	isFirst := !j.passed[key]
	j.passed[key] = true
	return isFirst
}

// passDeclared joins a value with the type that it is declared to have.
func (j *joiner) passDeclared(use uses.Use, at *spot) {
	showsNothing := func(v *uses.Value) bool { return v.Op == program.Unknown || v.Open && v.Fields == nil }
	written := slices.DeleteFunc(slices.Clone(use.Given), showsNothing)
	to := at.target(use.Chain.Root.Language)
	// A Go struct may be filled in later, and is judged whole where it is passed.
	to.isPartial = to.language == program.Go
	j.pass(written, to)
}

// joinStore joins `owner.name = value`.
func (j *joiner) joinStore(use uses.Use, at *spot) {
	to := at.target(use.Chain.Root.Language)
	for _, p := range at.props {
		changes := j.changes.at(p.Prop, p.trail)
		for _, c := range changes {
			if c.Verb == apidiff.NowReadonly {
				j.touch(c, use.Place, stack.Certain)
			}
		}
		j.set(changes, uses.Field{Place: use.Place, Values: use.Given}, to)
	}
}

// pass joins values with the type that takes them.
func (j *joiner) pass(values uses.Values, to target) {
	variants := j.old.variants(to.old, to.trail)
	for _, value := range values {
		j.passToAlias(value, to)
		for _, v := range j.intendedVariants(value, variants, to.language) {
			if j.isFirstPassing(passing{value: value, at: to.call}, v) {
				j.noteUsed(v.trail)
				j.passOne(value, v, to)
			}
		}
	}
}

// passToAlias joins a value with a change to a named union or other type as a whole.
func (j *joiner) passToAlias(value *uses.Value, to target) {
	if to.old == nil {
		return
	}
	for _, member := range to.old.Members() {
		if member.Form != api.Ref {
			continue
		}
		alias := j.old.resolve(member.Name)
		if alias == nil || alias.Type == nil {
			continue
		}
		for _, c := range j.changes.at(j.old.root(alias.Type), trail{alias.Name}) {
			if c.Verb == apidiff.TypeChanged && c.Side == api.Input {
				j.touch(c, value.Place, j.retypingTouches(uses.Values{value}, to))
			}
		}
	}
}

// intendedVariants returns the members of a union that an object is meant for: those that it fits, if it fits any.
func (j *joiner) intendedVariants(value *uses.Value, variants []variant, language program.Language) []variant {
	if value.Op != program.Object || len(variants) < 2 {
		return variants
	}
	fitting := slices.DeleteFunc(slices.Clone(variants), func(v variant) bool { return j.fitOne(j.old, value, v, language, 0) == misfits })
	if len(fitting) == 0 {
		return variants
	}
	return fitting
}

// passOne joins one value with one of the things that its target may be.
func (j *joiner) passOne(value *uses.Value, v variant, to target) {
	inside := to.inner(v.Type, to.now, v.trail)
	if isCollection(v.Type) {
		inside = j.item(&spot{old: v.Type, now: to.now, trail: v.trail}).target(to.language)
		inside.isPartial = to.isPartial
	}
	switch {
	case value.Op == program.List:
		j.pass(value.Items, inside)
	case value.Op == program.Object && v.Object != nil:
		j.passObject(value, v, to)
	case value.Op == program.Object && v.Form == api.MapOf:
		for _, field := range value.Fields {
			j.pass(field.Values, inside)
		}
		if value.Open {
			j.passOpaque(value.Place, inside)
		}
	case value.Op == program.Object && v.Form == api.ArrayOf && to.language != program.TypeScript:
		j.pass(uses.Values{value}, inside) // one item, which only a type check would tell from a list
	case value.Op == program.Literal && v.Form == api.Choice:
		j.passEnumValue(value, v, to)
	case value.Op == program.Function:
		j.passCallback(value, v, to.language)
	case j.isOpaque(value):
		opaque := to
		opaque.old = v.Type
		opaque.trail = v.trail
		j.passOpaque(value.Place, opaque)
	}
}

// isOpaque reports whether the program makes a value out of sight. One that the package gave it is not.
func (j *joiner) isOpaque(value *uses.Value) bool {
	if value.Op != program.Unknown || value.Chain == nil {
		return value.Op == program.Unknown
	}
	at := j.spotOf(value.Chain)
	return at == nil || at.declared
}

func (j *joiner) passObject(value *uses.Value, object variant, to target) {
	if isClass(object.subject) {
		j.passSubclass(value, object)
		return
	}
	isOpen := value.Open
	isSet := map[string]bool{}
	for _, field := range value.Fields {
		isOpen = isOpen || field.Name == "" // a computed key may be any
		if !isNothing(field.Values) {
			isSet[match.Fold(field.Name)] = true
		}
		p, found := j.old.property(object, field.Name, to.language)
		if found {
			counterparts := j.counterparts(to.now, p, field.Name)
			j.set(j.changesTo(p, counterparts), field, to.inner(p.Type, typeOf(counterparts), p.trail))
		}
	}
	certainty := stack.Certain
	if isOpen {
		certainty = stack.Possible
		j.passOpaqueFields(value.Place, object, to, isSet)
	}
	j.omit(object, to, isSet, cmp.Or(to.call, value.Place), certainty)
}

// set joins one property or parameter that the program sets, and then its value.
func (j *joiner) set(changes []*rules.Change, field uses.Field, to target) {
	for _, c := range changes {
		certainty := stack.No
		switch {
		case c.Verb == apidiff.NowRequired && c.Side == api.Input && to.language == program.TypeScript:
			if mayBeMissing(field.Values) {
				certainty = stack.Certain
			}
		case !touchesSetter(c):
		case c.Verb == apidiff.TypeChanged && c.Old.Position == c.New.Position:
			certainty = j.retypingTouches(field.Values, to)
		case c.Verb == apidiff.WrapperChanged:
			certainty = j.passesOutput(field.Values, 0)
		default:
			certainty = stack.Certain
		}
		j.touch(c, field.Place, certainty)
	}
	j.pass(field.Values, to)
}

// passEnumValue joins a string that stands for an enum's member.
func (j *joiner) passEnumValue(value *uses.Value, choice variant, to target) {
	enum := j.old.resolve(choice.Name)
	if enum == nil || enum.Input == nil || j.fit(j.now, uses.Values{value}, to.now, to.language, 0) == fits {
		return
	}
	j.used[enum.Name] = true
	for i := range enum.Input.Props {
		member := &enum.Input.Props[i]
		if member.Type.Name != strconv.Quote(value.Text) {
			continue
		}
		for _, c := range j.changes.at(member, trail{enum.Name}) {
			j.touch(c, value.Place, stack.Certain)
		}
	}
}

// passCallback joins a function that the package calls. What it does with its parameters is out of sight.
func (j *joiner) passCallback(callback *uses.Value, v variant, language program.Language) {
	for _, signature := range v.Signatures {
		for i := range signature.Params[:min(callback.Parameters, len(signature.Params))] {
			p := &signature.Params[i]
			for _, c := range keep(j.changes.at(p, v.trail), touchesReader) {
				j.touch(c, callback.Place, stack.Possible)
			}
			j.joinLost(&spot{old: p.Type, trail: v.trail}, language)
		}
		for _, c := range keep(j.changes.at(&signature.Result, v.trail), touchesSetter) {
			j.touch(c, callback.Place, stack.Possible)
		}
	}
}
