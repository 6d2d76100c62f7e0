package typescript

import (
	"slices"
	"strings"

	"sdklog/internal/api"
)

// A finishKey is all that a finished subject is made from. Versions share the subjects with equal keys.
type finishKey struct {
	converted  *api.Subject // for another name, that of its symbol
	name, same string
	foreign    string
	flow       api.Flow
	hidden     bool
	typeOnly   bool
}

// finish makes the subjects, now that it is known how each is used.
func (r *Reading) finish(drafts []draft, previous *Reading) {
	u := findUsage(drafts)
	converted := make(map[string]*api.Subject, len(drafts))
	for _, d := range drafts {
		if d.subject != nil {
			converted[d.subject.Name] = d.subject
		}
	}
	r.finished = make(map[finishKey]*api.Subject, len(drafts))
	r.Subjects = make([]*api.Subject, 0, len(drafts))
	for _, d := range drafts {
		key := finishKeyOf(d, u, converted)
		s := previous.finished[key]
		if s == nil {
			s = key.subject()
		}
		r.finished[key] = s
		r.Subjects = append(r.Subjects, s)
	}
	slices.SortStableFunc(r.Subjects, func(a, b *api.Subject) int { return strings.Compare(a.Name, b.Name) })
	r.Subjects = slices.CompactFunc(r.Subjects, func(a, b *api.Subject) bool { return a.Name == b.Name })
}

func finishKeyOf(d draft, u usage, converted map[string]*api.Subject) finishKey {
	key := finishKey{name: d.name.Name, hidden: d.name.role == Hidden, typeOnly: d.name.Symbol.TypeOnly}
	switch symbol := d.name.Symbol; {
	case d.subject != nil:
		key.converted = d.subject
		key.name = d.subject.Name
		key.flow = u.flows[key.name]
		if d.name.Outside && key.flow == api.BothWays {
			key.flow = api.Returned // it adds to an object that others make
		}
		key.hidden = key.hidden || u.hidden[key.name]
	case d.usual != "":
		key.converted = converted[d.usual]
		key.same = d.usual
		key.hidden = d.name.role >= Secondary || u.hidden[d.usual]
	case symbol.Package != "":
		key.foreign = symbol.ForeignName()
	case symbol.Member != "":
		key.foreign = symbol.Key().Name + "." + symbol.Member
	default: // a module. If a subpath that repeats one goes, package.json tells it.
		key.same = d.name.Same
		key.hidden = key.same == "" || d.name.Subpath || d.name.role >= Secondary
	}
	return key
}

func (k finishKey) subject() *api.Subject {
	s := &api.Subject{ID: api.ID{Kind: api.Constant, Name: k.name}, Same: k.same, Hidden: k.hidden}
	if k.same != "" {
		s.Links = []api.Link{{Name: k.same, Base: true}}
	}
	switch {
	case k.converted != nil && k.same == "":
		*s = *k.converted
		s.Hidden = k.hidden
		s.Flow |= k.flow
	case k.converted != nil:
		s.Kind = k.converted.Kind
		s.File = k.converted.File
		s.Origin = k.converted.Origin
	case k.foreign != "":
		s.Type = &api.Type{Form: api.Foreign, Name: k.foreign}
		s.Value = s.Type
		s.Description = api.Doc("Re-exported from `" + k.foreign + "`.")
	case k.hidden:
		s.Kind = api.Module
	}
	if k.typeOnly && k.converted != nil {
		dropValue(s)
	}
	return s
}

// dropValue leaves of a subject what `export type` gives.
func dropValue(s *api.Subject) {
	switch s.Kind {
	case api.Class:
		s.Kind = api.Interface
		s.Flow = api.Returned
	case api.Enum:
		s.Unnamed = true
	case api.Constant, api.Function:
		s.Kind = api.Alias
		s.Value = nil
	}
}
