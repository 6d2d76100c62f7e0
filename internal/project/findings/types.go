package findings

import (
	"cmp"
	"slices"

	"sdklog/internal/api"
	"sdklog/internal/api/match"
	"sdklog/internal/project/program"
)

// A trail is the names of the subjects through which a type was reached. If Widget and Gadget share the nested
// type Meta, the diff has each change to Meta under both. For widget.meta, only Widget's apply.
type trail []string

func (t trail) with(name string) trail {
	if slices.Contains(t, name) {
		return t
	}
	return append(slices.Clip(t), name)
}

// A variant is one of the things that a value of some type may be.
type variant struct {
	*api.Type
	trail   trail
	subject *api.Subject // that names it, if one does
}

// variants takes a type apart: its unions, the subjects that it names, and promises, since a scanner
// does not tell a promise from its value.
func (v *version) variants(t *api.Type, way trail) []variant {
	var all []variant
	var visit func(variant)
	seen := map[*api.Type]bool{nil: true}
	visit = func(at variant) {
		if seen[at.Type] {
			return
		}
		seen[at.Type] = true
		switch {
		case at.Form == api.Union, at.Form == api.Intersection, at.Is("Promise"), at.Is("PromiseLike"), at.Is("Partial"), at.Is("Readonly"):
			for _, member := range at.Elems {
				visit(variant{member, at.trail, nil})
			}
		case at.Form == api.Ref:
			target := v.resolve(at.Name)
			if target == nil || target.Type == nil {
				all = append(all, variant{api.Unread, at.trail, nil})
				return
			}
			visit(variant{target.Type, at.trail.with(target.Name), target})
		default:
			all = append(all, at)
		}
	}
	visit(variant{t, way, nil})
	return all
}

// leaves is like variants, but also goes into lists and maps, as a path does.
func (v *version) leaves(t *api.Type, way trail) []variant {
	var leaves []variant
	seen := map[*api.Type]bool{}
	for queue := v.variants(t, way); len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		switch {
		case seen[at.Type]:
		case isCollection(at.Type):
			seen[at.Type] = true
			queue = append(queue, v.variants(at.Elems[len(at.Elems)-1], at.trail)...)
		default:
			leaves = append(leaves, at)
		}
	}
	return leaves
}

func isCollection(t *api.Type) bool {
	return t.Form == api.ArrayOf || t.Form == api.MapOf || t.Form == api.Named && len(t.Elems) > 0
}

// lineage returns an object and those that it inherits from, nearest first.
func (v *version) lineage(object variant) []variant {
	if object.Object == nil {
		return nil
	}
	all := []variant{object}
	for i := 0; i < len(all); i++ { //nolint:intrange // the list grows
		for _, base := range all[i].Object.Bases {
			for _, parent := range v.variants(base, all[i].trail) {
				isKnown := slices.ContainsFunc(all, func(other variant) bool { return other.Object == parent.Object })
				if parent.Object != nil && !isKnown {
					all = append(all, parent)
				}
			}
		}
	}
	return all
}

// A property is a property of the API, with the trail by which it was reached.
type property struct {
	*api.Prop
	trail trail
}

// property returns the property that a language spells so, among an object's own and those it
// inherits. Failing that, it is the one that stands for any key.
func (v *version) property(object variant, name string, language program.Language) (property, bool) {
	if p, found := v.declared(object, api.Segment(name)); found {
		return p, true
	}
	if language != program.TypeScript {
		for _, owner := range v.lineage(object) {
			i := slices.IndexFunc(owner.Object.Props, func(p api.Prop) bool { return sameName(p.Name, name) })
			if i >= 0 {
				return property{&owner.Object.Props[i], owner.trail}, true
			}
		}
	}
	return v.declared(object, api.AnyKey)
}

// declared returns the property with exactly this name, as the model has it.
func (v *version) declared(object variant, name string) (property, bool) {
	if object.Object == nil {
		return property{}, false
	}
	if p := object.Object.Prop(name); p != nil { // the usual case needs no lineage
		return property{p, object.trail}, true
	}
	for _, owner := range v.lineage(object) {
		if p := owner.Object.Prop(name); p != nil {
			return property{p, owner.trail}, true
		}
	}
	return property{}, false
}

// sameName reports whether two names are one without case, underscores and hyphens.
func sameName(a, b string) bool {
	// Most names differ in their first letter, which spares folding them.
	if a != "" && b != "" && a[0]|0x20 != b[0]|0x20 && a[0] != '_' && b[0] != '_' {
		return false
	}
	return match.Fold(a) == match.Fold(b)
}

// propsNamed returns the properties with a declared name in all that a type may be or hold.
func (v *version) propsNamed(t *api.Type, name string) []*api.Prop {
	var props []*api.Prop
	for _, leaf := range v.leaves(t, nil) {
		if p, found := v.declared(leaf, name); found {
			props = append(props, p.Prop)
		}
	}
	return props
}

// typeAt returns the type at a path of a subject, or nil.
func (v *version) typeAt(name, path string) *api.Type {
	subject := v.resolve(name)
	if subject == nil {
		return nil
	}
	t := cmp.Or(subject.Value, subject.Type)
	for _, segment := range api.Segments(path) {
		t = typeOf(v.propsNamed(t, segment))
	}
	return t
}

// typeOf returns the union of the types of some properties, or nil if there are none.
func typeOf(props []*api.Prop) *api.Type {
	var types []*api.Type
	for _, p := range props {
		types = append(types, p.Type)
	}
	return unionOf(types)
}

func unionOf(types []*api.Type) *api.Type {
	switch len(types) {
	case 0:
		return nil
	case 1:
		return types[0]
	}
	return &api.Type{Form: api.Union, Elems: types}
}
