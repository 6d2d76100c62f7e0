package findings

import (
	"slices"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/rules"
)

// A changeIndex ties changes to the parts of the old version that they concern.
type changeIndex struct {
	old       *version
	all       []rules.Change
	unlisted  []*rules.Change // those that the diff has no entry for: see removalOf
	bySubject map[string][]*rules.Change
	ofMethods map[string][]*rules.Change // by resource

	tied map[string]bool // subjects whose changes are in byPart
	// byPart has a change under its *api.Prop. An addition has none, so it is under its *api.Object
	// or *api.Signature.
	byPart map[any][]*rules.Change
}

func newChangeIndex(old *version, changes []rules.Change) *changeIndex {
	x := &changeIndex{
		old:       old,
		all:       changes,
		bySubject: map[string][]*rules.Change{},
		ofMethods: map[string][]*rules.Change{},
		tied:      map[string]bool{},
		byPart:    map[any][]*rules.Change{},
	}
	for i := range changes {
		c := &changes[i]
		if c.Predecessor == "" { // a rename is told under the old name
			x.bySubject[c.Name] = append(x.bySubject[c.Name], c)
		}
		if c.Kind == api.Method {
			x.ofMethods[c.Owner().Name] = append(x.ofMethods[c.Owner().Name], c)
		}
	}
	return x
}

func (x *changeIndex) inOrder() []*rules.Change {
	ordered := make([]*rules.Change, len(x.all))
	for i := range x.all {
		ordered[i] = &x.all[i]
	}
	return append(ordered, x.unlisted...)
}

// ofSubject returns the changes to a subject itself.
func (x *changeIndex) ofSubject(name string) []*rules.Change {
	return keep(x.bySubject[name], isOfSubject)
}

// at returns the changes to a part that was reached by a trail.
func (x *changeIndex) at(part any, way trail) []*rules.Change {
	for _, name := range way {
		x.tie(name)
	}
	var changes []*rules.Change
	for _, c := range x.byPart[part] {
		if slices.Contains(way, c.Name) {
			changes = append(changes, c)
		}
	}
	return changes
}

// tie files each change inside a subject under the parts that it concerns. Most subjects are never asked for.
func (x *changeIndex) tie(name string) {
	if x.tied[name] {
		return
	}
	x.tied[name] = true
	if x.bySubject[name] == nil {
		return
	}
	subject := x.old.resolve(name)
	for _, c := range x.bySubject[name] {
		if subject == nil || isOfSubject(c) {
			continue
		}
		for _, part := range x.partsOf(subject, c) {
			x.byPart[part] = append(x.byPart[part], c)
		}
	}
}

// partsOf follows a change's path through the old version, and returns the parts at its end.
func (x *changeIndex) partsOf(subject *api.Subject, c *rules.Change) []any {
	props := x.rootsOf(subject, c.Side)
	segments := api.Segments(c.Path)
	isAddition := c.Verb == apidiff.Added
	if isAddition {
		segments = segments[:len(segments)-1]
	}
	for i, segment := range segments {
		var position int32
		if i == len(segments)-1 && !isAddition && c.Old != nil {
			position = c.Old.Position
		}
		props = x.children(props, segment, position)
	}

	var parts []any
	for _, p := range props {
		if !isAddition {
			parts = append(parts, p)
			continue
		}
		for _, leaf := range x.old.leaves(p.Type, nil) {
			if leaf.Object != nil {
				parts = append(parts, leaf.Object)
			}
			for _, signature := range leaf.Signatures {
				parts = append(parts, signature)
			}
		}
	}
	return parts
}

// rootsOf returns where the paths of a subject start.
func (x *changeIndex) rootsOf(subject *api.Subject, side api.Side) []*api.Prop {
	if subject.Kind == api.Enum {
		side = api.Input
	}
	if subject.Kind == api.Enum || subject.HasSides() {
		return []*api.Prop{{Type: objectType(subject.Side(side))}}
	}
	var roots []*api.Prop
	for _, t := range []*api.Type{subject.Type, subject.Value} {
		if t != nil {
			roots = append(roots, x.old.root(t))
		}
	}
	return roots
}

// children returns the properties, parameters and results that one segment of a path leads to. A path
// has a parameter's new name, so one that was renamed is found by its position, if that is known.
func (x *changeIndex) children(parents []*api.Prop, name string, position int32) []*api.Prop {
	var children, renamed []*api.Prop
	considerParams := func(params []api.Prop) {
		for i := range params {
			p := &params[i]
			switch {
			case p.Position == 0: // it is no parameter
			case p.Name == name && (position == 0 || p.Position == position || p.Rest):
				children = append(children, p)
			case p.Position == position || position == 0 && !isTypeParameter(name):
				renamed = append(renamed, p)
			}
		}
	}
	for _, parent := range parents {
		children = append(children, x.old.propsNamed(parent.Type, name)...)
		for _, leaf := range x.old.leaves(parent.Type, nil) {
			if leaf.Object != nil && position > 0 {
				considerParams(leaf.Object.Props)
			}
			for _, signature := range leaf.Signatures {
				considerParams(signature.Params)
				if name == api.Result {
					children = append(children, &signature.Result)
				}
			}
		}
	}
	if children == nil {
		return renamed
	}
	return slices.Compact(children)
}

// removalOf returns the removal of a type or a file for which the diff has no entry, since few programs name it.
func (x *changeIndex) removalOf(id api.ID) *rules.Change {
	for _, c := range x.unlisted {
		if c.ID == id {
			return c
		}
	}
	delta := &apidiff.Delta{Place: apidiff.Place{ID: id}, Old: &apidiff.State{Kind: id.Kind}}
	removal := &rules.Grade(delta)[0]
	x.unlisted = append(x.unlisted, removal)
	return removal
}
