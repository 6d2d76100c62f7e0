package gate

import (
	"slices"

	"sdklog/internal/api"
	"sdklog/internal/api/match"
)

// Outlines are the subjects of the old and the new version, with their links but with no properties or docs.
// They are all that a selection needs, and can be cached.
type Outlines [2]*api.Package

// OutlinesOf returns the outlines of two versions.
func OutlinesOf(old, now *api.Package) Outlines { return Outlines{OutlineOf(old), OutlineOf(now)} }

// OutlineOf returns the outline of one version.
func OutlineOf(p *api.Package) *api.Package {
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

// usualName returns what a second name stands for in the old version, such as getAmi for getAmiOutput, or else "".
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

// reach returns the named subjects and all that their users depend on in the old version: base types,
// and the enums, interfaces and aliases that they mention. A class that is only mentioned is left out,
// since in a large library each class leads to every other. It takes only the links that follows allows.
func (o Outlines) reach(names []string, follows func(api.Link) bool) map[string]bool {
	old := o[0]
	reached := map[string]bool{}
	for queue := slices.Clone(names); len(queue) > 0; queue = queue[1:] {
		s := old.Subject(queue[0])
		if s == nil || reached[s.Name] {
			continue
		}
		reached[s.Name] = true
		for _, link := range s.Links {
			if follows(link) && link.Leads(old.Subject(link.Name)) {
				queue = append(queue, link.Name)
			}
		}
	}
	return reached
}
