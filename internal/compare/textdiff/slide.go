package textdiff

import "strings"

// maxSlide is how many lines an edit may move either way, which keeps repetitive text cheap.
const maxSlide = 100

// slide moves each edit that only adds or only removes lines to where it reads best, and joins
// edits that come to touch. An added property, for one, could start at any line that it shares with
// its neighbour; it should start at its own "/**". The result reuses edits.
func slide(before, after string, edits []Edit) []Edit {
	done := edits[:0]
	for i := 0; i < len(edits); i++ {
		e := edits[i]
		for e.Old.Count == 0 || e.New.Count == 0 {
			s := slider{text: after, added: true}
			if e.New.Count == 0 {
				s = slider{text: before}
			}
			if len(done) > 0 {
				s.previous = &done[len(done)-1]
			}
			if i+1 < len(edits) {
				s.next = &edits[i+1]
			}
			e = s.best(e)
			if !s.touchesPrevious(e) && !s.touchesNext(e) {
				break
			}
			if s.touchesPrevious(e) {
				e = join(*s.previous, e)
				done = done[:len(done)-1]
			} else {
				e = join(e, *s.next)
				i++
			}
		}
		if n := len(done) - 1; n >= 0 && linesBetween(done[n], e) == 0 {
			e = join(done[n], e)
			done = done[:n]
		}
		done = append(done, e)
	}
	return done
}

// A slider moves one edit between its neighbours, which may be nil.
type slider struct {
	text           string // the side that has the edit's lines
	added          bool
	previous, next *Edit
}

func (s *slider) lines(e Edit) Range {
	if s.added {
		return e.New
	}
	return e.Old
}

func (s *slider) touchesPrevious(e Edit) bool {
	return s.previous != nil && linesBetween(*s.previous, e) == 0
}

func (s *slider) touchesNext(e Edit) bool { return s.next != nil && linesBetween(e, *s.next) == 0 }

// best returns the cheapest place for e, and of equal ones the last.
func (s *slider) best(e Edit) Edit {
	for n := 0; n < maxSlide && !s.touchesPrevious(e); n++ {
		r := s.lines(e)
		line := lineBefore(s.text, r.Start)
		if line == "" || !strings.HasSuffix(r.of(s.text), line) || !startsLine(s.text, r.End-len(line)) {
			break
		}
		e = e.moved(-len(line), -1)
	}
	best := e
	lowest := s.cost(e)
	for n := 0; n < 2*maxSlide && !s.touchesNext(e); n++ {
		r := s.lines(e)
		line := lineAt(s.text, r.End)
		if !strings.HasSuffix(line, "\n") || !strings.HasPrefix(r.of(s.text), line) {
			break
		}
		e = e.moved(len(line), 1)
		if cost := s.cost(e); cost <= lowest {
			best = e
			lowest = cost
		}
	}
	return best
}

func (e Edit) moved(size, lines int) Edit {
	for _, r := range []*Range{&e.Old, &e.New} {
		r.Start += size
		r.End += size
		r.Line += lines
	}
	return e
}

// What a place costs, beside one for each blank of indentation at either end.
const (
	costAfterBlank = -4
	costTouching   = -12 // one edit reads better than two
	costAtCloser   = 4
	costInComment  = 10 // also between a comment and what it describes
	costRejoining  = -1000
)

func (s *slider) cost(e Edit) int {
	r := s.lines(e)
	cost := cutCost(s.text, r.Start) + cutCost(s.text, r.End)
	var neighbour *Edit
	switch {
	case s.touchesPrevious(e):
		neighbour = s.previous
	case s.touchesNext(e):
		neighbour = s.next
	default:
		return cost
	}
	// Two halves of one addition or removal: once they are joined, the whole is placed afresh.
	if s.lines(*neighbour).Count == neighbour.Old.Count+neighbour.New.Count {
		return cost + costRejoining
	}
	return cost + costTouching
}

// cutCost says how odd it looks for an edit to start or end at the offset.
func cutCost(text string, at int) int {
	cost, below := indentation(text[at:min(at+maxIndent+1, len(text))])
	switch {
	case below == "":
	case below[0] == '*':
		cost += costInComment
	case strings.IndexByte("}])\r\n", below[0]) >= 0:
		cost += costAtCloser
	}
	switch above := strings.TrimSuffix(strings.TrimSuffix(text[:at], "\n"), "\r"); {
	case startsLine(above, len(above)):
		cost += costAfterBlank
	case strings.HasSuffix(above, "*/"):
		cost += costInComment
	}
	return cost
}
