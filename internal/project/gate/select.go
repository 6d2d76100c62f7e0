package gate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/api/match"
	"sdklog/internal/changelog"
	"sdklog/internal/project/stack"
)

// A Selection is the subjects that a reader uses.
type Selection struct {
	// Misses are sentences on what the reader named and neither version has.
	Misses []string

	outlines Outlines
	index    *match.Index
	kinds    map[string]api.Kind          // of what the reader named or a stack holds
	whole    map[string]bool              // the subjects of which every change counts
	deployed map[string][]*stack.Resource // those of which a change counts if it touches one of these
}

// NewSelection returns an empty selection of the subjects of two versions.
func NewSelection(outlines Outlines) *Selection {
	return &Selection{
		outlines: outlines,
		index:    outlines.index(),
		kinds:    map[string]api.Kind{},
		whole:    map[string]bool{},
		deployed: map[string][]*stack.Resource{},
	}
}

// AddNamed adds the subjects that a selector names, and all that they reach.
func (s *Selection) AddNamed(selector string) {
	ids := s.index.Select(selector)
	if len(ids) == 0 {
		s.Misses = append(s.Misses, fmt.Sprintf("--resource %s matches nothing in either version%s", quoteEmpty(selector), s.hint(selector)))
	}
	var names []string
	for _, id := range ids {
		s.whole[id.Name] = true
		names = append(names, id.Name)
	}
	for _, id := range ids {
		// getAmiOutput is no second function beside getAmi.
		if !s.whole[s.outlines.usualName(id.Name)] {
			s.kinds[id.Name] = id.Kind
		}
	}
	anyLink := func(api.Link) bool { return true }
	maps.Copy(s.whole, s.outlines.reach(names, anyLink))
}

func quoteEmpty(selector string) string {
	if strings.TrimSpace(selector) == "" {
		return `""`
	}
	return selector
}

// hint offers the subjects of that name in other modules.
func (s *Selection) hint(selector string) string {
	const offered = 3
	leaf := selector[strings.LastIndexAny(selector, ".:")+1:]
	var names []string
	for _, id := range slices.Concat(s.index.Select(leaf), s.index.Select("*."+leaf)) {
		names = append(names, id.Name)
	}
	if names == nil || strings.Contains(leaf, "*") {
		return ""
	}
	return "; there is " + changelog.Enumerate(slices.Compact(names), offered, strings.Clone)
}

// AddStack adds the package's resources in a stack, which is called label in messages.
func (s *Selection) AddStack(label string, st *stack.Stack) {
	providers := map[string]bool{}
	for _, subject := range s.outlines.subjects() {
		if subject.Kind == api.Resource {
			providers[stack.ProviderOf(subject.Token)] = true
		}
	}
	found := false
	var held []string
	unknown := map[string]bool{}
	for _, r := range st.Resources {
		ids := s.index.ByType(r.Type)
		// A program may give its own components any type.
		if len(ids) == 0 && r.Custom && !r.IsProvider() && providers[r.Provider()] {
			unknown[r.Type] = true
		}
		for _, id := range ids {
			found = true
			s.kinds[id.Name] = id.Kind
			s.deployed[id.Name] = append(s.deployed[id.Name], r)
			// No program holds a default provider, so none names its types.
			if !r.Default {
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

func (s *Selection) has(name string) bool { return s.whole[name] || s.deployed[name] != nil }

// Concerning returns the problems that may hide a change to the selection. Those are all but the
// ones in a file that declares only other resources, classes and functions.
func (s *Selection) Concerning(problems []api.Problem) []api.Problem {
	var selected []*api.Subject
	ofOthers := map[string]bool{}
	for _, subject := range s.outlines.subjects() {
		if s.has(subject.Name) {
			selected = append(selected, subject)
		} else if subject.Kind == api.Resource || subject.Kind == api.Class || subject.Kind == api.Function {
			ofOthers[subject.File] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(problems), func(p api.Problem) bool {
		hides := func(subject *api.Subject) bool { return p.File == subject.File || p.MayHide(subject) }
		return ofOthers[p.File] && !slices.ContainsFunc(selected, hides)
	})
}
