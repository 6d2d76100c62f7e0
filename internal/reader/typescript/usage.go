package typescript

import (
	"sdklog/internal/api"
)

// usage is how the subjects of one version use one another.
type usage struct {
	subjects map[string]*api.Subject
	flows    map[string]api.Flow
	hidden   map[string]bool
}

// isDataType reports whether a subject's flow depends on who uses it.
func isDataType(s *api.Subject) bool {
	return s != nil && s.Type != nil && s.Flow == 0 && s.Kind != api.Class && s.Kind != api.Resource && s.Kind != api.Enum
}

func findUsage(drafts []draft) usage {
	u := usage{map[string]*api.Subject{}, map[string]api.Flow{}, map[string]bool{}}
	var users []draft
	var types []*api.Subject
	for _, d := range drafts {
		if isDataType(d.subject) {
			u.subjects[d.subject.Name] = d.subject
			types = append(types, d.subject)
		}
		if d.subject != nil && d.name.role != Hidden && (!isDataType(d.subject) || d.subject.Value != nil) {
			users = append(users, d)
		}
	}
	u.findHidden(users, types)
	u.findFlows(users, types)
	return u
}

// findHidden hides the types that resources write out, and that nothing else mentions.
func (u usage) findHidden(users []draft, types []*api.Subject) {
	var mark func(links []api.Link, hidden bool)
	mark = func(links []api.Link, hidden bool) {
		for _, link := range links {
			if s := u.subjects[link.Name]; s != nil && s.Value == nil && u.hidden[s.Name] != hidden {
				u.hidden[s.Name] = hidden
				mark(s.Links, hidden)
			}
		}
	}
	for _, d := range users {
		mark(d.inside, true)
	}
	for _, d := range users {
		mark(d.subject.Links, false)
	}
	for _, s := range types {
		if !u.hidden[s.Name] {
			mark(s.Links, false)
		}
	}
}

// findFlows follows values from what programs call to the types that carry them.
func (u usage) findFlows(users []draft, types []*api.Subject) {
	for _, d := range users {
		u.spread(d.inside, api.Returned)
		u.spread(d.subject.Links, api.Returned)
	}
	// What is only handed to a base in another package is most likely what that base returns,
	// or if it is a union, the list of all that it takes.
	for _, d := range users {
		for _, link := range d.subject.Links {
			switch s := u.subjects[link.Name]; {
			case s == nil || u.flows[link.Name] != 0:
			case s.Type.Form == api.Union:
				u.flows[link.Name] = api.Passed
			default:
				u.spread([]api.Link{{Name: link.Name, Flow: api.Returned}}, api.Returned)
			}
		}
	}
	// A type that nothing uses may be used in any way.
	for _, s := range types {
		if u.flows[s.Name] == 0 {
			u.flows[s.Name] = api.BothWays
		}
	}
}

// spread passes a subject's flow on to those that it links to.
func (u usage) spread(links []api.Link, own api.Flow) {
	for _, link := range links {
		s := u.subjects[link.Name]
		if s == nil {
			continue
		}
		var flow api.Flow
		if own&api.Returned != 0 {
			flow |= link.Flow
		}
		if own&api.Passed != 0 {
			flow |= link.Flow.Reversed()
		}
		if known := u.flows[s.Name]; known|flow != known {
			u.flows[s.Name] = known | flow
			u.spread(s.Links, known|flow)
		}
	}
}
