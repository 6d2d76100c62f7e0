package apidiff

import (
	"slices"
	"strings"

	"sdklog/internal/api"
)

// Resolve returns the subject that a name stands for, under its usual name, or nil. The name may
// be another for the subject, or for a module on the way to it.
func Resolve(v interface{ Subject(string) *api.Subject }, name string) *api.Subject {
	if s := v.Subject(name); s != nil && s.Same != "" {
		return v.Subject(s.Same)
	} else if s != nil {
		return s
	}
	parent := api.Parent(name)
	if parent == "" {
		return nil
	}
	module := Resolve(v, parent)
	if module == nil || module.Name == parent {
		return nil
	}
	s := v.Subject(api.Join(module.Name, api.Leaf(name)))
	if s != nil && s.Same != "" {
		return v.Subject(s.Same)
	}
	return s
}

// kept compares a name that both versions have.
func (c *comparison) kept(old, now *api.Subject) []Delta {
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
func (c *comparison) pair(old, now *api.Subject, id api.ID) (deltas []Delta) {
	if old.Kind == api.Module && now.Kind == api.Module {
		return nil
	}
	if id.Kind == api.Module {
		id.Kind = old.Kind
	}
	fit := kindFit(old, now)
	if fit != Same || old.Notes != now.Notes || old.Token != now.Token || !slices.Equal(old.Aliases, now.Aliases) {
		d := Delta{Place: Place{ID: id, Token: now.Token}, Old: subjectState(old), New: subjectState(now), Fit: fit}
		if stopsTakingValues(old, now) {
			d.New.Kind = nominalEnum
		}
		d.Docs = compareDocs(old.Notes, now.Notes)
		d.Old.Aliases = Without(old.Aliases, now.Aliases)
		d.New.Aliases = Without(now.Aliases, old.Aliases)
		d.Origins = &Origins{Home: now.File, Before: old.Origin, After: now.Origin}
		if c.keep(&d) {
			deltas = append(deltas, d)
		}
	}
	return append(deltas, c.contents(old, now, id)...)
}

// keep reports whether a delta holds any change, and notes the files of one that is more than docs.
func (c *comparison) keep(d *Delta) bool {
	if d.OnlyDocs() {
		d.Old, d.New = &State{}, &State{}
		return d.Docs != nil
	}
	c.files.addOrigins(d.Origins)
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

// valueSort says what a name is in an expression. It is empty for a mere type.
func valueSort(s *api.Subject) string {
	switch {
	case s.Value != nil:
		return "value"
	case s.Kind == api.Interface || s.Kind == api.Alias || s.Unnamed:
		return ""
	}
	return string(s.Kind)
}

// kindFit says whether a name can still be used in the ways that it could.
func kindFit(old, now *api.Subject) Fit {
	was, is := valueSort(old), valueSort(now)
	switch {
	case old.Type != nil && now.Type == nil, was != "" && is == "", now.Abstract && !old.Abstract, stopsTakingValues(old, now):
		return Misfits
	case isClass(old) && isOnlyCalled(now), isOnlyCalled(old) && isClass(now):
		return Misfits
	case holdsValues(old) && now.Kind == api.Module: // they are compared one by one
	case was != "" && was != is && old.Kind != api.Module:
		return Unsure
	}
	return Same
}

// isOnlyCalled is true of a function that cannot stand after new.
func isOnlyCalled(s *api.Subject) bool {
	constructs := func(call *api.Signature) bool { return call.Constructs }
	return s.Value != nil && s.Value.Form == api.Func && !slices.ContainsFunc(s.Value.Signatures, constructs)
}

// nominalEnum is how an enum that takes no bare values is told from one that does.
const nominalEnum api.Kind = "TypeScript enum"

func stopsTakingValues(old, now *api.Subject) bool {
	return old.Kind == api.Enum && !isNominal(old) && isNominal(now)
}

// contents compares the properties of two versions of a subject.
func (c *comparison) contents(old, now *api.Subject, id api.ID) (deltas []Delta) {
	c.self = id.Name
	start := func(side api.Side) *walk {
		return &walk{comparison: c, id: id, from: old, to: now, side: side}
	}
	switch {
	case old.Kind == api.Enum && now.Kind == api.Enum:
		return start("").objects(withNamesOf(old, now), withNamesOf(now, old))
	case old.HasSides() && old.Kind == now.Kind && now.HasSides():
		deltas = start(api.Input).arguments()
		deltas = append(deltas, start(api.Output).objects(old.Output, now.Output)...)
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

// isNews reports whether it is worth telling that the other version lacks a subject.
func isNews(s *api.Subject, other Version) bool {
	switch {
	case s.Hidden, other.MayHide(s), Resolve(other, s.Name) != nil:
		return false
	case s.Kind == api.Method:
		return other.Subject(s.Owner().Name) != nil
	case s.Same != "" && strings.HasPrefix(api.Leaf(s.Name), api.Leaf(s.Same)):
		// A second export of it, or a twin such as getWidgetOutput, comes and goes with the original.
		return Resolve(other, s.Same) != nil
	}
	return true
}

// manyAliases is how many an heir has when it gathers the dated versions of an API. How it differs
// from each of them would be most of a changelog, and is left to a comparison of the two.
const manyAliases = 8

// gone tells of a name that only the old version has.
func (c *comparison) gone(s *api.Subject) []Delta {
	if moved := Resolve(c.now, s.Name); moved != nil && s.Same == "" && !s.Hidden {
		return c.pair(s, moved, s.ID)
	}
	if !isNews(s, c.now) {
		return nil
	}
	d := c.whole(s)
	d.Old, d.Origins.Before = subjectState(s), s.Origin
	if member := asMember(s, c.now); member != nil {
		return c.contents(s, member, s.ID)
	}
	if isPlainMethod(s, c.now) {
		d.New, d.Fit = &State{Kind: plainMethod, Deprecated: s.Deprecated}, Unsure
		return []Delta{d}
	}
	if others := api.Join(s.Module(), api.AllOthers); s.Name != others && c.now.Subject(others) != nil {
		d.Fit = Unsure
	}
	heir, evidence := c.successor(s)
	if heir != nil {
		d.Successor, d.Evidence = heir.Name, evidence
		if c.isNew(heir.Name) {
			d.Became = &State{Kind: heir.Kind, Token: heir.Token}
		}
		if s.Same == "" && len(heir.Aliases) <= manyAliases {
			d.Inside = ofSuccessor(c.contents(s, heir, heir.ID))
		}
	}
	return []Delta{d}
}

// come tells of a name that only the new version has.
func (c *comparison) come(s *api.Subject) []Delta {
	if !isNews(s, c.old) {
		return nil
	}
	d := c.whole(s)
	d.New, d.Origins.After = subjectState(s), s.Origin
	if member := asMember(s, c.old); member != nil {
		return c.contents(member, s, s.ID)
	}
	if isPlainMethod(s, c.old) {
		d.Old, d.Fit = &State{Kind: plainMethod, Deprecated: s.Deprecated}, Unsure
		return []Delta{d}
	}
	d.New.Summary = Summary(s.Description)
	d.Predecessor = c.predecessor(s)
	return []Delta{d}
}

// whole starts the delta of a subject that comes or goes.
func (c *comparison) whole(s *api.Subject) Delta {
	c.files.addOrigins(&Origins{Before: s.Origin})
	c.files.addObject(s.Input)
	c.files.addObject(s.Output)
	return Delta{Place: Place{ID: s.ID, Token: s.Token}, Proof: Proof{Origins: &Origins{Home: s.File}}}
}

// ofSuccessor puts in order the deltas that show how a successor differs. Its docs, and the names of
// its nested types, are new anyway.
func ofSuccessor(deltas []Delta) []Delta {
	deltas = slices.DeleteFunc(deltas, func(d Delta) bool { return d.OnlyDocs() || d.Aspect == TypeName })
	for i := range deltas {
		deltas[i].Docs = nil
	}
	return sortedByPath(deltas)
}
