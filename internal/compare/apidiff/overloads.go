package apidiff

import (
	"cmp"
	"slices"

	"github.com/zeebo/xxh3"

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
		d.Old, d.New = w.overloadState(before), w.overloadState(after)
		d.Fit = fit
		if len(before) > 0 {
			d.Old.Experimental = w.from.Experimental || old.Experimental
			d.Origins.Before = before[0].Result.Origin
		}
		if len(after) > 0 {
			d.Origins.After = after[0].Result.Origin
		}
		w.add(at.from, d)
	}

	kept, gone, fresh := w.matchOverloads(was, is)
	var undeprecated, deprecated []*api.Signature
	for _, pair := range kept {
		if signatureHoldsShapes(pair[0]) {
			w.signature(at, pair[0], pair[1])
		}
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
	// A generator may write thousands, so those that are spelt alike are found by their text.
	was, is := c.spellingsOf(old), c.spellingsOf(now)
	partners := make([]*api.Signature, len(old))
	taken := make([]bool, len(now))
	merge(was, is, func(a, b *spelling) int { return a.compare(*b) }, func(a, b *spelling) {
		if a != nil && b != nil {
			partners[a.place] = now[b.place]
			taken[b.place] = true
		}
	})
	var respelt []*api.Signature
	kept = make([][2]*api.Signature, 0, len(old))
	for i, a := range old {
		if partners[i] == nil {
			respelt = append(respelt, a)
		} else {
			kept = append(kept, [2]*api.Signature{a, partners[i]})
		}
	}
	for i, b := range now {
		if !taken[i] {
			fresh = append(fresh, b)
		}
	}
	if len(respelt) > maxOverloads {
		return kept, respelt, fresh
	}
	for _, a := range respelt {
		i := slices.IndexFunc(fresh[:min(len(fresh), maxOverloads)], func(b *api.Signature) bool { return c.sameSignature(a, b) })
		if i < 0 {
			gone = append(gone, a)
			continue
		}
		kept = append(kept, [2]*api.Signature{a, fresh[i]})
		fresh = slices.Delete(fresh, i, i+1)
	}
	return kept, gone, fresh
}

// A spelling is the hash of a signature's text, and its place in a list.
type spelling struct {
	hash  xxh3.Uint128
	place int
}

func (s spelling) compare(other spelling) int {
	return cmp.Or(cmp.Compare(s.hash.Hi, other.hash.Hi), cmp.Compare(s.hash.Lo, other.hash.Lo))
}

// spellingsOf returns them sorted. It remembers them, as one version's overloads meet those of many others.
func (c *Comparer) spellingsOf(list []*api.Signature) []spelling {
	return remember(&c.spellings, &list[0], func(**api.Signature) []spelling {
		spellings := make([]spelling, len(list))
		for i, s := range list {
			spellings[i] = spelling{xxh3.HashString128(s.String()), i}
		}
		slices.SortStableFunc(spellings, spelling.compare)
		return spellings
	})
}

func signatureHoldsShapes(s *api.Signature) bool {
	return holdsShapes(s.Result.Type) || slices.ContainsFunc(s.Params, func(p api.Prop) bool { return holdsShapes(p.Type) })
}

// overloadState describes the overloads that had one fate. It has the deprecation of the first.
func (c *Comparer) overloadState(signatures []*api.Signature) *State {
	if len(signatures) == 0 {
		return nil
	}
	first := &signatures[0].Result
	state := &State{Type: api.Unread, Deprecated: first.Deprecated, Deprecation: first.Deprecation}
	state.Overloads = make([]string, len(signatures))
	for i, s := range signatures {
		state.Overloads[i] = remember(&c.spelt, s, func(s *api.Signature) string { return funcOf(s).Detached().String() })
	}
	if c.inFull() {
		state.Type = (&api.Type{Form: api.Func, Signatures: signatures}).Detached()
	}
	return state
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
	var likely []*api.Signature
	for _, s := range now {
		if len(now) <= maxOverloads || !startsWithOtherLiteral(old, s) {
			likely = append(likely, s)
		}
		if len(likely) > maxOverloads {
			return Unsure
		}
	}
	now = likely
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

// startsWithOtherLiteral is true of overloads that a first argument such as "apps/v1/Widget" tells apart.
func startsWithOtherLiteral(a, b *api.Signature) bool {
	if len(a.Params) == 0 || len(b.Params) == 0 {
		return false
	}
	x, y := a.Params[0].Type, b.Params[0].Type
	return x.Form == api.Literal && y.Form == api.Literal && x.Name != y.Name
}
