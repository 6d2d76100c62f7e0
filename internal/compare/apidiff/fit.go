package apidiff

import (
	"slices"

	"sdklog/internal/api"
)

// A Fit says whether programs that were written for one type still compile with another. Worse is greater.
type Fit uint8

// The fits.
const (
	Same    Fit = iota // the type did not change
	Fits               // an input accepts all that it did, or an output gives no more than it did
	ByAny              // an output changes to or from any
	Unsure             // only the compiler could tell
	Misfits            // some programs stop compiling
)

// A fitter is the state of the questions whether one type fits another.
type fitter struct {
	// settled holds the pairs that are being asked about, or whose differences are told elsewhere, as Fits.
	settled   map[typePair]Fit
	instances map[instanceKey]*api.Type
	self      string // the subject that `this` stands for
	steps     int
	depth     int
}

// A typePair is two types. Object types go by their objects, since whether their mentions share one
// [api.Type] is an accident of reading, on which no result may depend.
type typePair struct {
	types   [2]*api.Type
	objects [2]*api.Object
}

func pairOf(wide, narrow *api.Type) typePair {
	if wide.Object != nil && narrow.Object != nil {
		return typePair{objects: [2]*api.Object{wide.Object, narrow.Object}}
	}
	return typePair{types: [2]*api.Type{wide, narrow}}
}

// How far one question is followed before the answer is Unsure.
const (
	maxSteps = 50_000
	maxDepth = 300
)

// assumeFit notes that a walk tells the differences between two types.
func (c *comparison) assumeFit(old, now *api.Type) {
	c.settle(old, now, Fits)
	c.settle(now, old, Fits)
}

func (c *comparison) settle(wide, narrow *api.Type, fit Fit) {
	if c.settled == nil {
		c.settled = map[typePair]Fit{}
	}
	c.settled[pairOf(wide, narrow)] = fit
}

// typeFit compares two versions of a type on one side. generated says that a generator wrote them.
func (c *comparison) typeFit(old, now *api.Type, side api.Side, generated bool) Fit {
	if sameType(old, now) {
		return Same
	}
	c.steps = 0
	wide, narrow := old, now
	if side == api.Input {
		wide, narrow = now, old
	}
	fit := c.fits(wide, narrow, side == api.Input)
	switch {
	case side == api.Output && differsByAny(old, now):
		return ByAny
	case fit != Fits:
		return fit
	case generated && respelt(old, now), areObjects(old, now):
		return Same
	case (mentionsSubject(old) || mentionsSubject(now)) && c.fits(narrow, wide, side == api.Input) == Fits:
		return Same // a type was only given a name, or another
	}
	return Fits
}

// fits says whether wide admits every value of narrow. passed says that programs make those values.
func (c *comparison) fits(wide, narrow *api.Type, passed bool) Fit {
	switch {
	case wide == narrow, wide.Form == api.Unknown, narrow.Form == api.Unknown, narrow.Is("never"), wide.Is("void"):
		return Fits
	case wide.Is("undefined") && narrow.Is("void"): // no one reads either
		return Fits
	case wide.Form == api.Any:
		// A result that becomes unknown can no longer be used unchecked.
		return fitsIf(passed || narrow.Form != api.Any || narrow.Name == "" || wide.Name != "")
	}
	if wide.Form <= api.Named && narrow.Form <= api.Named && wide.Elems == nil && narrow.Elems == nil {
		return c.sameFormFits(wide, narrow, passed)
	}
	pair := pairOf(wide, narrow)
	if fit, known := c.settled[pair]; known {
		return fit
	}
	c.steps++
	if c.steps > maxSteps || c.depth > maxDepth {
		return Unsure
	}
	c.settle(wide, narrow, Fits) // a type that holds itself is judged by its other parts
	c.depth++
	fit := c.compositeFits(wide, narrow, passed)
	c.depth--
	delete(c.settled, pair)
	return fit
}

func fitsIf(condition bool) Fit {
	if condition {
		return Fits
	}
	return Misfits
}

// best returns the best fit of any item.
func best[T any](items []T, fit func(T) Fit) Fit {
	result := Misfits
	for i := 0; i < len(items) && result != Fits; i++ {
		result = min(result, fit(items[i]))
	}
	return result
}

