package apidiff

import (
	"slices"

	"sdklog/internal/api"
)

// refFits is fits where either type is a subject.
func (c *comparison) refFits(wide, narrow *api.Type, passed bool) Fit {
	if narrow.Is("this") && wide.Name == c.self {
		return Fits
	}
	if wide.Form == api.Ref && narrow.Form == api.Ref {
		if wide.Name == narrow.Name || c.target(wide) == c.target(narrow) {
			return c.instanceFits(wide, narrow, passed)
		}
		if isNominal(c.target(wide)) && api.Leaf(wide.Name) != api.Leaf(narrow.Name) && isNominal(c.target(narrow)) {
			return Misfits
		}
		if len(wide.Elems) == 0 && c.descends(narrow, wide) {
			return Fits
		}
	}
	if wide.Form == api.Foreign || wide.Form == api.Named {
		if t := c.expand(narrow); t != nil && t.Object != nil && slices.Contains(c.lineage(c.now, t.Object, nil).foreign, wide.String()) {
			return Fits
		}
	}
	types := [2]*api.Type{wide, narrow}
	for i, t := range types {
		if t.Form == api.Ref {
			types[i] = c.expand(t)
		}
	}
	if types[0] == nil || types[1] == nil {
		return Unsure
	}
	// An instance of a class may have more than is asked for, as a literal may not.
	literal := passed && (narrow.Form != api.Ref || !isClass(c.target(narrow)))
	fit := c.fits(types[0], types[1], literal)
	if wide.Form == api.Ref && isClass(c.target(wide)) {
		return max(fit, Unsure) // its private members, which are not read, would keep others out
	}
	return fit
}

// instanceFits compares two uses of one generic subject. A function type may take its argument rather than give it.
func (c *comparison) instanceFits(wide, narrow *api.Type, passed bool) Fit {
	if sameType(wide, narrow) {
		return c.argumentsFit(wide, narrow, passed)
	}
	a, b := c.expand(wide), c.expand(narrow)
	switch {
	case a == nil || b == nil || len(wide.Elems) != len(narrow.Elems):
		return Unsure
	case a.Form == api.Func:
		return c.fits(a, b, passed)
	case a.Object != nil && len(a.Object.Props) == 0:
		return Unsure // all that it is comes from its bases
	}
	return c.argumentsFit(wide, narrow, passed)
}

func isClass(s *api.Subject) bool { return s != nil && (s.Kind == api.Class || s.Kind == api.Resource) }

// isNominal is true of an enum that takes no bare values.
func isNominal(s *api.Subject) bool {
	return s != nil && s.Kind == api.Enum && s.Type != nil && len(s.Type.Elems) > 0 && s.Type.Elems[0].Nominal
}

// descends reports whether one subject inherits from another.
func (c *comparison) descends(heir, base *api.Type) bool {
	t := c.expand(heir)
	return t != nil && t.Object != nil && slices.Contains(c.lineage(c.now, t.Object, nil).names, base.Name)
}
