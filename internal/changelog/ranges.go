package changelog

import (
	"cmp"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/rules"
)

// An Interval is the positions First to Last, inclusive, in a package's Timeline.
type Interval struct{ First, Last int }

// A Window is the upgrades that start in From and end in To.
type Window struct{ From, To Interval }

// A NetEntry is a line of the net changes of every upgrade in its window.
type NetEntry struct {
	Entry
	Window
	Release int // the position of the release that made the change
}

// maxJoined is how many deltas of one property are joined in every way. That takes their square, so
// a longer series is listed step by step.
const maxJoined = 32

// A slot is one subject or property over time.
type slot struct {
	api.ID
	side  api.Side
	path  string
	route uint64
}

// A turn is a delta and the position of its release.
type turn struct {
	*apidiff.Delta
	at int
}

type joiner struct {
	turns   map[slot][]turn
	retyped map[api.ID][]slot // the outputs that changed to or from any, or whose insides went uncompared
	last    int
}

// A span is the net delta of a series of turns.
type span struct {
	apidiff.Delta
	Window
	turns    []turn
	stepwise bool // one of a series too long to join
	partial  bool // other changes to the same thing could not be joined with it
}

// NetEntries visits what is needed to show the net changes between any two releases of the
// timeline, by subject and path: those of an upgrade are the ones whose window holds it. Docs changes
// are left out. No break is hidden; where the releases' deltas cannot tell, a break is assumed.
func (p *Package) NetEntries(visit func(*NetEntry)) {
	j := joiner{turns: map[slot][]turn{}, retyped: map[api.ID][]slot{}, last: len(p.Timeline) - 1}
	var slots []slot
	for at, r := range p.Timeline {
		for i := range r.Deltas {
			if d := &r.Deltas[i]; !d.OnlyDocs() {
				s := slot{d.ID, d.Side, d.Path, d.Route}
				if j.turns[s] == nil {
					slots = append(slots, s)
				}
				j.turns[s] = append(j.turns[s], turn{d, at})
				if d.Side == api.Output && d.Old != nil && d.New != nil && (hasForm(d.Old, api.Any) != hasForm(d.New, api.Any) || d.Old.Digest != d.New.Digest) {
					j.retyped[d.ID] = append(j.retyped[d.ID], s)
				}
			}
		}
	}
	slices.SortStableFunc(slots, func(a, b slot) int {
		return cmp.Or(a.Compare(b.ID), strings.Compare(a.path, b.path), cmp.Compare(a.side, b.side))
	})
	for _, sides := range runs(slots, func(a, b *slot) bool { return a.ID == b.ID && a.path == b.path }) {
		var spans []span
		for _, s := range sides {
			spans = j.spans(spans, s)
		}
		for _, e := range appendEntries(nil, align(spans)) {
			visit(&e)
		}
	}
}

// appendEntries grades the spans of one path. Those of equal windows can share a line.
func appendEntries(entries []NetEntry, spans []span) []NetEntry {
	slices.SortStableFunc(spans, func(a, b span) int {
		return cmp.Or(a.From.First-b.From.First, a.From.Last-b.From.Last, a.To.First-b.To.First, a.To.Last-b.To.Last)
	})
	for _, same := range runs(spans, func(a, b *span) bool { return a.Window == b.Window }) {
		deltas := make([]apidiff.Delta, len(same))
		for i := range same {
			deltas[i] = same[i].Delta
		}
		for _, e := range Entries(deltas) {
			for i := range deltas {
				if s := &same[i]; e.Delta == &deltas[i] {
					// Two changes of type or token can add up to a break although neither is one.
					if s.partial && e.Severity == rules.Warning && (e.Verb == apidiff.TypeChanged || e.Verb == apidiff.TokenChanged) {
						e.Severity = rules.Breaking
					}
					entries = append(entries, NetEntry{e, s.Window, madeIn(s.turns, &e)})
				}
			}
		}
	}
	return entries
}