// worst returns the worst fit of any item.
func worst[T any](items []T, fit func(T) Fit) Fit {
	result := Fits
	for i := 0; i < len(items) && result != Misfits; i++ {
		result = max(result, fit(items[i]))
	}
	return result
}

func isChoice(t *api.Type) bool { return t.Form == api.Union || t.Form == api.Choice }

func (c *comparison) compositeFits(wide, narrow *api.Type, passed bool) Fit {
	switch {
	case isChoice(wide) || isChoice(narrow) && wide.Form != api.Ref:
		return c.choiceFits(wide, narrow, passed)
	case wide.Form == api.Intersection:
		if narrow.Form == api.Intersection || narrow.Form == api.ObjectOf {
			return c.partsFit(wide, narrow, passed)
		}
		return worst(wide.Elems, func(part *api.Type) Fit { return c.fits(part, narrow, false) })
	case wide.Form == api.Ref || narrow.Form == api.Ref:
		return c.refFits(wide, narrow, passed)
	case narrow.Form == api.Intersection:
		return c.partsFit(wide, narrow, passed)
	}
	return c.sameFormFits(wide, narrow, passed)
}

// argumentsFit takes a generic type to vary with its arguments, as lists and promises do, but for those that it only takes.
func (c *comparison) argumentsFit(wide, narrow *api.Type, passed bool) Fit {
	if len(wide.Elems) != len(narrow.Elems) {
		return Unsure
	}
	fit := Fits
	for i := range wide.Elems {
		if wide.Takes(i) {
			fit = max(fit, c.fits(narrow.Elems[i], wide.Elems[i], !passed))
		} else {
			fit = max(fit, c.fits(wide.Elems[i], narrow.Elems[i], passed))
		}
	}
	return fit
}

// sameFormFits is fits for types that are neither choices, intersections nor subjects.
func (c *comparison) sameFormFits(wide, narrow *api.Type, passed bool) Fit {
	switch {
	case wide.Form == narrow.Form:
	case narrow.Form == api.ArrayOf && (wide.Is("Iterable") || wide.Is("ArrayLike")):
		return c.argumentsFit(wide, narrow, passed)
	case areObjects(wide, narrow):
		return c.objectFits(asObject(wide), asObject(narrow), passed)
	default:
		return otherFormFits(wide, narrow, passed)
	}
	switch wide.Form {
	case api.Literal:
		return fitsIf(literalFits(wide, narrow))
	case api.ArrayOf, api.MapOf:
		if narrow.Name == api.Readonly && wide.Name != api.Readonly {
			return Misfits
		}
		return c.fits(wide.Elems[0], narrow.Elems[0], passed)
	case api.ObjectOf:
		return c.objectFits(wide.Object, narrow.Object, passed)
	case api.Func:
		return worst(wide.Signatures, func(a *api.Signature) Fit {
			return best(narrow.Signatures, func(b *api.Signature) Fit { return c.signatureFits(a, b, passed) })
		})
	case api.Variable:
		return min(fitsIf(sameType(wide, narrow)), Unsure)
	case api.Computed:
		return c.computedFits(wide, narrow, passed)
	}
	if wide.Name == narrow.Name || slices.Contains(supertypes[narrow.Name], wide.Name) && len(wide.Elems) == len(narrow.Elems) {
		return c.argumentsFit(wide, narrow, passed)
	}
	return otherFormFits(wide, narrow, passed)
}

func literalFits(wide, narrow *api.Type) bool {
	return wide.Form == api.Literal && narrow.Form == api.Literal && wide.Name == narrow.Name && (narrow.Nominal || !wide.Nominal)
}

// computedFits can tell only of tuples, and of two that are the same.
func (c *comparison) computedFits(wide, narrow *api.Type, passed bool) Fit {
	switch {
	case isTuple(wide) && isTuple(narrow) && wide.Name != narrow.Name:
		return fitsIf(!passed && extendsList(wide, narrow))
	case isTuple(wide) && isTuple(narrow):
		return c.argumentsFit(wide, narrow, passed)
	case wide.Name == narrow.Name && c.argumentsFit(wide, narrow, passed) == Fits && c.argumentsFit(narrow, wide, passed) == Fits:
		return Fits
	}
	return Unsure
}
