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

// hint offers the subjects of that name in other modules: "; there is s3.Bucket" for Bucket.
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
