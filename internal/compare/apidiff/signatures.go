package apidiff

import (
	"slices"

	"sdklog/internal/api"
)

// signatures compares the ways to call a property. Where one signature becomes one other, the
// changes are told by parameter; otherwise by overload.
func (w *walk) signatures(at edge, old, now *api.Prop, was, is []*api.Signature) {
	if len(was) == 1 && len(is) == 1 {
		w.signature(at, was[0], is[0])
		return
	}
	tell := func(before, after []*api.Signature, fit Fit) {
		if len(before)+len(after) == 0 {
			return
		}
		d := w.aspect(Overload, at, old, now)
		d.Old, d.New, d.Fit = overloadState(before), overloadState(after), fit
		if before != nil {
			d.Old.Experimental = w.from.Experimental || old.Experimental
			d.Origins.Before = before[0].Result.Origin
		}
		if after != nil {
			d.Origins.After = after[0].Result.Origin
		}
		w.add(at.from, d)
	}

	kept, gone, fresh := w.matchOverloads(was, is)
	var undeprecated, deprecated []*api.Signature
	for _, pair := range kept {
		if pair[1].Result.Deprecated && !pair[0].Result.Deprecated && !now.Deprecated && !w.to.Deprecated {
			undeprecated = append(undeprecated, pair[0])
			deprecated = append(deprecated, pair[1])
		}
	}
	tell(undeprecated, deprecated, Same)

	unserved := map[Fit][]*api.Signature{}
	for _, s := range gone {
		fit := w.stillServed(s, is, at.from.side == api.Input)
		unserved[fit] = append(unserved[fit], s)
	}
	if len(gone) == 1 && len(fresh) == 1 && unserved[Fits] == nil {
		w.signature(at, gone[0], fresh[0])
		return
	}
	tell(unserved[Misfits], nil, Misfits)
	tell(unserved[Unsure], nil, Unsure)
	tell(nil, fresh, Same)
}

// maxOverloads bounds the signatures among which a match for one is sought.
const maxOverloads = 64

// matchOverloads sorts signatures into those that both versions have, and those that only one has.
func (c *comparison) matchOverloads(old, now []*api.Signature) (kept [][2]*api.Signature, gone, fresh []*api.Signature) {
	fresh = slices.Clone(now)
	for _, a := range old {
		// Overloads mostly keep their order, so the match is near the front.
		i := slices.IndexFunc(fresh[:min(len(fresh), maxOverloads)], func(b *api.Signature) bool { return c.sameSignature(a, b) })
		if i < 0 {
			gone = append(gone, a)
			continue
		}
		kept = append(kept, [2]*api.Signature{a, fresh[i]})
		copy(fresh[1:], fresh[:i])
		fresh = fresh[1:]
	}
	if len(fresh) == 0 {
		fresh = nil
	}
	return kept, gone, fresh
}

// overloadState describes the overloads that had one fate. It has the deprecation of the first.
func overloadState(signatures []*api.Signature) *State {
	if signatures == nil {
		return nil
	}
	t := &api.Type{Form: api.Func, Signatures: signatures}
	return &State{Type: t.Detached(), Deprecated: signatures[0].Result.Deprecated, Deprecation: signatures[0].Result.Deprecation}
}

func (c *comparison) sameSignature(a, b *api.Signature) bool {
	c.steps = 0
	if len(a.Params) != len(b.Params) {
		return false
	}
	return c.signatureFits(a, b, false) == Fits && c.signatureFits(b, a, false) == Fits
}

// stillServed says whether what worked with an old signature works with one of the new. A call with
// fewer arguments may now go to another than a call with more.
func (c *comparison) stillServed(old *api.Signature, now []*api.Signature, passed bool) Fit {
	c.steps = 0
	now = now[:min(len(now), maxOverloads)]
	if passed {
		return best(now, func(b *api.Signature) Fit { return c.signatureFits(b, old, true) })
	}
	fit := Fits
	for count := len(old.Params); count >= 0; count-- {
		call := *old
		call.Params = slices.Clone(old.Params[:count])
		for i := range call.Params {
			call.Params[i].Optional = call.Params[i].Rest
		}
		fit = max(fit, best(now, func(b *api.Signature) Fit { return c.signatureFits(&call, b, false) }))
		if count > 0 && !old.Params[count-1].Optional {
			break
		}
	}
	return fit
}

