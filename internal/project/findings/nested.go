package findings

import (
	"maps"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/api/match"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/project/program"
	"sdklog/internal/project/surface"
	"sdklog/internal/rules"
)

// A provider's nested types are no subjects: their changes are told under the resources that hold
// them. But programs name them, as types.input.store.WidgetRule in TypeScript, store.WidgetRuleArgs
// in Python and store.WidgetRuleArray in Go.

// typeKey is what all the spellings of a nested type's name share.
func typeKey(name string) string { return strings.TrimSuffix(match.Fold(api.Leaf(name)), "args") }

// typeSpellings returns the declared names that a name in a program may stand for, and their side if the
// name tells. Go's RuleArrayInput is an input, which may be declared as RuleArrayInput, RuleArray or Rule.
func typeSpellings(name string, language program.Language) ([]string, api.Side) {
	spellings := []string{name}
	if language == program.TypeScript {
		return spellings, ""
	}
	side := api.Output
	for _, ending := range []string{"Dict", "Output", "Input", "Ptr", "Array", "Map", "Args", "Type"} {
		stem, found := strings.CutSuffix(name, ending)
		if !found {
			continue
		}
		if ending != "Output" && ending != "Type" && !strings.HasSuffix(spellings[0], "Output") {
			side = api.Input
		}
		name = stem
		spellings = append(spellings, stem)
	}
	return spellings, side
}

// holders returns the subjects that hold a nested type with this name. If some are in the given module it
// returns only those, and says so.
func (v *version) holders(module, name string) (holders []surface.Nested, inModule bool) {
	if v.nested == nil {
		v.nested = map[string][]surface.Nested{}
		for _, n := range v.Nested {
			v.nested[typeKey(n.Name)] = append(v.nested[typeKey(n.Name)], n)
		}
	}
	all := v.nested[typeKey(name)]
	for _, n := range all {
		if sameName(api.Parent(n.Subject), module) {
			holders = append(holders, n)
		}
	}
	if holders == nil {
		return all, false
	}
	return holders, true
}

// nestedType returns the spot of a nested type that a program names in a module, or nil.
func (j *joiner) nestedType(module, name string, language program.Language) *spot {
	if j.old.Dialect == api.Plain || !startsUpper(name) {
		return nil
	}
	spellings, side := typeSpellings(name, language)
	segments := api.Segments(module)
	switch {
	case language == program.TypeScript && j.old.Dialect == api.Pulumi:
		if len(segments) < 2 || segments[0] != "types" {
			return nil
		}
		side = api.Side(segments[1])
		module = strings.Join(segments[2:], ".")
		if side == "enums" {
			return j.inModule(&spot{module: module}, name, language)
		}
	case j.old.Outline.Subject(module) != nil && !j.old.modules[module]: // CfnWidget.RuleProperty
		side = api.Input
		module = api.Parent(module)
	}
	for _, spelling := range spellings {
		if at := j.heldType(module, spelling, side); at != nil {
			return at
		}
	}
	return nil
}

// heldType returns the spot of a type that resources hold, or nil. side decides if it is both an input and an output.
func (j *joiner) heldType(module, name string, side api.Side) *spot {
	holders, inModule := j.old.holders(module, name)
	if len(holders) == 0 {
		return nil
	}
	holder := holders[0]
	if i := slices.IndexFunc(holders, func(n surface.Nested) bool { return n.Side == side }); i >= 0 {
		holder = holders[i]
	}
	at, way := j.findNested(holder, module, inModule)
	if at != nil && !j.survives(module, name, inModule) {
		at.touched = j.causeOfLostType(at.trail[0], way, api.Join(module, api.Leaf(holder.Name)))
	}
	return at
}

// survives reports whether the new version still has a nested type of this name.
func (j *joiner) survives(module, name string, wasInModule bool) bool {
	holders, inModule := j.now.holders(module, name)
	if len(holders) > 0 && (inModule || !wasInModule) {
		return true
	}
	// It may have become a subject. Python's spelling is the loosest.
	return j.now.spelt(api.Join(module, name), program.Python) != ""
}

// findNested returns a nested type's spot and the properties on the way to it. It looks under the subjects
// that the project uses first, so that a shared type's changes are told at one of those.
func (j *joiner) findNested(holder surface.Nested, module string, inModule bool) (*spot, []*api.Prop) {
	for _, name := range append(slices.Sorted(maps.Keys(j.used)), holder.Subject) {
		subject := j.old.Subject(name)
		if subject == nil || !subject.HasSides() || inModule && !sameName(subject.Module(), module) {
			continue
		}
		if holder.IsWhole && name == holder.Subject {
			return j.nestedAt(subject, holder.Side, "", objectType(subject.Input))
		}
		if path, t := pathTo(subject.Side(holder.Side), holder.Name); t != nil {
			return j.nestedAt(subject, holder.Side, path, t)
		}
	}
	return nil, nil
}

// pathTo returns the shortest path to the nested type with a name, and that type.
func pathTo(root *api.Object, name string) (path string, found *api.Type) {
	root.Walk(func(parent string, p *api.Prop) bool {
		p.Type.Walk(func(t *api.Type) {
			if t.Form == api.ObjectOf && t.Name == name {
				path = api.Join(parent, p.Name)
				found = t
			}
		})
		return found == nil
	})
	return path, found
}

// nestedAt returns the spot of the type t at a path of a subject's side, and the properties on that path.
func (j *joiner) nestedAt(subject *api.Subject, side api.Side, path string, t *api.Type) (*spot, []*api.Prop) {
	at := j.side(subject, side)
	var way []*api.Prop
	for _, segment := range api.Segments(path) {
		props := j.old.propsNamed(at.old, segment)
		way = append(way, props...)
		at.old = typeOf(props)
		at.now = typeOf(j.now.propsNamed(at.now, segment))
	}
	return &spot{old: t, now: at.now, trail: at.trail, isType: true}, way
}

// causeOfLostType returns the change to show to a program that names a nested type which is gone: the removal
// of its subject, or a change to a property on the way to it.
func (j *joiner) causeOfLostType(subject string, way []*api.Prop, typeName string) []*rules.Change {
	if removal := keep(j.changes.ofSubject(subject), isRemoval); removal != nil {
		return removal
	}
	for _, p := range slices.Backward(way) {
		for _, c := range j.changes.at(p, trail{subject}) {
			isRenaming := c.Verb == apidiff.TypeRenamed && typeKey(c.Was) == typeKey(typeName)
			if isRenaming || isRemoval(c) || c.Verb == apidiff.TypeChanged {
				return []*rules.Change{c}
			}
		}
	}
	return []*rules.Change{j.changes.removalOf(api.ID{Kind: api.Interface, Name: typeName})}
}

// causeOfLostEcho returns the change to show to a program that names an echo such as WidgetArgs, if the echo
// is gone although its subject stays.
func (j *joiner) causeOfLostEcho(name string, subject *api.Subject, side api.Side) []*rules.Change {
	for _, c := range j.changes.bySubject[subject.Name] {
		if c.Verb == apidiff.TypeRenamed && c.Path == "" && c.Side == side && api.Leaf(c.Was) == api.Leaf(name) {
			return []*rules.Change{c}
		}
	}
	if !j.old.has(name) || j.now.has(name) {
		return nil
	}
	return []*rules.Change{j.changes.removalOf(api.ID{Kind: api.Interface, Name: name})}
}
