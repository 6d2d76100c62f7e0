package changelog

import (
	"slices"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
)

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

// add adds a span for the upgrades at both ends of which its parents exist, under any name. For the
// others, the coming or going of the parent is the change.
func (j *joiner) add(spans []span, s slot, net span) []span {
	from, to := []Interval{net.From}, []Interval{net.To}
	for _, parent := range parents(s) {
		turns := j.comingsAndGoings(parent)
		for i, t := range turns {
			if t.Old == nil && t.at <= net.turns[0].at {
				from = subtract(from, Interval{j.before(turns, i).First, j.birth(parent, t) - 1})
			} else if t.New == nil && t.at >= net.turns[len(net.turns)-1].at {
				to = subtract(to, Interval{j.death(parent, t), j.after(turns, i).Last})
			}
		}
	}
	rename := j.renameWindow(s, &net)
	net.Predecessor = ""
	for _, f := range from {
		for _, t := range to {
			for _, net.Window = range (Window{f, t}).without(rename) {
				spans = j.addWithHeirs(spans, s, net)
			}
		}
	}
	return spans
}

// addWithHeirs adds a span. A rename's is cut wherever its successor goes in turn, so that it names
// only what exists at the end of the upgrade.
func (j *joiner) addWithHeirs(spans []span, s slot, net span) []span {
	for at := net.turns[len(net.turns)-1].at; net.Successor != ""; {
		turns := j.comingsAndGoings(s.renamed(net.Successor))
		i := slices.IndexFunc(turns, func(t turn) bool { return t.New == nil && t.at > at })
		if i < 0 || turns[i].at > net.To.Last {
			break
		}
		next := turns[i]
		if next.at > net.To.First {
			until := net
			until.To.Last, net.To.First = next.at-1, next.at
			spans = append(spans, until)
		}
		if net.Evidence == apidiff.ByAlias {
			net.Evidence = next.Evidence
		}
		at, net.Successor, net.Became, net.Inside = next.at, next.Successor, next.Became, nil
	}
	return append(spans, net)
}

// renamed returns the slot of another name or path.
func (s slot) renamed(name string) slot {
	if s.path == "" {
		s.Name = name
	} else {
		s.path = name
	}
	return s
}

func (j *joiner) comingsAndGoings(s slot) []turn {
	return slices.DeleteFunc(slices.Clone(j.turns[s]), func(t turn) bool { return t.Old != nil && t.New != nil })
}

// partner finds the other half of a rename: its slot, that slot's comings and goings, and the
// index among them, which is negative if t is no rename.
func (j *joiner) partner(s slot, t turn) (slot, []turn, int) {
	name := t.Predecessor + t.Successor
	if name == "" {
		return s, nil, -1
	}
	s = s.renamed(name)
	turns := j.comingsAndGoings(s)
	return s, turns, slices.IndexFunc(turns, func(other turn) bool { return other.at == t.at && (other.Old == nil) != (t.Old == nil) })
}

// birth returns the position since which what t adds has existed, under its earlier names too.
func (j *joiner) birth(s slot, t turn) int {
	earlier, turns, i := j.partner(s, t)
	switch {
	case i < 0:
		return t.at
	case i == 0 || turns[i-1].at == t.at:
		return 0
	}
	return j.birth(earlier, turns[i-1])
}

// death returns the position from which what t removes is gone, under its later names too.
func (j *joiner) death(s slot, t turn) int {
	later, turns, i := j.partner(s, t)
	switch {
	case i < 0:
		return t.at
	case i == len(turns)-1 || turns[i+1].at == t.at:
		return j.last + 1
	}
	return j.death(later, turns[i+1])
}

// renameWindow returns the upgrades in which an addition is shown as the rename of something else.
// A property that changed again has more to say than the rename does.
func (j *joiner) renameWindow(s slot, net *span) Window {
	if net.Old == nil && (s.path == "" || len(net.turns) == 1) {
		if _, turns, i := j.partner(s, net.turns[0]); i >= 0 {
			return Window{j.before(turns, i), j.after(turns, i)}
		}
	}
	return Window{From: Interval{0, -1}}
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

// align cuts the spans of one path where an input's overlaps an output's, so that for any upgrade
// the two have the same window and can share a line.
func align(spans []span) (aligned []span) {
	for _, s := range spans {
		var shared []Window
		rest := []Window{s.Window}
		for i := range spans {
			other := &spans[i]
			both, overlap := s.intersect(other.Window)
			if !overlap || other.Side == s.Side || other.Route != s.Route || s.stepwise || other.stepwise {
				continue
			}
			var left []Window
			for _, w := range rest {
				left = append(left, w.without(both)...)
			}
			shared, rest = append(shared, both), left
		}
		for _, s.Window = range append(shared, rest...) {
			aligned = append(aligned, s)
		}
	}
	return aligned
}

func (w Window) intersect(other Window) (both Window, overlap bool) {
	both.From = Interval{max(w.From.First, other.From.First), min(w.From.Last, other.From.Last)}
	both.To = Interval{max(w.To.First, other.To.First), min(w.To.Last, other.To.Last)}
	return both, both.From.First <= both.From.Last && both.To.First <= both.To.Last
}

// without returns windows that hold, once each, the upgrades of w that cut does not hold.
func (w Window) without(cut Window) (rest []Window) {
	both, overlap := w.intersect(cut)
	if !overlap {
		return []Window{w}
	}
	for _, from := range subtract([]Interval{w.From}, both.From) {
		rest = append(rest, Window{from, w.To})
	}
	for _, to := range subtract([]Interval{w.To}, both.To) {
		rest = append(rest, Window{both.From, to})
	}
	return rest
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
