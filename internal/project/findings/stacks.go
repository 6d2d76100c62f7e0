package findings

import (
	"maps"
	"slices"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/project/program"
	"sdklog/internal/project/stack"
	"sdklog/internal/project/uses"
	"sdklog/internal/rules"
)

// joinStacks joins the resources of the stacks. A stack shows which inputs are set. What else a program
// does is possible, unless the program itself could be read.
func (j *joiner) joinStacks(inPrograms bool) {
	unknown := map[string]bool{}
	for _, s := range j.Stacks {
		for _, resource := range s.Resources {
			if resource.Provider() != j.old.provider {
				continue
			}
			ids := j.old.matcher().ByType(resource.Type)
			for _, id := range ids {
				j.result.InStacks = true
				j.joinResource(resource, id.Name, inPrograms)
			}
			// A program may give its own components any type.
			if len(ids) == 0 && resource.Custom && !resource.IsProvider() && len(j.now.matcher().ByType(resource.Type)) == 0 {
				unknown[resource.Type] = true
			}
		}
	}
	j.result.UnknownTypes = slices.Sorted(maps.Keys(unknown))
}

func (j *joiner) joinResource(resource *stack.Resource, name string, inPrograms bool) {
	j.used[name] = true
	use := Use{Place: program.Place{File: resource.File, Line: resource.Line}, URN: resource.URN}
	for _, c := range j.changes.bySubject[name] {
		use.Certainty = resource.Touches(*c)
		switch {
		case stack.ConditionOf(*c).When == stack.Used || c.Verb == apidiff.TypeRenamed || c.Verb == apidiff.WrapperChanged:
			if inPrograms {
				continue
			}
			use.Certainty = min(use.Certainty, stack.Possible)
		case j.isOnlyTypeScripts(c):
			continue
		}
		j.note(c, use)
	}
	if inPrograms || resource.Default {
		return
	}
	use.Certainty = stack.Possible
	for _, c := range j.besides(name) {
		j.note(c, use)
	}
}

// isOnlyTypeScripts reports whether a change of type only takes away what no other language has, as
// `string | Bucket` to `string` does. A stack holds the string either way.
func (j *joiner) isOnlyTypeScripts(c *rules.Change) bool {
	if c.Verb != apidiff.TypeChanged || c.Old.Position != c.New.Position {
		return false
	}
	to := target{old: c.Old.Type, now: c.New.Type, language: program.YAML}
	return j.unknownFit(&uses.Value{}, to) == fits
}

// besides returns the changes to a resource's methods and to the enums that it takes.
func (j *joiner) besides(name string) []*rules.Change {
	var changes []*rules.Change
	for _, other := range slices.Sorted(maps.Keys(j.old.Outline.Reach(name))) {
		if j.old.Outline.Subject(other).Kind == api.Enum {
			changes = append(changes, j.changes.bySubject[other]...)
		}
	}
	return append(changes, j.changes.ofMethods[name]...)
}
