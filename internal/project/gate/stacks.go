package gate

import (
	"maps"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/project/stack"
)

// AddStack adds the package's resources in a stack, which is called label in messages.
func (s *Selection) AddStack(label string, st *stack.Stack) {
	providers := map[string]bool{}
	for _, subject := range s.outlines.subjects() {
		if subject.Kind == api.Resource {
			providers[stack.ProviderOf(subject.Token)] = true
		}
	}
	found := false
	var held []string // the resources that a program holds, and whose types it may name
	unknown := map[string]bool{}
	for _, r := range st.Resources {
		ids := s.index.ByType(r.Type)
		if len(ids) == 0 && r.MustBeDeclared() && providers[r.Provider()] {
			unknown[r.Type] = true
		}
		for _, id := range ids {
			found = true
			s.kinds[id.Name] = id.Kind
			s.deployed[id.Name] = append(s.deployed[id.Name], r)
			if !r.Default { // the engine makes a default provider
				held = append(held, id.Name)
			}
		}
	}
	s.addReachedBy(held)

	const listed = 5
	switch {
	case len(st.Resources) == 0:
		s.Misses = append(s.Misses, label+" has no resource of this package: the stack is empty")
	case len(unknown) > 0:
		types := changelog.Enumerate(slices.Sorted(maps.Keys(unknown)), listed, strings.Clone)
		s.Misses = append(s.Misses, label+" has resources that neither version knows: "+types)
	case !found && len(st.Providers()) > 0:
		s.Misses = append(s.Misses, label+" has no resource of this package, only of "+changelog.Enumerate(st.Providers(), listed, strings.Clone))
	case !found:
		s.Misses = append(s.Misses, label+" has no resource of this package")
	}
}

// addReachedBy adds the enums, types and base classes of deployed resources. A stack does not show
// which parts of those a program uses. An enum beside string, as in `Size | string`, is left out:
// whatever the stack holds there stays valid.
func (s *Selection) addReachedBy(resources []string) {
	limits := func(link api.Link) bool { return !link.Suggested }
	for name := range s.outlines.reach(resources, limits) {
		if s.deployed[name] == nil {
			s.whole[name] = true
		}
	}
}
