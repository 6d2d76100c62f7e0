package apidiff

import (
	"slices"
	"strings"

	"sdklog/internal/api"
)

// supertypes lists, for types of the language, the others that admit their values.
var supertypes = map[string][]string{
	"Promise": {"PromiseLike"},
	"Map":     {"ReadonlyMap"},
	"Set":     {"ReadonlySet", "Iterable"},
	"Buffer":  {"Uint8Array"},

	"Generator":             {"IterableIterator", "Iterable", "Iterator"},
	"IterableIterator":      {"Iterable", "Iterator"},
	"AsyncGenerator":        {"AsyncIterableIterator", "AsyncIterable", "AsyncIterator"},
	"AsyncIterableIterator": {"AsyncIterable", "AsyncIterator"},
}

// isDistinct is true of the types of the language that no other among them passes for, but for [supertypes].
func isDistinct(t *api.Type) bool {
	if t.Form != api.Named {
		return t.Form == api.ArrayOf || t.Form == api.MapOf && t.Elems[0].Form != api.Any
	}
	switch t.Name {
	case "Map", "ReadonlyMap", "Set", "ReadonlySet", "Date", "RegExp", "URL", "Error", "Buffer", "Uint8Array":
		return true
	}
	return false
}

// asObject returns the properties of an object, a map or a function. It is nil for any other type.
func asObject(t *api.Type) *api.Object {
	switch {
	case t.Form == api.MapOf:
		members := t.Elems[0].Members()
		defined := slices.DeleteFunc(slices.Clone(members), func(m *api.Type) bool { return m.Is("undefined") })
		return &api.Object{Props: []api.Prop{{Name: api.AnyKey, Type: api.NewUnion(defined), Optional: len(defined) < len(members)}}}
	case t.Form == api.Func && !t.Signatures[0].Constructs:
		call := &t.Signatures[0].Result
		return &api.Object{Props: []api.Prop{{Name: api.Call, Type: t, Method: true, Notes: call.Notes, Origin: call.Origin}}}
	}
	return t.Object
}

// areObjects is true of a map or a function, and an object that is one too but has further properties.
func areObjects(a, b *api.Type) bool {
	if a.Object != nil {
		a, b = b, a
	}
	if a.Object != nil || b.Object == nil {
		return false
	}
	bare := asObject(a)
	return bare != nil && b.Object.Prop(bare.Props[0].Name) != nil
}

// isGuard is true of a result such as `value is Widget`.
func isGuard(t *api.Type) bool { return t.Form == api.Computed && t.Name == "value is "+api.Hole }

// isPlain reports whether a type admits nothing but its own kind, so that any other is sure to misfit.
func isPlain(t *api.Type) bool {
	if t.Form != api.Named {
		return t.Form == api.Literal
	}
	switch t.Name {
	case "string", "number", "boolean", "bigint", "symbol", "null", "undefined", "void", "never", "asset", "archive", "Promise":
		return true
	}
	return false
}

// isTuple reports whether a type is a tuple of fixed length.
func isTuple(t *api.Type) bool {
	return t.Form == api.Computed && strings.HasPrefix(t.Name, "[") && strings.Trim(t.Name, "[], "+api.Hole) == ""
}

// extendsList reports whether a tuple of constants, as `as const` makes, only gains more at its end.
func extendsList(short, long *api.Type) bool {
	return len(short.Elems) > 0 && len(long.Elems) > len(short.Elems) && slices.EqualFunc(short.Elems, long.Elems[:len(short.Elems)], literalFits)
}

// isOpaque reports whether a type could stand for anything.
func isOpaque(t *api.Type) bool {
	return t.Form == api.Foreign || t.Form == api.Variable || t.Form == api.Computed && !isTuple(t)
}

// otherFormFits is fits for two types that have nothing in common on their face.
func otherFormFits(wide, narrow *api.Type, passed bool) Fit {
	isMapOfAny := wide.Form == api.MapOf && wide.Elems[0].Form == api.Any
	anyObject := wide.Is("object") || wide.Is("Object") || passed && isMapOfAny && narrow.Form == api.ObjectOf
	switch {
	case narrow.Form == api.Any && wide.Form == api.Variable:
		return Fits // it is inferred as any
	case narrow.Form == api.Any:
		return fitsIf(!passed && narrow.Name == "")
	case narrow.Form == api.Literal && wide.Form == api.Named && wide.Name == narrow.Elems[0].Name:
		return Fits
	case narrow.Is("Promise") && wide.Form != api.Named && wide.Form != api.Variable, wide.Is("Promise") && !passed:
		return Misfits // a result is no longer awaited, or now must be
	case isGuard(narrow) && wide.Is("boolean"):
		return Fits
	case isGuard(wide) && narrow.Is("boolean"), isDistinct(wide) && isDistinct(narrow) && !slices.Contains(supertypes[narrow.Name], wide.Name):
		return Misfits
	case isOpaque(wide) || isOpaque(narrow):
		return Unsure
	case isPlain(wide) || isPlain(narrow):
		return Misfits
	case narrow.Is("object") && wide.Object != nil && slices.ContainsFunc(wide.Object.Props, isRequired):
		return Misfits
	case anyObject, wide.Is("Function") && narrow.Form == api.Func:
		return Fits
	case wide.Form == api.Named || narrow.Form == api.Named, isTuple(narrow) && wide.Form == api.ArrayOf:
		return Unsure
	case wide.Form == api.Func && narrow.Form == api.ObjectOf, wide.Form == api.ObjectOf && narrow.Form == api.Func:
		return Unsure // an object may be callable
	}
	return Misfits
}

