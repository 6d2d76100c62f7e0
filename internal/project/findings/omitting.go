package findings

import (
	"slices"

	"sdklog/internal/api"
	"sdklog/internal/api/match"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/project/program"
	"sdklog/internal/project/stack"
	"sdklog/internal/project/uses"
	"sdklog/internal/rules"
)

// omit notes the changes that touch an object by what it leaves out. isSet has the folded names that it sets.
func (j *joiner) omit(object variant, to target, isSet map[string]bool, at program.Place, certainty stack.Certainty) {
	if to.isPartial {
		return
	}
	for _, owner := range j.old.lineage(object) {
		changes := j.changes.at(owner.Object, owner.trail)
		for i := range owner.Object.Props {
			changes = append(changes, j.changes.at(&owner.Object.Props[i], owner.trail)...)
		}
		for _, c := range keep(changes, touchesOmitter) {
			name := api.Leaf(c.Path)
			if !isSet[match.Fold(name)] && j.stillApplies(c, name, to) {
				j.touch(c, at, certainty)
			}
		}
		j.omitRenamed(changes, isSet, at, certainty)
	}
}

// stillApplies reports whether an input is required by the new type at this very target. The old type may have
// been split into several, of which only one requires it.
func (j *joiner) stillApplies(c *rules.Change, name string, to target) bool {
	if c.Verb == apidiff.DefaultChanged || to.now == nil {
		return true
	}
	return slices.ContainsFunc(j.now.propsNamed(to.now, name), func(p *api.Prop) bool { return !p.Optional || p.Explicit })
}

// omitRenamed notes an optional input that is renamed to a required one, which is told as one change.
func (j *joiner) omitRenamed(changes []*rules.Change, isSet map[string]bool, at program.Place, certainty stack.Certainty) {
	for _, c := range keep(changes, isRemoval) {
		isRequired := c.Side == api.Input && c.Became != nil && !c.Became.Optional
		if isRequired && !isSet[match.Fold(api.Leaf(c.Path))] && !isSet[match.Fold(api.Leaf(c.Successor))] {
			j.touch(c, at, certainty)
		}
	}
}

// passSubclass notes the new abstract members of a class that the program's subclass of it lacks.
func (j *joiner) passSubclass(subclass *uses.Value, class variant) {
	for _, base := range j.old.lineage(class) {
		for _, c := range j.changes.at(base.Object, base.trail) {
			isDeclared := slices.ContainsFunc(subclass.Fields, func(f uses.Field) bool { return sameName(f.Name, api.Leaf(c.Path)) })
			if c.New.Abstract && !isDeclared {
				j.touch(c, subclass.Place, stack.Certain)
			}
		}
	}
}
