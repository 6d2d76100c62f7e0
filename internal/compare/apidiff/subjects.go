package apidiff

import (
	"slices"
	"strings"

	"sdklog/internal/api"
)

// kept compares a name that both versions have.
func (c *comparison) kept(old, now *api.Subject) []*Delta {
	if old.Same == "" && now.Same == "" {
		if old.Hidden && now.Hidden {
			return nil
		}
		return c.pair(old, now, now.ID)
	}
	if old.Same == now.Same && old.Kind == api.Class && now.Kind == api.Interface {
		return c.pair(old, now, now.ID) // this name may be the only one to have lost its value
	}
	if old.Same == now.Same {
		return nil
	}
	was, is := Resolve(c.old, old.Name), Resolve(c.now, now.Name)
	if was == nil || is == nil || was.Hidden && is.Hidden {
		return nil
	}
	if old.Same != "" && Resolve(c.now, old.Same) == is {
		return nil // it is compared under its old usual name
	}
	return c.pair(was, is, api.ID{Kind: is.Kind, Name: now.Name})
}

// pair compares two versions of a subject, and tells the result under id.
func (c *comparison) pair(old, now *api.Subject, id api.ID) (deltas []*Delta) {
	if old.Kind == api.Module && now.Kind == api.Module {
		return nil
	}
	if id.Kind == api.Module {
		id.Kind = old.Kind
	}
	fit := kindFit(old, now)
	if fit != Same || old.Notes != now.Notes || old.Token != now.Token || !slices.Equal(old.Aliases, now.Aliases) {
		d := &Delta{Place: Place{ID: id, Token: now.Token}, Old: subjectState(old), New: subjectState(now), Fit: fit}
		if stopsTakingValues(old, now) {
			d.New.Kind = nominalEnum
		}
		d.Docs = compareDocs(old.Notes, now.Notes)
		d.Old.Aliases = Without(old.Aliases, now.Aliases)
		d.New.Aliases = Without(now.Aliases, old.Aliases)
		d.Origins = &Origins{Home: now.File, Before: old.Origin, After: now.Origin}
		if c.keep(d) {
			deltas = append(deltas, d)
		}
	}
	return append(deltas, c.contents(old, now, id)...)
}

// noState is both states of a delta in which only the docs changed.
var noState = &State{}

// keep reports whether a delta holds any change, and notes the files of one that is more than docs.
func (c *comparison) keep(d *Delta) bool {
	switch {
	case !d.OnlyDocs():
		c.files.addOrigins(d.Origins)
	case d.Docs != nil:
		d.Old, d.New = noState, noState
	default:
		return false
	}
	return true
}

func subjectState(s *api.Subject) *State {
	kind := s.Kind
	if s.Unnamed {
		kind = api.Alias
	}
	return &State{
		Kind: kind, Same: s.Same, Token: s.Token, Abstract: s.Abstract,
		Deprecated: s.Deprecated, Deprecation: s.Deprecation, Experimental: s.Experimental, Internal: s.Internal,
	}
}

// contents compares the properties of two versions of a subject.
func (c *comparison) contents(old, now *api.Subject, id api.ID) (deltas []*Delta) {
	c.self = id.Name
	start := func(side api.Side) *walk {
		return &walk{comparison: c, id: id, from: old, to: now, side: side}
	}
	switch {
	case old.Kind == api.Enum && now.Kind == api.Enum:
		return start("").objects(withNamesOf(old, now), withNamesOf(now, old))
	case old.HasSides() && old.Kind == now.Kind && now.HasSides():
		deltas = start(api.Input).arguments()
		deltas = append(deltas, start(api.Output).results()...)
	case old.Type != nil && now.Type != nil:
		// Programs were written against the old version, so its flow is the one that counts.
		if old.Flow&api.Passed != 0 {
			w := start(api.Input)
			w.skipMethods = old.Flow == api.BothWays
			deltas = w.types(old.Type, now.Type)
		}
		if old.Flow != api.Passed {
			deltas = append(deltas, start(api.Output).types(old.Type, now.Type)...)
		}
	}
	switch {
	case old.Value != nil && now.Value != nil:
		deltas = append(deltas, start(api.Output).types(old.Value, now.Value)...)
	case holdsValues(old) && now.Kind == api.Module:
		deltas = start(api.Output).objects(old.Value.Object, &api.Object{})
	case old.Kind == api.Module && holdsValues(now):
		deltas = start(api.Output).objects(&api.Object{}, now.Value.Object)
	}
	if len(old.Generics)+len(now.Generics) > 0 && old.Type != nil && now.Type != nil {
		deltas = append(deltas, start(api.Input).typeParameters()...)
	}
	return deltas
}

// withNamesOf returns an enum's members. If it lists bare values, they take the other's names, so
// that a generator which starts to name them changes nothing.
func withNamesOf(enum, other *api.Subject) *api.Object {
	if !enum.Unnamed || other.Unnamed {
		return enum.Input
	}
	named := map[string][]api.Prop{}
	for _, p := range other.Input.Props {
		named[p.Type.Name] = append(named[p.Type.Name], p)
	}
	members := &api.Object{}
	for _, p := range enum.Input.Props {
		if named[p.Type.Name] == nil {
			named[p.Type.Name] = []api.Prop{p}
		}
		members.Props = append(members.Props, named[p.Type.Name]...)
	}
	slices.SortStableFunc(members.Props, func(a, b api.Prop) int { return strings.Compare(a.Name, b.Name) })
	return members
}