// objectFits compares by structure. A program that passes a literal may not set what is no longer
// known, and one that reads a result may not read what is no longer there.
func (c *comparison) objectFits(wide, narrow *api.Object, passed bool) Fit {
	if wide == narrow {
		return Fits
	}
	asked, given := c.lineage(c.now, wide, nil), c.lineage(c.now, narrow, nil)
	missingFrom := func(l lineage) Fit {
		if len(l.foreign) > 0 && !slices.Equal(asked.foreign, given.foreign) {
			return Unsure // it may come from another package
		}
		return Misfits
	}
	fit := Fits
	merge(asked.with(wide), given.with(narrow), byName, func(a, b *api.Prop) {
		switch {
		case fit == Misfits, a != nil && a.Static, b != nil && b.Static:
		case a == nil:
			if passed && wide.Prop(api.AnyKey) == nil && !b.Method {
				fit = max(fit, missingFrom(asked))
			}
		case b == nil:
			if !passed || !a.Optional && a.Name != api.AnyKey {
				fit = max(fit, missingFrom(given))
			}
		case b.Optional && !a.Optional:
			fit = Misfits
		default:
			fit = max(fit, c.fits(a.Type, b.Type, passed))
		}
	})
	return fit
}

// partsFit is fits for objects and intersections of them.
func (c *comparison) partsFit(wide, narrow *api.Type, passed bool) Fit {
	if sameType(wide, narrow) && !holdsShapes(wide) {
		return Fits
	}
	a, b := c.merged(wide), c.merged(narrow)
	switch {
	case a != nil && b != nil:
		return c.objectFits(a, b, passed)
	case narrow.Form == api.Intersection && wide.Form != api.Intersection:
		return min(Unsure, best(narrow.Elems, func(part *api.Type) Fit { return c.fits(wide, part, passed) }))
	}
	return Unsure
}

// merged returns one object with the properties of all parts of an intersection, or nil if some part is no object.
func (c *comparison) merged(t *api.Type) *api.Object {
	parts := []*api.Type{t}
	if t.Form == api.Intersection {
		parts = t.Elems
	}
	var all lineage
	whole := &api.Object{}
	for _, part := range parts {
		if part.Form == api.Ref {
			part = c.expand(part)
		}
		if part == nil || part.Object == nil {
			return nil
		}
		all.objects = append(all.objects, part.Object)
		whole.Bases = append(whole.Bases, part.Object.Bases...)
	}
	whole.Props = all.with(whole)
	return whole
}

// signatureFits says whether a function of signature narrow can stand where one of wide is expected.
// passed says that programs write that function; otherwise they call it.
func (c *comparison) signatureFits(wide, narrow *api.Signature, passed bool) Fit {
	admitsUndefined := wide.Result.Optional || wide.Result.Type.Is("void") || wide.Result.Type.Form == api.Any
	if wide.Constructs != narrow.Constructs || narrow.Result.Optional && !admitsUndefined {
		return Misfits
	}
	given, taken := spreadRest(wide.Params, narrow.Params), spreadRest(narrow.Params, wide.Params)
	fit := Fits
	for i := 0; i < max(len(given), len(taken)) && fit != Misfits; i++ {
		switch {
		case i < len(given) && isComputedRest(&given[i]), i < len(taken) && isComputedRest(&taken[i]):
			if i < min(len(given), len(taken)) && given[i].Rest && taken[i].Rest && sameType(given[i].Type, taken[i].Type) {
				continue
			}
			return Unsure
		case i >= len(given):
			fit = max(fit, fitsIf(taken[i].Optional && !taken[i].Explicit))
		case i >= len(taken):
			fit = max(fit, fitsIf(passed)) // a callback may ignore arguments, but a call may not have too many
		case given[i].Optional && !taken[i].Optional && !passesUndefinedAsAny(&given[i], &taken[i]):
			fit = Misfits
		default:
			fit = max(fit, c.fits(taken[i].Type, given[i].Type, !passed))
		}
	}
	if fit == Misfits {
		return fit
	}
	return max(fit, c.fits(wide.Result.Type, narrow.Result.Type, passed))
}

// isComputedRest is true of a last parameter such as ...args: [...A, Scheduler], which may stand for any.
func isComputedRest(p *api.Prop) bool { return p.Rest && p.Type.Form != api.ArrayOf }

func passesUndefinedAsAny(given, taken *api.Prop) bool {
	return given.Explicit && taken.Type.Form == api.Any
}
