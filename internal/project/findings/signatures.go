package findings

import (
	"cmp"
	"slices"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/project/program"
	"sdklog/internal/project/stack"
	"sdklog/internal/project/uses"
	"sdklog/internal/rules"
)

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
	bestFit := func(v *version, signatures []*api.Signature) fit {
		best := misfits
		for _, signature := range signatures {
			best = min(best, j.accepts(v, signature, use))
		}
		return best
	}
	switch change.Verb {
	case apidiff.OverloadRemoved:
		if bestFit(j.old, change.Old.Type.Signatures) == misfits {
			return stack.No
		}
		return bestFit(j.now, j.now.signatures(j.now.typeAt(change.Name, change.Path))).certainty()
	case apidiff.OverloadDeprecated:
		if bestFit(j.now, change.New.Type.Signatures) != misfits {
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
	last := len(signature.Params) - 1
	if last >= 0 && arguments[last] == nil && (options.Open || options.Fields != nil) {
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

// bestOverload returns the first of the new version's signatures that fits a call best, or nil if there are none.
func (j *joiner) bestOverload(overloads []*api.Signature, use uses.Use) *api.Signature {
	if len(overloads) == 0 {
		return nil
	}
	return slices.MinFunc(overloads, func(a, b *api.Signature) int {
		return cmp.Compare(j.accepts(j.now, a, use), j.accepts(j.now, b, use))
	})
}

// callSignature joins a call with one signature of the old version: its parameters, those added to it, and its result.
func (j *joiner) callSignature(use uses.Use, c callable, signature *api.Signature) {
	now := j.bestOverload(c.now, use)
	// With overloads, a change to this one does not matter as long as another takes the call.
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
		isLeftOut := !isGiven(int(added.New.Position) - 1)
		isRefused := now != nil && j.accepts(j.now, now, use) == misfits
		if !stillFits && (isLeftOut || isRefused) {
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
	at := argument[0].Place
	if len(argument) == 1 && at.File == call.File && at.Line > call.Line {
		return at
	}
	return call
}

// accepts says whether a signature takes the arguments of a call.
func (j *joiner) accepts(v *version, signature *api.Signature, use uses.Use) fit {
	arguments := argumentsFor(signature, use)
	result := fits
	for i := range max(len(arguments), len(signature.Params)) {
		p, t := paramAt(signature, i)
		isGiven := i < len(arguments) && arguments[i] != nil
		switch {
		case p == nil && use.Spreads:
		case p == nil, !isGiven && !p.Optional && !p.Rest:
			return misfits
		case isGiven && (t.Form != api.ObjectOf || t.Object != nil):
			result = max(result, j.fit(v, arguments[i], t, use.Chain.Root.Language, 0))
		}
	}
	return result
}
