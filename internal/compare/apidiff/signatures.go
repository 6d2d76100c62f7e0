package apidiff

import (
	"slices"

	"sdklog/internal/api"
)

// signature compares two versions of one signature. Its parameters flow against its result.
func (w *walk) signature(at edge, old, now *api.Signature) {
	via := w.originsOf(at.from, &old.Result, &now.Result)
	params := w.spareNodes.new(node{side: at.from.side.Opposite(), via: via, by: at})
	result := w.spareNodes.new(node{side: at.from.side, via: via, by: at})
	if old.Constructs != now.Constructs || hasComputedRest(old) != hasComputedRest(now) {
		// The parameters cannot be matched one by one.
		d := w.delta(at, &api.Prop{Type: funcOf(old), Origin: old.Result.Origin}, &api.Prop{Type: funcOf(now), Origin: now.Result.Origin})
		d.Fit = max(fitsIf(old.Constructs == now.Constructs), Unsure)
		w.add(at.from, d)
		return
	}
	w.parameters(params, old.Params, now.Params)
	w.generics(w.spareNodes.new(node{side: api.Input, by: at}), old.Generics, now.Generics, true)
	w.prop(result, resultOf(old), resultOf(now))
}

// implementedResult tells of a method whose result still suits its callers, but no longer those who
// implement it. Its parameters need no such check, as the compiler lets a method's vary both ways.
func (w *walk) implementedResult(at edge, old, now *api.Prop) {
	if len(old.Type.Signatures) != 1 || len(now.Type.Signatures) != 1 {
		return
	}
	was, is := resultOf(old.Type.Signatures[0]), resultOf(now.Type.Signatures[0])
	narrows := was.Optional && !is.Optional || w.typeFit(was.Type, is.Type, api.Input, false) == Misfits
	if narrows && w.typeFit(was.Type, is.Type, api.Output, false) <= ByAny {
		w.prop(&node{side: api.Input, by: at}, was, is)
	}
}

// resultOf leaves out the notes, which are those of the function.
func resultOf(s *api.Signature) *api.Prop {
	result := s.Result
	result.Notes = api.Notes{}
	return &result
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
	moved := indexOf(now, old[i].Name)
	if i >= len(now) {
		return moved
	}
	if moved >= 0 && indexOf(old, now[i].Name) >= 0 {
		return moved // two have changed places
	}
	// The arguments that programs pass still fit their place, whatever it is called now.
	if w.typeFit(old[i].Type, now[i].Type, n.side, false) <= Fits || moved < 0 && indexOf(old, now[i].Name) < 0 {
		return i
	}
	return moved
}

// indexOf finds a parameter by name, or returns -1. No one writes a list so long that the limit matters.
func indexOf(params []api.Prop, name string) int {
	const maxParams = 64
	return slices.IndexFunc(params[:min(len(params), maxParams)], func(p api.Prop) bool { return p.Name == name })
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

// pairByPosition compares the positional arguments of a resource or a provider's function that only changed their names.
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
		moved := -1
		if !inferred && i < len(old) {
			moved = indexOf(now, old[i].Name)
		}
		switch {
		case moved >= 0 && moved != i:
			was, is := named(old[i]), named(now[moved])
			was.Position, is.Position = int32(i+1), int32(moved+1)
			w.prop(n, was, is)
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
