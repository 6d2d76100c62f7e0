package gate

import (
	"slices"

	"sdklog/internal/api"
	"sdklog/internal/api/match"
)

// Outlines are the subjects of two versions with their links, but with no properties or docs. They are
// all that a selection needs, and can be cached.
type Outlines [2]*api.Package

// OutlinesOf returns the outlines of two versions.
func OutlinesOf(old, now *api.Package) Outlines { return Outlines{outline(old), outline(now)} }

func outline(p *api.Package) *api.Package {
	bare := &api.Package{Name: p.Name, Subjects: make([]*api.Subject, len(p.Subjects))}
	for i, s := range p.Subjects {
		bare.Subjects[i] = &api.Subject{ID: s.ID, Token: s.Token, Aliases: s.Aliases, Same: s.Same, Hidden: s.Hidden, Links: s.Links, File: s.File}
	}
	return bare
}

// subjects returns those of the old version, and then those of the new.
func (o Outlines) subjects() []*api.Subject {
	return slices.Concat(o[0].Subjects, o[1].Subjects)
}

// usualName returns the name that this one stands for in the old version, or "" if it stands for none.
func (o Outlines) usualName(name string) string {
	if s := o[0].Subject(name); s != nil {
		return s.Same
	}
	return ""
}

// index leaves out hidden subjects. No change is told at them, so selecting one would always pass.
func (o Outlines) index() *match.Index {
	listed := []match.Subject{{ID: api.ManifestID}}
	for _, s := range o.subjects() {
		if !s.Hidden {
			listed = append(listed, match.Subject{ID: s.ID, Token: s.Token, Aliases: s.Aliases})
		}
	}
	return match.NewIndex(o[1].Name, listed)
}
