package findings

import (
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/project/program"
	"sdklog/internal/rules"
)

// member returns the spot of owner.name.
func (j *joiner) member(owner *spot, name string, language program.Language) *spot {
	switch {
	case owner.isModule:
		return j.inModule(owner, name, language)
	case owner.subject != nil:
		return j.staticMember(owner, name, language)
	case owner.class != nil && name == program.Constructor:
		return j.named(owner.class.Name)
	case owner.class != nil:
		method := j.old.spelt(api.Join(owner.class.Name, name), language)
		if subject := j.old.Subject(method); subject != nil && subject.Kind == api.Method {
			return j.named(method)
		}
	}
	return j.read(owner, name, language)
}

// staticMember returns a member of a class itself, of an enum or of a constant, or of the namespace
// that has its name.
func (j *joiner) staticMember(owner *spot, name string, language program.Language) *spot {
	subject := owner.subject
	if inner := j.old.spelt(api.Join(subject.Name, name), language); inner != "" {
		return j.named(inner)
	}
	at := j.read(j.valueOf(owner), name, language)
	if at.props != nil {
		return at
	}
	if subject.Kind == api.Resource && sameName(name, api.LookUp) { // gives an instance, as a method would
		isLoss := func(c *rules.Change) bool { return c.Path == api.LookUp && c.Verb == apidiff.Removed && c.Old.Static }
		return &spot{owner: owner, class: subject, touched: keep(j.changes.bySubject[subject.Name], isLoss)}
	}
	if api.Leaf(owner.trail[0]) == defaultExport { // import shop from "shop"; shop.Widget
		return j.inModule(&spot{module: api.Parent(owner.trail[0])}, name, language)
	}
	if nested := j.nestedType(subject.Name, name, language); nested != nil {
		return nested
	}
	return nowhere
}

// valueOf returns the spot of what a subject's name means in an expression.
func (j *joiner) valueOf(named *spot) *spot {
	meaning := func(s *api.Subject) *api.Type {
		switch {
		case s == nil:
			return nil
		case s.Kind == api.Enum:
			return objectType(s.Input)
		case s.Value != nil:
			return s.Value
		}
		return s.Type
	}
	at := &spot{old: meaning(named.subject), now: meaning(j.now.resolve(named.trail[0])), trail: named.trail}
	if named.subject.Value != nil {
		at.props = []property{{j.old.root(at.old), named.trail}}
	}
	return at
}

// read returns a property of a value.
func (j *joiner) read(owner *spot, name string, language program.Language) *spot {
	at := &spot{owner: owner, trail: owner.trail, declared: owner.declared}
	var oldTypes []*api.Type
	var nowProps []*api.Prop
	for _, v := range j.readable(owner) {
		p, found := j.old.property(v, name, language)
		if !found && v.Form == api.MapOf { // the name is a key
			return j.item(owner)
		}
		if !found {
			continue
		}
		counterparts := j.counterparts(owner.now, p, name)
		at.touched = append(at.touched, keep(j.changesTo(p, counterparts), touchesReader)...)
		at.props = append(at.props, p)
		at.trail = p.trail
		oldTypes = append(oldTypes, p.Type)
		nowProps = append(nowProps, counterparts...)
	}
	if at.props == nil && language == program.Go && isGoAccessor(name) {
		return owner.sameValue()
	}
	at.old = unionOf(oldTypes)
	at.now = typeOf(nowProps)
	j.noteUsed(at.trail)
	return at
}

func (j *joiner) noteUsed(way trail) {
	for _, name := range way {
		j.used[name] = true
	}
}

// readable returns the objects and maps whose properties a value has. A list stands for its items,
// since Go and YAML reach them in ways that a scanner does not see as indexing.
func (j *joiner) readable(at *spot) []variant {
	var all []variant
	for _, v := range j.old.variants(at.old, at.trail) {
		if v.Form == api.ArrayOf {
			all = append(all, j.old.variants(v.Elems[0], v.trail)...)
		} else {
			all = append(all, v)
		}
	}
	return all
}

// counterparts returns what a property has become in the new type of its owner. A name that only an index
// signature allowed may be declared now.
func (j *joiner) counterparts(owner *api.Type, p property, written string) []*api.Prop {
	if p.Name == api.AnyKey {
		if declared := j.now.propsNamed(owner, api.Segment(written)); declared != nil {
			return declared
		}
	}
	return j.now.propsNamed(owner, p.Name)
}

// changesTo returns the changes to a property. Two properties of one old type Rule may now have two different
// types, of which only one has lost the property. So a removal counts only if there is no counterpart here.
func (j *joiner) changesTo(p property, counterparts []*api.Prop) []*rules.Change {
	changes := j.changes.at(p.Prop, p.trail)
	if len(counterparts) == 1 && p.Position == 0 {
		return slices.DeleteFunc(changes, isRemoval)
	}
	return changes
}

// isGoAccessor reports whether a method of Go's outputs only gives the same value in another wrapper.
func isGoAccessor(name string) bool {
	return name == "Index" || name == "MapIndex" || name == "Elem" || strings.HasPrefix(name, "To") && strings.Contains(name, "Output")
}
