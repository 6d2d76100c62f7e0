package findings

import (
	"sdklog/internal/api"
	"sdklog/internal/project/program"
	"sdklog/internal/project/uses"
	"sdklog/internal/rules"
)

// A spot is what a chain stands for in the API. Along `new acme.shop.Widget(…).size`, the spots are the
// modules "" and shop, the subject shop.Widget, a value that is a Widget, and a value that is a string.
type spot struct {
	// A module. A name that the old version lacks is taken for one too, so that its spelling is kept.
	isModule bool
	module   string // the name under which further names lie
	subpath  string // of a TypeScript import: "shop/widget" in "acme/shop/widget"
	file     string // the .d.ts file behind that import, if it is no module

	// A subject, such as a class or a function.
	subject *api.Subject

	// A value, or the type of one.
	old, now *api.Type    // its type in each version; nil if unknown
	props    []property   // the properties that it was read from
	owner    *spot        // the value that has those properties
	class    *api.Subject // the resource that it is an instance of
	isType   bool         // the chain names a type such as WidgetArgs, and no value yet
	declared bool         // the program made the value itself, and only declares that it has this type

	trail   trail
	touched []*rules.Change // the changes that touch a program which writes the chain's last step
}

// sameValue returns the spot of the same value after a step that only wraps it or passes it on.
func (at *spot) sameValue() *spot {
	return &spot{old: at.old, now: at.now, class: at.class, trail: at.trail, declared: at.declared}
}

// nowhere is the spot of a value about which the API says nothing.
var nowhere = &spot{}

// spotOf returns what a chain stands for, or nil if it is another package's.
func (j *joiner) spotOf(chain *uses.Chain) *spot {
	at, known := j.spots[chain]
	if known {
		return at
	}
	at = j.step(chain)
	j.spots[chain] = at
	return at
}

func (j *joiner) step(chain *uses.Chain) *spot {
	language := chain.Root.Language
	if chain.Parent == nil {
		if !chain.Root.Wanted {
			return nil
		}
		return j.imported(language, chain.Name)
	}
	parent := j.spotOf(chain.Parent)
	if parent == nil {
		return nil
	}
	switch chain.Step {
	case program.Member:
		return j.member(parent, chain.Name, language)
	case program.Item:
		return j.item(parent)
	case program.Instance:
		return j.declaredAs(j.asValue(parent))
	}
	return j.returned(j.asValue(parent), language)
}

// item returns an item of a list, or a value of a map.
func (j *joiner) item(collection *spot) *spot {
	inside := func(v *version, t *api.Type) *api.Type {
		var types []*api.Type
		for _, variant := range v.variants(t, nil) {
			if isCollection(variant.Type) {
				types = append(types, variant.Elems[len(variant.Elems)-1])
			}
		}
		return unionOf(types)
	}
	at := &spot{old: inside(j.old, collection.old), now: inside(j.now, collection.now), trail: collection.trail, declared: collection.declared}
	if at.old == nil && collection.old != nil { // Go's WidgetRuleArray is named after its items
		at.old = collection.old
		at.now = collection.now
	}
	return at
}

// declaredAs returns a value that is declared to have the type at a spot.
func (j *joiner) declaredAs(named *spot) *spot {
	switch {
	case named.isType:
		at := *named
		at.declared = at.class == nil
		return &at
	case named.subject == nil:
		return nowhere
	default:
		at := j.instanceOf(named)
		at.touched = named.touched
		at.declared = !isClass(named.subject)
		return at
	}
}

// instanceOf returns a value of the type that a subject declares.
func (j *joiner) instanceOf(named *spot) *spot {
	ref := &api.Type{Form: api.Ref, Name: named.subject.Name}
	at := &spot{old: ref, now: &api.Type{Form: api.Ref, Name: named.trail[0]}, trail: named.trail}
	if named.subject.Kind == api.Resource {
		at.class = named.subject
		if named.subject.Type == nil {
			return j.side(named.subject, api.Output)
		}
	}
	return at
}
