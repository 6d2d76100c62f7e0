package changelog

import (
	"cmp"
	"slices"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/compare/release"
)

// sides is a set of a property's sides.
type sides uint8

const (
	inputSide sides = 1 << iota
	outputSide
	bothSides = inputSide | outputSide
)

// A move is a property's coming or going.
type move struct {
	at    int // the position of its event
	sides sides
	came  bool
}

// moves are those of one subject's properties, oldest first.
type moves struct {
	own    map[string][]move // by path
	nested map[string][]move // by path, those that brought all below it; "" is the subject itself
}

// Since returns, by path, the release since which each current property of the subject or of its
// method id has existed, as an input or as an output. One that was in the baseline has none.
func (s *Subject) Since(id api.ID) map[string]*Release {
	now := s.Current
	if id.Kind == api.Method {
		now = s.Methods[slices.IndexFunc(s.Methods, func(m *release.Subject) bool { return m.ID == id })]
	}
	events := slices.Concat(s.Earlier, s.Events)
	m := moves{map[string][]move{}, map[string][]move{}}
	for at, event := range events {
		if event.firstDeclares() { // what it seems to add may be far older
			continue
		}
		name := event.Name
		if id.Kind == api.Method {
			name = api.Join(name, api.Leaf(id.Name))
		}
		for i := range event.Entries {
			m.addEntry(at, &event.Entries[i], event.Name, name)
		}
	}

	since := map[string]*Release{}
	if now == nil || len(m.nested) == 0 { // nothing ever came
		return since
	}
	for i := range now.Props {
		prop := &now.Props[i]
		if at, found := m.arrival(prop); found {
			since[prop.Path] = events[at].Release
		}
	}
	return since
}

// addEntry notes an entry if it concerns the properties of name, which is owner or one of its methods.
func (m moves) addEntry(at int, e *Entry, owner, name string) {
	switch {
	case e.Path == "" && e.Verb == apidiff.Added && (e.Name == name || e.Name == owner):
		m.nested[""] = append(m.nested[""], move{at, bothSides, true})
	case e.Path == "" && e.Successor == owner: // the properties carry over, but for those that differ
		for i := range e.Inside {
			inside := &e.Inside[i]
			if inside.Path != "" && (inside.Kind == api.Method) == (name != owner) {
				m.addProperty(at, inside)
			}
		}
	case e.Path != "" && e.Name == name:
		m.addProperty(at, e)
	}
}

func (m moves) addProperty(at int, e *Entry) {
	var affected sides
	switch {
	case e.Both || e.Side == "":
		affected = bothSides
	case e.Side == api.Input:
		affected = inputSide
	default:
		affected = outputSide
	}
	came := move{at, affected, true}
	add := func(path string) {
		m.own[path] = append(m.own[path], came)
		m.nested[path] = append(m.nested[path], came)
	}
	for _, path := range append([]string{e.Path}, e.AlsoAt...) {
		switch {
		case e.Verb == apidiff.Added:
			add(path)
		case e.Verb == apidiff.Removed:
			m.own[path] = append(m.own[path], move{at, affected, false})
			if e.Became != nil {
				add(api.Join(api.Parent(path), api.Leaf(e.Successor)))
			}
		case e.Verb == apidiff.TypeChanged && !holdsObject(e.Old):
			m.nested[path] = append(m.nested[path], came)
		}
	}
}

func holdsObject(s *apidiff.State) (found bool) {
	s.Type.Walk(func(t *api.Type) { found = found || t.Form == api.ObjectOf })
	return found
}

// arrival undoes a property's moves, newest first, and returns the event before which it had no side.
func (m moves) arrival(prop *release.Prop) (at int, found bool) {
	history := slices.Clone(m.own[prop.Path])
	for path := prop.Path; path != ""; {
		path = api.Parent(path)
		history = append(history, m.nested[path]...)
	}
	slices.SortStableFunc(history, func(a, b move) int { return cmp.Compare(b.at, a.at) })

	var present sides
	if prop.In != nil {
		present |= inputSide
	}
	if prop.Out != nil {
		present |= outputSide
	}
	for _, together := range runs(history, func(a, b *move) bool { return a.at == b.at }) {
		var came, went sides
		for _, move := range together {
			if move.came {
				came |= move.sides
			} else {
				went |= move.sides
			}
		}
		present = present&^came | went
		if present == 0 {
			return together[0].at, true
		}
	}
	return 0, false
}
