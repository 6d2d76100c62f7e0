package apidiff

import (
	"slices"
	"strings"

	"sdklog/internal/api"
)

// isNews reports whether it is worth telling that the other version lacks a subject.
func isNews(s Outline, other Version) bool {
	switch {
	case s.Hidden, mayHide(other, s), Resolve(other, s.Name) != nil:
		return false
	case s.Kind == api.Method:
		return other.Outline(s.Owner().Name).Exists()
	case s.Same != "" && strings.HasPrefix(api.Leaf(s.Name), api.Leaf(s.Same)):
		// A second export of a subject, or a twin such as getWidgetOutput, comes and goes with the original.
		// The outline is asked for first, as Resolve would have the whole subject decoded.
		return other.Outline(s.Same).Exists() || Resolve(other, s.Same) != nil
	}
	return true
}

// gone tells of a name that only the old version has.
func (c *comparison) gone(s *api.Subject) []*Delta {
	if moved := Resolve(c.now, s.Name); moved != nil && s.Same == "" && !s.Hidden {
		return c.pair(s, moved, s.ID)
	}
	if !isNews(OutlineOf(s), c.now) {
		return nil
	}
	d := c.whole(s)
	d.Old = subjectState(s)
	d.Origins.Before = s.Origin
	if member := asMember(s, c.now); member != nil {
		return c.contents(s, member, s.ID)
	}
	if isPlainMethod(s, c.now) {
		d.New = &State{Kind: plainMethod, Deprecated: s.Deprecated}
		d.Fit = Unsure
		return []*Delta{d}
	}
	if others := api.Join(s.Module(), api.AllOthers); s.Name != others && !c.isGone(others) {
		d.Fit = Unsure // it may now come from another package
	}
	d.Rename = c.rename(s)
	return []*Delta{d}
}

// rename says what takes the place of a removed subject, if anything does.
func (c *comparison) rename(s *api.Subject) Rename {
	successor, evidence := c.successor(OutlineOf(s))
	if !successor.Exists() {
		return Rename{}
	}
	r := Rename{Successor: successor.Name, Evidence: evidence}
	if c.isNew(successor.Name) {
		r.Became = &State{Kind: successor.Kind, Token: successor.Token}
	}
	// One resource may succeed every dated version of an API. Listing how it differs from each would
	// be most of a changelog.
	if s.Same == "" && !successor.GathersVersions {
		c.inSuccessor = true
		r.Inside = ofSuccessor(c.contents(s, c.now.Subject(successor.Name), successor.ID))
	}
	return r
}

// come tells of a name that only the new version has.
func (c *comparison) come(s *api.Subject) []*Delta {
	if !isNews(OutlineOf(s), c.old) {
		return nil
	}
	d := c.whole(s)
	d.New = subjectState(s)
	d.Origins.After = s.Origin
	if member := asMember(s, c.old); member != nil {
		return c.contents(member, s, s.ID)
	}
	if isPlainMethod(s, c.old) {
		d.Old = &State{Kind: plainMethod, Deprecated: s.Deprecated}
		d.Fit = Unsure
		return []*Delta{d}
	}
	d.New.Summary = Summary(s.Description)
	d.Predecessor = c.predecessor(s)
	return []*Delta{d}
}

// whole starts the delta of a subject that comes or goes.
func (c *comparison) whole(s *api.Subject) *Delta {
	c.files.addOrigins(&Origins{Before: s.Origin})
	c.files.addObject(s.Input)
	c.files.addObject(s.Output)
	return &Delta{Place: Place{ID: s.ID, Token: s.Token}, Proof: Proof{Origins: &Origins{Home: s.File}}}
}

// ofSuccessor puts in order the deltas that show how a successor differs. Its docs, and the names of
// its nested types, are new anyway.
func ofSuccessor(deltas []*Delta) []Delta {
	deltas = slices.DeleteFunc(deltas, func(d *Delta) bool { return d.OnlyDocs() || d.Aspect == TypeName })
	for _, d := range deltas {
		d.Docs = nil
	}
	return values(sortedByPath(deltas))
}
