package findings

import (
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/project/program"
	"sdklog/internal/project/stack"
	"sdklog/internal/project/uses"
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
		old := j.old.signatures(p.Type)
		if old != nil {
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
	subject := callee.subject
	switch {
	case callee.isModule:
		return callee
	case callee.isType: // Python builds a struct by calling its type
		return &spot{old: callee.old, now: callee.now, trail: callee.trail}
	case callee.isResourceGetter():
		return j.instanceOf(j.named(callee.class.Name))
	case subject != nil && subject.Value == nil && subject.Kind != api.Function && subject.Kind != api.Method:
		return j.instanceOf(callee)
	case subject != nil && subject.HasSides():
		return j.side(subject, api.Output)
	}
	callables := j.callables(callee)
	if callables == nil && language == program.Go && callee.subject == nil {
		return callee.sameValue() // Go reads a property of an output by calling it
	}
	var oldResults, nowResults []*api.Prop
	for _, c := range callables {
		for _, signature := range c.old {
			if signature.Result.Type.Is("this") && callee.owner != nil {
				this := callee.owner.sameValue()
				this.declared = false // it is the package that gives it back
				return this
			}
			oldResults = append(oldResults, &signature.Result)
		}
		for _, signature := range c.now {
			nowResults = append(nowResults, &signature.Result)
		}
	}
	return &spot{old: typeOf(oldResults), now: typeOf(nowResults), trail: callee.trail}
}

// joinCall joins the arguments of a call with what is called.
func (j *joiner) joinCall(use uses.Use, result *spot) {
	language := use.Chain.Root.Language
	callee := j.asValue(j.spotOf(use.Chain.Parent))
	if callee.subject != nil || callee.isType {
		j.touchNamed(callee, use.Place)
	}
	subject := callee.subject
	switch {
	case callee.isModule:
		j.noteUnmatched(use, callee.module)
	case subject != nil && subject.HasSides():
		for _, c := range keep(callee.touched, isOfToken) {
			if language != program.Settings {
				j.touch(c, use.Place, stack.Certain)
			}
		}
		j.callWithSides(use, subject)
	case callee.isResourceGetter():
		j.callGetter(use, callee.class)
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

// isResourceGetter reports whether a spot is Widget.get, which finds a resource that exists already.
func (at *spot) isResourceGetter() bool { return at.class != nil && at.old == nil }

// callGetter joins Widget.get(name, id, state). The state may have any of the resource's outputs.
func (j *joiner) callGetter(use uses.Use, resource *api.Subject) {
	const beforeState = 2
	state := j.side(resource, api.Output).target(use.Chain.Root.Language).partial()
	j.pass(keywordsOf(use), state)
	for _, argument := range use.Arguments[min(beforeState, len(use.Arguments)):] {
		j.pass(slices.DeleteFunc(slices.Clone(argument), j.isOpaque), state)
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
		found := j.now.spelt(api.Join(api.Parent(name), spelling), language)
		if found != "" {
			j.used[found] = true
			return
		}
	}
	// Each language's SDK has helpers of its own, such as Go's conversions. Those take one argument, or
	// are not named as a resource or a function is.
	takesInputs := use.Keywords != nil || len(use.Arguments) > 1
	isNamedAsSubject := startsUpper(leaf) || strings.HasPrefix(leaf, "get") || language == program.YAML
	if j.old.Dialect == api.Pulumi && takesInputs && isNamedAsSubject {
		j.result.Unmatched = append(j.result.Unmatched, Unmatched{use.Place, name})
	}
}
