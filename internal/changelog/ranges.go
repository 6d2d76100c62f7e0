package changelog

import (
	"cmp"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/apidiff"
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
	turns map[slot][]turn
	last  int
}

// A span is the net delta of a series of turns.
type span struct {
	apidiff.Delta
	Window
	turns    []turn
	stepwise bool // one of a series too long to join
}

// NetEntries returns what is needed to show the net changes between any two releases of the
// timeline, by subject and path: those of an upgrade are the ones whose window holds it. Docs changes
// are left out. No break is hidden; where the releases' deltas cannot tell, a break is assumed.
func (p *Package) NetEntries() (entries []NetEntry) {
	j := joiner{turns: map[slot][]turn{}, last: len(p.Timeline) - 1}
	var slots []slot
	for at, r := range p.Timeline {
		for i := range r.Deltas {
			if d := &r.Deltas[i]; !d.OnlyDocs() {
				s := slot{d.ID, d.Side, d.Path, d.Route}
				if j.turns[s] == nil {
					slots = append(slots, s)
				}
				j.turns[s] = append(j.turns[s], turn{d, at})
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
		entries = appendEntries(entries, spans)
	}
	return entries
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
					if s.stepwise && e.Severity == apidiff.Warning && (e.Verb == apidiff.TypeChanged || e.Verb == apidiff.TokenChanged) {
						e.Severity = apidiff.Breaking
					}
					entries = append(entries, NetEntry{e, s.Window, madeIn(s.turns, e.Verb)})
				}
			}
		}
	}
	return entries
}

// madeIn returns the position of the last turn that did what the verb says.
func madeIn(turns []turn, verb apidiff.Verb) int {
	for _, t := range slices.Backward(turns[1:]) {
		if slices.ContainsFunc(t.Changes(), func(c apidiff.Change) bool { return c.Verb == verb }) {
			return t.at
		}
	}
	if verb == apidiff.TypeChanged && turns[0].New == nil {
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
			spans = j.add(spans, s, span{Delta: join(turns[first : first+1]), Window: Window{Interval{0, at - 1}, Interval{at, j.last}}, turns: turns[first : first+1], stepwise: true})
			continue
		}
		for last := first; last < len(turns); last++ {
			series := turns[first : last+1]
			if d := join(series); !d.OnlyDocs() {
				spans = j.add(spans, s, span{Delta: d, Window: Window{j.before(turns, first), j.after(turns, last)}, turns: series})
			}
		}
	}
	return spans
}

// before returns the positions from the previous turn up to turn i.
func (j *joiner) before(turns []turn, i int) Interval {
	if i == 0 {
		return Interval{0, turns[i].at - 1}
	}
	return Interval{turns[i-1].at, turns[i].at - 1}
}

// after returns the positions from turn i up to the next.
func (j *joiner) after(turns []turn, i int) Interval {
	if i == len(turns)-1 {
		return Interval{turns[i].at, j.last}
	}
	return Interval{turns[i].at, turns[i+1].at - 1}
}

// add adds a span for the upgrades at both ends of which its parents exist. For the others, the
// coming or going of the parent is the change.
func (j *joiner) add(spans []span, s slot, net span) []span {
	from, to := []Interval{net.From}, []Interval{net.To}
	for _, parent := range parents(s) {
		turns := slices.DeleteFunc(slices.Clone(j.turns[parent]), func(t turn) bool { return t.Old != nil && t.New != nil })
		for i, t := range turns {
			if t.Old == nil && t.at <= net.turns[0].at {
				from = subtract(from, j.before(turns, i))
			} else if t.New == nil && t.at >= net.turns[len(net.turns)-1].at {
				to = subtract(to, j.after(turns, i))
			}
		}
	}
	rename := j.renameWindow(s, &net)
	net.Predecessor = ""
	emit := func(from, to []Interval) {
		for _, f := range from {
			for _, t := range to {
				net.Window = Window{f, t}
				spans = append(spans, net)
			}
		}
	}
	emit(subtract(from, rename.From), to)
	emit(subtract(subtract(from, Interval{0, rename.From.First - 1}), Interval{rename.From.Last + 1, j.last}), subtract(to, rename.To))
	return spans
}

// renameWindow returns the upgrades in which an addition is shown as the rename of something else.
func (j *joiner) renameWindow(s slot, net *span) Window {
	none := Window{From: Interval{0, -1}}
	if net.Old != nil || net.turns[0].Predecessor == "" {
		return none
	}
	if s.path == "" {
		s.Name = net.turns[0].Predecessor
	} else {
		s.path = net.turns[0].Predecessor
	}
	turns := slices.DeleteFunc(slices.Clone(j.turns[s]), func(t turn) bool { return t.Old != nil && t.New != nil })
	for i, t := range turns {
		if t.at == net.turns[0].at && t.New == nil {
			return Window{j.before(turns, i), j.after(turns, i)}
		}
	}
	return none
}

// parents returns the slots whose absence would hide s. A property that several paths lead to may
// be reached without its parents, so only its subject counts.
func parents(s slot) (list []slot) {
	if s.Kind == api.Method {
		list = append(list, slot{ID: s.Owner()})
	}
	if s.path == "" || s.Kind == api.Manifest {
		return list
	}
	list = append(list, slot{ID: s.ID})
	for path := api.Parent(s.path); path != "" && s.route == 0 && s.side != ""; path = api.Parent(path) {
		list = append(list, slot{ID: s.ID, side: s.side, path: path})
	}
	return list
}

func subtract(set []Interval, cut Interval) (rest []Interval) {
	for _, in := range set {
		pieces := []Interval{in}
		if cut.First <= cut.Last {
			pieces = []Interval{{in.First, min(in.Last, cut.First-1)}, {max(in.First, cut.Last+1), in.Last}}
		}
		for _, piece := range pieces {
			if piece.First <= piece.Last {
				rest = append(rest, piece)
			}
		}
	}
	return rest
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

func hasObjects(s *apidiff.State) (found bool) {
	if s == nil || s.Type == nil {
		return s != nil
	}
	s.Type.Walk(func(t *api.Type) { found = found || t.Form == api.ObjectOf })
	return found
}
