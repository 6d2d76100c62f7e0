package apidiff

import (
	"cmp"
	"slices"
	"strings"

	"sdklog/internal/api"
)

// blank returns a delta that says only where it is. Either property may be nil.
func (w *walk) blank(path string, side api.Side, old, now *api.Prop) *Delta {
	d := w.spareDeltas.new(Delta{Place: Place{ID: w.id, Token: w.to.Token, Side: side, Path: path}})
	d.Origins = &Origins{Home: w.to.File}
	if old != nil {
		d.Origins.Before = old.Origin
	}
	if now != nil {
		d.Origins.After = now.Origin
	}
	return d
}

// aspect starts a delta about one aspect of a property, which leaves its other changes to another.
func (w *walk) aspect(aspect Aspect, at edge, old, now *api.Prop) *Delta {
	d := w.blank(at.path(), at.from.side, old, now)
	d.Origins.Parent = at.from.via
	d.Aspect = aspect
	d.Old = w.spareStates.new(State{Type: api.Unread, Experimental: w.from.Experimental || old.Experimental})
	d.New = w.spareStates.new(State{Type: api.Unread})
	return d
}

// delta describes two versions of a property, either of which may be nil.
func (w *walk) delta(at edge, old, now *api.Prop) *Delta {
	d := w.deltaAt(at.path(), at.from.side, old, now)
	d.Origins.Parent = at.from.via
	return d
}

func (w *walk) deltaAt(path string, side api.Side, old, now *api.Prop) *Delta {
	d := w.blank(path, side, old, now)
	if old != nil {
		d.Old = w.spareStates.new(PropState(w.from, side, path, old))
	}
	if now != nil {
		d.New = w.spareStates.new(PropState(w.to, side, path, now))
	}
	if old != nil && now != nil && w.from.Kind == api.Interface {
		d.Old.Abstract = now.Abstract // programs always had to implement it
	}
	switch {
	case old == nil:
		d.New.Summary = Summary(now.Description)
		w.files.addType(now.Type)
	case now == nil:
		w.files.addType(old.Type)
	case old.Notes != now.Notes:
		// A shared type's docs are met again in every subject that uses it.
		d.Docs = remember(&w.docs, [2]*api.Prop{old, now}, func([2]*api.Prop) *DocChange { return compareDocs(old.Notes, now.Notes) })
	}
	return d
}

// PropState describes a property at a path of a subject.
func PropState(s *api.Subject, side api.Side, path string, p *api.Prop) State {
	state := State{
		Type: p.Type.Detached(), Position: p.Position, Wrappers: p.Wrappers, Optional: p.Optional,
		Secret: p.Secret, Static: p.Static, Abstract: p.Abstract, Readonly: p.Readonly, Documented: p.Documented,
		Deprecated: p.Deprecated, Deprecation: p.Deprecation,
		Experimental: s.Experimental || p.Experimental, Internal: s.Internal || p.Internal,
	}
	if side != api.Input {
		return state
	}
	state.Optional = p.Optional && !p.Explicit || p.Name == api.AnyKey
	state.Value = p.Default
	state.StatedDefault = p.StatedDefault
	if _, listed := slices.BinarySearch(s.Replaces, path); listed {
		state.Replaces = api.FromSDK
	} else if p.SaysReplaces && s.Kind == api.Resource {
		state.Replaces = api.FromDocs
	}
	return state
}

// compareReplaces covers replaceOnChanges. It belongs to a path rather than to a type, so it can
// change where the walk saw nothing, or did not go.
func (w *walk) compareReplaces() {
	if slices.Equal(w.from.Replaces, w.to.Replaces) {
		return
	}
	reported := map[string]bool{}
	for _, d := range w.deltas {
		reported[d.Path] = reported[d.Path] || d.Aspect == ""
	}
	merge(w.from.Replaces, w.to.Replaces, func(a, b *string) int { return strings.Compare(*a, *b) }, func(a, b *string) {
		path := *cmp.Or(a, b)
		if a != nil && b != nil || reported[path] {
			return
		}
		old, now := find(w.from.Input, path), find(w.to.Input, path)
		if old == nil || now == nil {
			return
		}
		d := w.deltaAt(path, api.Input, old, now)
		was := *d.New // all else about the property is reported at its shortest path
		was.Replaces = d.Old.Replaces
		was.Documented = d.Old.Documented
		d.Old = &was
		d.Docs = nil
		w.add(nil, d)
	})
}

// find returns the property at a path, or nil.
func find(root *api.Object, path string) (found *api.Prop) {
	objects := []*api.Object{root}
	for _, name := range api.Segments(path) {
		var next []*api.Object
		seen := map[*api.Object]bool{nil: true}
		found = nil
		for _, o := range objects {
			p := o.Prop(name)
			if p == nil {
				continue
			}
			found = cmp.Or(found, p)
			p.Type.Walk(func(t *api.Type) {
				if !seen[t.Object] {
					seen[t.Object] = true
					next = append(next, t.Object)
				}
			})
		}
		objects = next
	}
	return found
}

// forgetValues keeps only the name of an enum that is a property's type. A thousand constants may each
// have the type of an enum with a thousand values.
func forgetValues(s *State) {
	if s != nil && s.Type != nil && s.Type.Form == api.Choice {
		s.Type = &api.Type{Form: api.Choice, Name: s.Type.Name, Unnamed: s.Type.Unnamed}
	}
}
