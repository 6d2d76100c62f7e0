package gate

import (
	"maps"
	"slices"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/compare/release"
	"sdklog/internal/project/stack"
	"sdklog/internal/rules"
)

// Narrow leaves the release with the entries and files that concern the selection, and counts the rest.
func (s *Selection) Narrow(r *changelog.Release) {
	all := r.Counts
	allFiles := len(r.Files)

	// The changes are judged before they are merged, since one may touch an output and not its input.
	modules := s.modules()
	changes := slices.DeleteFunc(rules.Changes(r.Deltas), func(c rules.Change) bool { return !s.concerns(c, modules) })
	r.SetEntries(changelog.Merge(changes))
	r.Files = s.filesOf(r.Files, changes)

	r.Scope = &changelog.Scope{
		Names:          slices.Sorted(maps.Keys(s.kinds)),
		Noun:           s.noun(),
		ByProperty:     len(s.deployed) > 0,
		FilesElsewhere: allFiles - len(r.Files),
	}
	for severity := range all {
		// An entry that has lost its input may now count under its output's milder severity.
		r.Scope.Elsewhere[severity] = max(all[severity]-r.Counts[severity], 0)
	}
}

// modules returns the names of the modules around the selected subjects.
func (s *Selection) modules() map[string]bool {
	modules := map[string]bool{}
	for _, name := range slices.AppendSeq(slices.Collect(maps.Keys(s.whole)), maps.Keys(s.deployed)) {
		for module := api.Parent(name); module != ""; module = api.Parent(module) {
			modules[module] = true
		}
	}
	return modules
}

// concerns reports whether a change belongs in the narrowed report.
func (s *Selection) concerns(c rules.Change, modules map[string]bool) bool {
	subjectGoes := c.Path == "" && c.Verb == apidiff.Removed
	switch {
	case c.Kind == api.Manifest && c.Severity == rules.Breaking: // for every user of the package
		return true
	case subjectGoes && modules[c.Name]: // one entry may stand for all that a module held
		return true
	case subjectGoes && c.Became != nil && s.whole[c.Successor]: // a rename is told under the old name
		return true
	case s.whole[c.Name] || s.whole[c.Owner().Name]:
		return true
	}
	condition := stack.ConditionOf(c)
	return slices.ContainsFunc(s.deployed[c.Owner().Name], func(r *stack.Resource) bool { return r.Meets(condition) != stack.No })
}

// filesOf returns the files of the selected subjects, and those that show one of the changes.
func (s *Selection) filesOf(files []release.File, changes []rules.Change) []release.File {
	proofs := map[string]bool{}
	renamed := map[string]bool{}
	for _, c := range changes {
		for _, shown := range append([]apidiff.Delta{*c.Delta}, c.Inside...) {
			proofs[shown.At.File] = true
			proofs[shown.InCode.File] = true
		}
		if c.Path == "" && c.Became != nil {
			renamed[c.Name] = true
			renamed[c.Successor] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(files), func(f release.File) bool {
		return !proofs[f.Path] && !s.has(f.Subject.Name) && !renamed[f.Subject.Name]
	})
}

// noun returns the word for what was selected.
func (s *Selection) noun() string {
	for _, kind := range s.kinds {
		if kind != api.Resource {
			return "name"
		}
	}
	return "resource"
}
