package findings

import (
	"strconv"

	"sdklog/internal/api"
	"sdklog/internal/project/program"
	"sdklog/internal/project/stack"
	"sdklog/internal/project/uses"
)

// A fit says whether a type takes a value. Worse is greater.
type fit uint8

const (
	fits fit = iota
	unsure
	misfits
)

func (f fit) certainty() stack.Certainty {
	return [...]stack.Certainty{fits: stack.No, unsure: stack.Possible, misfits: stack.Certain}[f]
}

func fitsIf(condition bool) fit {
	if condition {
		return fits
	}
	return misfits
}

// maxFitDepth is how far into a value its fit is judged. Values may contain themselves.
const maxFitDepth = 5

// fit says whether a type of one version takes all of some values.
func (j *joiner) fit(v *version, values uses.Values, t *api.Type, language program.Language, depth int) fit {
	if t == nil {
		return unsure
	}
	variants := v.variants(t, nil)
	worst := fits
	for _, value := range values {
		best := misfits
		if value.Chain != nil {
			best = j.chainFit(v, value.Chain, variants)
		} else {
			for _, variant := range variants {
				best = min(best, j.fitOne(v, value, variant, language, depth))
			}
		}
		worst = max(worst, best)
	}
	return worst
}

func (j *joiner) fitOne(v *version, value *uses.Value, t variant, language program.Language, depth int) fit {
	switch {
	case t.Form <= api.Any, value.Op == program.Nothing, depth > maxFitDepth:
		return fits
	case value.Op == program.Unknown, isBeyondJudging(t.Type):
		return unsure
	}
	switch value.Op {
	case program.Object:
		return j.objectFit(v, value, t, language, depth)
	case program.List:
		if t.Form != api.ArrayOf {
			return misfits
		}
		return j.fit(v, value.Items, t.Elems[0], language, depth+1)
	case program.Function:
		return fitsIf(t.Form == api.Func || t.Object != nil && t.Object.Prop(api.Call) != nil)
	}
	return scalarFit(value, t, language)
}

// scalarFit says whether a type takes a string, a number or a boolean.
func scalarFit(value *uses.Value, t variant, language program.Language) fit {
	isYAML := language == program.YAML || language == program.Settings
	primitive := primitives[value.Op]
	switch {
	case t.Form == api.Named:
		// YAML converts a number to a string, and a setting is a string whatever its type.
		return fitsIf(t.Name == primitive || language == program.Settings || isYAML && t.Name == "string")
	case t.Form != api.Literal && t.Form != api.Choice:
		return misfits
	}
	literals := []*api.Type{t.Type}
	if t.Form == api.Choice {
		literals = t.Elems
	}
	best := misfits
	for _, literal := range literals {
		if value.Op == program.Literal {
			best = min(best, fitsIf(literal.Name == strconv.Quote(value.Text)))
		} else if len(literal.Elems) > 0 && literal.Elems[0].Name == primitive {
			best = min(best, unsure)
		}
	}
	return best
}

var primitives = map[program.Op]string{program.Text: "string", program.Literal: "string", program.Number: "number", program.Boolean: "boolean"}

// isBeyondJudging reports whether only a compiler could tell what a type takes.
func isBeyondJudging(t *api.Type) bool {
	switch t.Form {
	case api.Variable, api.Foreign, api.Computed:
		return true
	case api.Named:
		return startsUpper(t.Name) || t.Name == "object"
	}
	return false
}

func (j *joiner) objectFit(v *version, value *uses.Value, t variant, language program.Language, depth int) fit {
	result := fits
	if value.Open {
		result = unsure
	}
	if t.Form == api.MapOf {
		for _, field := range value.Fields {
			result = max(result, j.fit(v, field.Values, t.Elems[0], language, depth+1))
		}
		return result
	}
	if t.Object == nil {
		return misfits
	}
	if isClass(t.subject) {
		return fitsIf(value.Open) // a subclass of the class has members that are out of sight
	}
	isSet := map[*api.Prop]bool{}
	for _, field := range value.Fields {
		p, found := v.property(t, field.Name, language)
		switch {
		case found:
			isSet[p.Prop] = true
			result = max(result, j.fit(v, field.Values, p.Type, language, depth+1))
		case field.Name == "" || len(t.Object.Bases) > 0:
			result = max(result, unsure)
		default:
			return misfits
		}
	}
	for i := range t.Object.Props {
		p := &t.Object.Props[i]
		if !p.Optional && !isSet[p] && !value.Open && p.Name != api.AnyKey {
			return misfits
		}
	}
	return result
}
