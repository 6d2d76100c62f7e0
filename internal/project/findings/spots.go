package findings

import (
	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/project/program"
	"sdklog/internal/project/stack"
	"sdklog/internal/project/uses"
	"sdklog/internal/rules"
)

// A spot is what a chain stands for in the API: a module, a subject, or a value of some type.
type spot struct {
	isModule bool   // also for a name that the old version lacks
	module   string // under which further names lie
	subpath  string // by which TypeScript imports it
	file     string // that TypeScript imports, if that is no module

	subject *api.Subject // that is named

	old, now *api.Type    // of a value; nil if unknown
	props    []property   // that it was read from
	owner    *spot        // that has those
	class    *api.Subject // the resource that it is an instance of
	isType   bool         // the chain names its type, and no value yet
	declared bool         // the program made it, and only declares that it has this type

	trail   trail
	touched []*rules.Change // by writing the chain's last step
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
		return j.instance(j.asValue(parent))
	}
	return j.returned(j.asValue(parent), language)
}

// join joins one use, and reports whether it shows that a program uses the package.
func (j *joiner) join(use uses.Use) bool {
	at := j.spotOf(use.Chain)
	if at == nil {
		return false
	}
	j.isImported = true
	if use.Chain.Step != program.Call {
		j.noteModule(at, use.Place)
	}
	language := use.Chain.Root.Language
	switch use.Chain.Step {
	case program.Call:
		j.joinCall(use, at)
	case program.Import:
		j.joinImport(use, at)
	case program.Member:
		if use.Given != nil {
			j.joinStore(use, at)
			break
		}
		j.touchNamed(at, use.Place)
	default:
		j.touchNamed(at, use.Place)
		if use.Given != nil {
			j.passDeclared(use, at)
		}
	}
	return language != program.Settings && (!at.isModule || j.old.modules[at.module] || use.Chain.Step == program.Call)
}

// touchNamed notes the changes that touch whoever writes a name. Those to a resource's token wait for a call.
func (j *joiner) touchNamed(at *spot, place program.Place) {
	for _, c := range at.touched {
		if !isOfToken(c) {
			j.touch(c, place, stack.Certain)
		}
		// The loss of a type's name is only a warning as long as nobody writes that name.
		if at.isType && (c.Verb == apidiff.TypeRenamed || c.Verb == apidiff.TypeChanged) {
			j.found[c].Severity = rules.Breaking
		}
	}
}

func isOfToken(c *rules.Change) bool {
	return c.Verb == apidiff.TokenChanged || c.Verb == apidiff.AliasRemoved
}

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

// instance returns a value that is declared to have the type at a spot.
func (j *joiner) instance(named *spot) *spot {
	switch subject := named.subject; {
	case named.isType:
		at := *named
		at.declared = at.class == nil
		return &at
	case subject == nil:
		return nowhere
	default:
		at := j.made(named)
		at.touched = named.touched
		at.declared = !isClass(subject)
		return at
	}
}

// made returns a value of the type that a subject declares.
func (j *joiner) made(named *spot) *spot {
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