// madeIn returns the position of the last turn that did what the entry says. An addition that
// breaks dates from when it became required.
func madeIn(turns []turn, e *Entry) int {
	did := func(c rules.Change) bool {
		return c.Verb == e.Verb || e.Verb == apidiff.Added && e.Severity == rules.Breaking && c.Verb == apidiff.NowRequired
	}
	for _, t := range slices.Backward(turns[1:]) {
		if slices.ContainsFunc(rules.Grade(t.Delta), did) {
			return t.at
		}
	}
	if e.Verb == apidiff.TypeChanged && turns[0].New == nil {
		return turns[len(turns)-1].at
	}
	return turns[0].at
}

// spans adds a span for each series of a slot's turns that an upgrade can hold.
func (j *joiner) spans(spans []span, s slot) []span {
	turns := j.turns[s]
	for first := range turns {
		if len(turns) > maxJoined {
			at := turns[first].at
			spans = j.add(spans, s, span{Delta: join(turns[first : first+1]), Window: Window{Interval{0, at - 1}, Interval{at, j.last}}, turns: turns[first : first+1], stepwise: true, partial: true})
			continue
		}
		for last := first; last < len(turns); last++ {
			series := turns[first : last+1]
			if d := join(series); !d.OnlyDocs() {
				spans = j.add(spans, s, span{Delta: d, Window: Window{j.before(turns, first), j.after(turns, last)}, turns: series, partial: j.changesElsewhere(s)})
			}
		}
	}
	return spans
}

// changesElsewhere reports whether an output's type may also have changed outside its own slot: on
// another route, or unseen inside a parent whose type changed.
func (j *joiner) changesElsewhere(s slot) bool {
	others := j.retyped[s.ID]
	return slices.Contains(others, s) && slices.ContainsFunc(others, func(other slot) bool {
		return strings.HasPrefix(s.path, other.path+".") || other.route != s.route && api.Leaf(other.path) == api.Leaf(s.path)
	})
}

// join returns the delta from before the first turn to after the last.
func join(turns []turn) apidiff.Delta {
	d := *turns[len(turns)-1].Delta
	d.Old, d.Docs = turns[0].Old, nil
	if len(turns) == 1 {
		return d
	}
	if d.Old != nil {
		d.Predecessor = ""
	}
	if d.Old != nil && d.New == nil && d.Path == "" {
		d.Token = d.Old.Token
	}
	if d.Old != nil && d.New != nil && d.Path == "" {
		d.Old, d.New = new(*d.Old), new(*d.New)
		d.Old.Aliases, d.New.Aliases = netAliases(turns)
	}
	// Objects were not compared across a removal or a change of type. Only their digests can tell
	// that what came back is what went.
	var held uint64 // of objects that went and have not come back
	for _, t := range turns {
		arrives := t.New != nil && t.New.Digest != 0
		leaves := t.Old != nil && t.Old.Digest != 0
		if held == 0 && leaves && (!arrives || t.Reshaped) {
			held = t.Old.Digest
		} else if arrives && held == t.New.Digest {
			held = 0
		}
	}
	d.Reshaped = held != 0 && hasObjects(d.Old) && hasObjects(d.New)
	return d
}

// netAliases adds up what each turn lost and gained.
func netAliases(turns []turn) (lost, gained []string) {
	for _, t := range turns {
		if t.Old == nil || t.New == nil {
			lost, gained = nil, nil // nothing is known across a removal
			continue
		}
		lost, gained = slices.Concat(apidiff.Without(lost, t.New.Aliases), apidiff.Without(t.Old.Aliases, gained)),
			slices.Concat(apidiff.Without(gained, t.Old.Aliases), apidiff.Without(t.New.Aliases, lost))
		slices.Sort(lost)
		slices.Sort(gained)
	}
	return lost, gained
}

// hasObjects counts a subject as one.
func hasObjects(s *apidiff.State) bool {
	return s != nil && (s.Type == nil || hasForm(s, api.ObjectOf))
}

func hasForm(s *apidiff.State, form api.Form) (found bool) {
	s.Type.Walk(func(t *api.Type) { found = found || t.Form == form })
	return found
}
