package findings

import (
	"slices"

	"sdklog/internal/api"
	"sdklog/internal/project/uses"
)

// A value that the package itself gives, such as an output, is known only by its type.

// chainFit says whether a type takes a value that comes from the package itself.
func (j *joiner) chainFit(v *version, chain *uses.Chain, wanted []variant) fit {
	at := j.spotOf(chain)
	if at == nil {
		return unsure
	}
	if at.subject != nil && at.subject.Value != nil {
		at = j.valueOf(at)
	}
	given := v.variants(at.now, nil)
	if v == j.old || at.now == nil {
		given = j.old.variants(at.old, nil)
	}
	switch {
	case given != nil:
	case at.owner != nil && at.owner.class != nil && (sameName(chain.Name, "id") || sameName(chain.Name, "urn")):
		given = []variant{{Type: api.String}} // every resource inherits these
	default:
		return unsure
	}
	worst := fits
	for _, g := range given {
		worst = max(worst, j.typeFit(v, g, wanted))
	}
	return worst
}

// typeFit says whether any of some types takes all values of another. It compares objects by name alone.
func (j *joiner) typeFit(v *version, given variant, wanted []variant) fit {
	if wanted == nil {
		return unsure
	}
	best := misfits
	for _, w := range wanted {
		best = min(best, j.typeFitOne(v, given, w))
	}
	return best
}

func (j *joiner) typeFitOne(v *version, given, wanted variant) fit {
	switch {
	case wanted.Form <= api.Any, given.Is("undefined"):
		return fits
	case given.Form <= api.Any:
		return unsure
	case isBeyondJudging(given.Type) || isBeyondJudging(wanted.Type):
		return min(unsure, fitsIf(given.String() == wanted.String()))
	case given.Object != nil:
		return objectTypeFit(v, given, wanted)
	case given.Form == api.Choice:
		worst := fits
		for _, literal := range given.Elems {
			worst = max(worst, j.typeFitOne(v, variant{Type: literal}, wanted))
		}
		return min(worst, fitsIf(wanted.Form == api.Choice && wanted.Name == given.Name))
	case given.Form == api.Literal:
		isListed := slices.ContainsFunc(wanted.Elems, func(t *api.Type) bool { return wanted.Form == api.Choice && t.Name == given.Name })
		return fitsIf(isListed || wanted.Name == given.Name || wanted.Is(given.Elems[0].Name))
	case given.Form != wanted.Form:
		return misfits
	case given.Form == api.Func:
		return unsure
	case given.Form == api.ArrayOf || given.Form == api.MapOf:
		return j.itemFit(v, given.Elems[0], wanted.Elems[0])
	}
	return fitsIf(given.Name == wanted.Name)
}

// itemFit compares the items of two collections. It goes into no further collection, as a type may hold itself.
func (j *joiner) itemFit(v *version, given, wanted *api.Type) fit {
	worst := fits
	for _, item := range v.variants(given, nil) {
		if isCollection(item.Type) {
			worst = max(worst, unsure)
		} else {
			worst = max(worst, j.typeFit(v, item, v.variants(wanted, nil)))
		}
	}
	return worst
}

func objectTypeFit(v *version, given, wanted variant) fit {
	if wanted.Object == nil && wanted.Form != api.MapOf {
		return misfits
	}
	for _, base := range v.lineage(given) {
		if base.subject != nil && wanted.subject != nil && base.subject.Name == wanted.subject.Name {
			return fits
		}
	}
	if isClass(wanted.subject) {
		return misfits
	}
	return unsure
}