// signature compares two versions of one signature. Its parameters flow against its result.
func (w *walk) signature(at edge, old, now *api.Signature) {
	via := w.originsOf(at.from, &old.Result, &now.Result)
	params := &node{side: at.from.side.Opposite(), via: via, edges: []edge{at}}
	result := &node{side: at.from.side, via: via, edges: []edge{at}}
	if old.Constructs != now.Constructs || hasComputedRest(old) != hasComputedRest(now) {
		// The parameters cannot be matched one by one.
		d := w.delta(at, &api.Prop{Type: funcOf(old), Origin: old.Result.Origin}, &api.Prop{Type: funcOf(now), Origin: now.Result.Origin})
		d.Fit = max(fitsIf(old.Constructs == now.Constructs), Unsure)
		w.add(at.from, d)
		return
	}
	w.parameters(params, old.Params, now.Params)
	w.generics(&node{side: api.Input, edges: []edge{at}}, old.Generics, now.Generics, true)
	was, is := old.Result, now.Result
	was.Notes, is.Notes = api.Notes{}, api.Notes{} // they are those of the function
	w.prop(result, &was, &is)
}

func funcOf(s *api.Signature) *api.Type {
	return &api.Type{Form: api.Func, Signatures: []*api.Signature{s}}
}

// parameters matches them by position, as callers do, unless names show that one has moved.
func (w *walk) parameters(n *node, old, now []api.Prop) {
	old, now = spreadRest(old, now), spreadRest(now, old)
	taken := make([]bool, len(now))
	var removed, added []*api.Prop
	for i := range old {
		j := w.counterpart(n, old, now, i)
		if j < 0 || taken[j] {
			removed = append(removed, &old[i])
			continue
		}
		taken[j] = true
		w.prop(n, &old[i], &now[j])
	}
	for j := range now {
		if !taken[j] {
			added = append(added, &now[j])
		}
	}
	w.comeAndGone(n, removed, added)
}

// counterpart returns the index in now of what old[i] became, or -1.
func (w *walk) counterpart(n *node, old, now []api.Prop, i int) int {
	if i < len(now) && (old[i].Name == now[i].Name || old[i].Rest || now[i].Rest) {
		return i
	}
	named := func(list []api.Prop, name string) int {
		return slices.IndexFunc(list[:min(len(list), maxOverloads)], func(p api.Prop) bool { return p.Name == name })
	}
	moved := named(now, old[i].Name)
	if i >= len(now) {
		return moved
	}
	if moved >= 0 && named(old, now[i].Name) >= 0 {
		return moved // two have changed places
	}
	// The arguments that programs pass still fit their place, whatever it is called now.
	if w.typeFit(old[i].Type, now[i].Type, n.side, false) <= Fits || moved < 0 && named(old, now[i].Name) < 0 {
		return i
	}
	return moved
}

// spreadRest turns a last parameter ...items: T[] into one of type T for each place that the other list has.
func spreadRest(params, other []api.Prop) []api.Prop {
	last := len(params) - 1
	if last < 0 || !params[last].Rest || params[last].Type.Form != api.ArrayOf || len(other) <= last {
		return params
	}
	spread := slices.Clone(params[:last])
	for i := last; i < len(other) && !other[i].Rest; i++ {
		one := params[last]
		one.Type = one.Type.Elems[0]
		one.Position = int32(i + 1)
		one.Rest = false
		spread = append(spread, one)
	}
	rest := params[last]
	rest.Position = int32(len(spread) + 1)
	return append(spread, rest)
}

// pairByPosition compares the positional arguments of a provider's function that only changed their names.
func (w *walk) pairByPosition(n *node, removed, added []*api.Prop) (stillRemoved, stillAdded []*api.Prop) {
	for _, old := range removed {
		i := -1
		if old.Position > 0 {
			i = slices.IndexFunc(added, func(p *api.Prop) bool { return p.Position == old.Position })
		}
		if i < 0 {
			stillRemoved = append(stillRemoved, old)
			continue
		}
		w.prop(n, old, added[i])
		added = slices.Delete(added, i, i+1)
	}
	return stillRemoved, added
}

// generics compares type parameters by position. Those of a function are inferred, so that few programs name them.
func (w *walk) generics(n *node, old, now []api.Prop, inferred bool) {
	named := func(p api.Prop) *api.Prop {
		p.Name = "<" + p.Name + ">"
		p.Optional = p.Optional || inferred
		return &p
	}
	for i := range max(len(old), len(now)) {
		switch {
		case i >= len(old):
			w.add(n, w.delta(n.edge(named(now[i]).Name), nil, named(now[i])))
		case i >= len(now):
			d := w.delta(n.edge(named(old[i]).Name), named(old[i]), nil)
			if inferred {
				d.Fit = Unsure
			}
			w.add(n, d)
		case inferred && old[i].Name != now[i].Name && !sameType(old[i].Type, now[i].Type):
			d := w.delta(n.edge(named(now[i]).Name), named(old[i]), named(now[i]))
			d.Fit = Unsure // it may stand for something else now
			w.add(n, d)
		default:
			w.prop(n, named(old[i]), named(now[i]))
		}
	}
}

func hasComputedRest(s *api.Signature) bool {
	return len(s.Params) > 0 && isComputedRest(&s.Params[len(s.Params)-1])
}
