package findings

import (
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/api/match"
	"sdklog/internal/project/program"
	"sdklog/internal/project/stack"
	"sdklog/internal/project/uses"
)

// retypingTouches judges values that are passed to an input whose type has changed.
func (j *joiner) retypingTouches(values uses.Values, to target) stack.Certainty {
	result := stack.No
	for _, value := range values {
		f := j.fit(j.now, uses.Values{value}, to.now, to.language, 0)
		if f == unsure && value.Op == program.Unknown {
			f = j.unknownFit(value, to)
		}
		result = max(result, f.certainty())
	}
	return result
}

// unknownFit judges a value of which only this is known: it fitted the old type.
func (j *joiner) unknownFit(value *uses.Value, to target) fit {
	var kept, lost int // members of the old type
	for _, was := range j.old.variants(to.old, nil) {
		switch {
		case j.typeFit(j.now, was, j.now.variants(to.now, nil)) == fits && was.Object == nil:
			kept++
		case j.old.Dialect == api.Pulumi && was.subject != nil && was.Object != nil && to.language != program.TypeScript:
			// Only TypeScript takes a resource or a hand-written type in place of a string.
		case isClass(was.subject) && !j.mayBeInstance(value, was.subject):
		default:
			lost++
		}
	}
	switch {
	case lost == 0:
		return fits
	case kept == 0 && !j.overlaps(to):
		return misfits
	}
	return unsure
}

// overlaps reports whether some value may fit both the old and the new type.
func (j *joiner) overlaps(to target) bool {
	return slices.ContainsFunc(j.old.variants(to.old, nil), func(was variant) bool {
		return j.typeFit(j.now, was, j.now.variants(to.now, nil)) != misfits
	})
}

// mayBeInstance reports whether there is a sign that an unknown value is an instance of a class. Either its name
// ends in that of the class, as cluster.instanceRole does in Role, or some instance of the class was lost.
func (j *joiner) mayBeInstance(value *uses.Value, class *api.Subject) bool {
	name := strings.TrimSuffix(match.Fold(value.Text), "s")
	if name != "" && strings.HasSuffix(name, strings.TrimSuffix(match.Fold(api.Leaf(class.Name)), "s")) {
		return true
	}
	for chain := range j.Lost {
		if at := j.spotOf(chain); at != nil && at.class == class {
			return true
		}
	}
	return false
}

// passesOutput judges values that go to an input which has lost its Input<…>, and so takes no output any more.
func (j *joiner) passesOutput(values uses.Values, depth int) stack.Certainty {
	result := stack.No
	for _, value := range values {
		switch {
		case depth > maxFitDepth:
		case value.Op == program.List:
			result = max(result, j.passesOutput(value.Items, depth+1))
		case value.Chain != nil && j.isOutput(value.Chain):
			result = stack.Certain
		case value.Op == program.Unknown || value.Op == program.Text:
			result = max(result, stack.Possible)
		}
	}
	return result
}

func (j *joiner) isOutput(chain *uses.Chain) bool {
	at := j.spotOf(chain)
	return at != nil && at.owner != nil && at.owner.class != nil
}

// mayBeMissing reports whether a value is at times undefined, as `flag ? "a" : undefined` is.
func mayBeMissing(values uses.Values) bool {
	return !isNothing(values) && slices.ContainsFunc(values, func(v *uses.Value) bool { return v.Op == program.Nothing })
}
