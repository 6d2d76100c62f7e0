package apidiff

import (
	"slices"
	"strings"

	"sdklog/internal/api"
)

// options are the members of a union, or the one enum, that a value may fit. There may be thousands,
// so those that are spelt like the value are found by name.
type options struct {
	whole      *api.Type
	bySpelling map[string][]*api.Type
	enums      []*api.Type
	others     []*api.Type // all but literals and enums
}

func optionsOf(t *api.Type) options {
	o := options{whole: t, bySpelling: map[string][]*api.Type{}}
	for _, m := range t.Members() {
		spelling := m.String()
		o.bySpelling[spelling] = append(o.bySpelling[spelling], m)
		switch {
		case m.Form == api.Literal: // it is found by its spelling alone
		case m.Form == api.Choice:
			o.enums = append(o.enums, m)
		case m.Is("void"): // in a union it means undefined; only by itself does it accept any result
			o.others = append(o.others, api.Undefined)
		default:
			o.others = append(o.others, m)
		}
	}
	return o
}

// any reports whether wanted accepts one of the options, or values of enums, that have a spelling.
func (o *options) any(spelling string, wanted func(*api.Type) bool) bool {
	alike := o.bySpelling[spelling]
	if slices.ContainsFunc(alike[:min(len(alike), maxOverloads)], wanted) {
		return true
	}
	return slices.ContainsFunc(o.enums, func(enum *api.Type) bool {
		i, found := slices.BinarySearchFunc(enum.Elems, spelling, func(value *api.Type, name string) int { return strings.Compare(value.Name, name) })
		return found && wanted(enum.Elems[i])
	})
}

func (o *options) has(spelling string) bool {
	return o.any(spelling, func(*api.Type) bool { return true })
}

// choiceFits does the work of [comparison.fits] where either type is a union or an enum.
func (c *comparison) choiceFits(wide, narrow *api.Type, passed bool) Fit {
	o := optionsOf(wide)
	return worst(narrow.Members(), func(m *api.Type) Fit { return c.memberFits(&o, m, passed) })
}

func (c *comparison) memberFits(o *options, m *api.Type, passed bool) Fit {
	isSame := func(option *api.Type) bool {
		return literalFits(option, m) || sameType(option, m) && !holdsShapes(m) || c.settled[pairOf(option, m)] == Fits
	}
	switch {
	case o.any(m.String(), isSame):
		return Fits
	case m.Form == api.Choice:
		return worst(m.Elems, func(value *api.Type) Fit { return c.memberFits(o, value, passed) })
	case m.Is("boolean") && o.has("true") && o.has("false"):
		return Fits
	case c.steps > maxSteps:
		return Unsure
	}
	fit := best(o.others, func(option *api.Type) Fit { return c.fits(option, m, passed) })
	if fit != Fits && m.Form == api.Ref {
		if t := c.expand(m); t != nil && t.Object == nil {
			return c.fits(o.whole, t, passed)
		}
	}
	return fit
}
