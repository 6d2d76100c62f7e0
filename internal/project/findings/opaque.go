package findings

import (
	"maps"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/api/match"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/project/program"
	"sdklog/internal/project/stack"
	"sdklog/internal/project/uses"
)

// A value that could not be followed may hold any property whose name the project writes somewhere.
// What touches such a property is a possible finding.

// namedPlaces is how many of the places that write a name are shown. With more, none is likely to be the one.
const namedPlaces = 3

// keys returns where the project writes a name as a key, in code or in data.
func (j *joiner) keys(name string) []program.Place {
	if j.written == nil {
		j.written = map[string][]program.Place{}
		add := func(key string, at ...program.Place) {
			j.written[match.Fold(key)] = append(j.written[match.Fold(key)], at...)
		}
		for key, places := range j.Keys {
			add(key, places...)
		}
		j.DataKeys(func(key string, at program.Place) { add(key, at) })
	}
	return j.written[match.Fold(name)]
}

// passOpaque joins a value that could not be followed, which is passed at a place.
func (j *joiner) passOpaque(at program.Place, to target) {
	for _, leaf := range j.old.leaves(to.old, to.trail) {
		if leaf.Object == nil || isClass(leaf.subject) || !j.isFirstPassing(passing{at: at}, leaf) {
			continue
		}
		j.passOpaqueFields(at, leaf, to, nil)
		if to.call.File != "" {
			at = to.call
		}
		j.omit(leaf, to, nil, at, stack.Possible)
	}
}

// passOpaqueFields joins the properties that an object may have, apart from those that it is seen to set.
func (j *joiner) passOpaqueFields(at program.Place, object variant, to target, isSet map[string]bool) {
	for _, owner := range j.old.lineage(object) {
		for i := range owner.Object.Props {
			p := property{&owner.Object.Props[i], owner.trail}
			changes := keep(j.changes.at(p.Prop, p.trail), touchesSetter)
			if p.Method || changes == nil && isScalar(p.Type) || isSet[match.Fold(p.Name)] {
				continue
			}
			places := j.keys(p.Name)
			if places == nil {
				continue
			}
			counterparts := j.now.propsNamed(to.now, p.Name)
			inner := to.inner(p.Type, typeOf(counterparts), p.trail)
			for _, c := range keep(j.changesTo(p, counterparts), touchesSetter) {
				unknown := uses.Values{{Op: program.Unknown}}
				if c.Verb == apidiff.TypeChanged && j.retypingTouches(unknown, inner) == stack.No {
					continue
				}
				j.touch(c, at, stack.Possible)
				if len(places) <= namedPlaces {
					j.touchAll(c, places, stack.Possible)
				}
			}
			j.passOpaque(at, inner)
		}
	}
}

func isScalar(t *api.Type) bool {
	return t.Form <= api.Named && t.Form != api.Variable && t.Object == nil
}

// joinStrays pairs the lost values of the package with the stray members that the project reads. In
// `pick(widget).size`, a change to the size of a Widget is possible. See [uses.Found].
func (j *joiner) joinStrays() {
	byText := func(a, b *uses.Chain) int { return strings.Compare(a.String(), b.String()) }
	for _, chain := range slices.SortedFunc(maps.Keys(j.Lost), byText) {
		if at := j.spotOf(chain); at != nil {
			j.joinLost(at, chain.Root.Language)
		}
	}
}

// joinLost joins each property of a lost value with the stray members of its name.
func (j *joiner) joinLost(lost *spot, language program.Language) {
	if j.strays == nil {
		j.strays = map[uses.Stray][]program.Place{}
		for stray, places := range j.Strays {
			stray.Name = match.Fold(stray.Name)
			j.strays[stray] = append(j.strays[stray], places...)
		}
	}
	for _, leaf := range j.old.leaves(lost.old, lost.trail) {
		if leaf.Object == nil || !j.isFirstPassing(passing{language: language}, leaf) {
			continue
		}
		for _, owner := range j.old.lineage(leaf) {
			for i := range owner.Object.Props {
				j.joinStray(property{&owner.Object.Props[i], owner.trail}, language)
			}
		}
	}
}

func (j *joiner) joinStray(p property, language program.Language) {
	places := j.strays[uses.Stray{Language: language, Name: match.Fold(p.Name)}]
	if places == nil {
		return
	}
	for _, c := range keep(j.changes.at(p.Prop, p.trail), touchesReader) {
		j.touchAll(c, places, stack.Possible)
	}
	if !p.Method {
		j.joinLost(&spot{old: p.Type, trail: p.trail}, language)
	}
}
