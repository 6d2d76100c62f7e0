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
			if len(ids) == 0 && resource.MustBeDeclared() && len(j.now.matcher().ByType(resource.Type)) == 0 {
				unknown[resource.Type] = true
			}
		}
	}
	j.result.UnknownTypes = slices.Sorted(maps.Keys(unknown))
}

// joinResource joins one resource of a stack with the changes to its class, which is called name.
func (j *joiner) joinResource(resource *stack.Resource, name string, inPrograms bool) {
	j.used[name] = true
	use := Use{Place: program.Place{File: resource.File, Line: resource.Line}, URN: resource.URN}
	for _, c := range j.changes.bySubject[name] {
		use.Certainty = resource.Touches(*c)
		switch {
		case j.isOfMixin(c), j.dropsOnlyClasses(c):
			continue
		case isOnlyInCode(c):
			if inPrograms {
				continue
			}
			use.Certainty = min(use.Certainty, stack.Possible)
		}
		j.note(c, use)
	}
	if inPrograms || resource.Default {
		return
	}
	use.Certainty = stack.Possible
	for _, c := range j.changes.ofMethods[name] {
		j.note(c, use)
	}
	for enum, paths := range j.changedEnums(name) {
		if resource.Meets(stack.Condition{When: stack.Set, Paths: paths}) == stack.No {
			continue
		}
		for _, c := range j.changes.bySubject[enum] {
			j.note(c, use)
		}
	}
}

// isOnlyInCode reports whether only a program's code could show that a change touches it.
func isOnlyInCode(c *rules.Change) bool {
	return stack.ConditionOf(*c).When == stack.Used || c.Verb == apidiff.TypeRenamed || c.Verb == apidiff.WrapperChanged
}

// isOfMixin reports whether a change is to a method that only the TypeScript class has.
func (j *joiner) isOfMixin(c *rules.Change) bool {
	outputs := j.old.Subject(c.Name).Output
	if c.Path == "" || outputs == nil {
		return false
	}
	member := outputs.Prop(api.Segments(c.Path)[0])
	return member != nil && member.Method
}

// dropsOnlyClasses reports whether a change of type only takes away what no other language has, as
// `string | Bucket` to `string` does. A stack holds the string either way.
func (j *joiner) dropsOnlyClasses(c *rules.Change) bool {
	if c.Verb != apidiff.TypeChanged || c.Side != api.Input || c.Old.Position != c.New.Position {
		return false
	}
	to := target{old: c.Old.Type, now: c.New.Type, language: program.YAML}
	return j.unknownFit(&uses.Value{}, to) == fits
}

// changedEnums returns the enums that a resource takes and that have changed, with the inputs that take each.
func (j *joiner) changedEnums(resource string) map[string][]string {
	if j.enums[resource] != nil {
		return j.enums[resource]
	}
	paths := map[string][]string{}
	j.old.Subject(resource).Input.Walk(func(parent string, p *api.Prop) bool {
		leaves := j.old.leaves(p.Type, nil)
		if slices.ContainsFunc(leaves, func(v variant) bool { return v.Is("string") }) {
			return true // whatever the stack holds stays valid
		}
		for _, leaf := range leaves {
			if leaf.Form == api.Choice && j.changes.bySubject[leaf.Name] != nil {
				paths[leaf.Name] = append(paths[leaf.Name], api.Join(parent, p.Name))
			}
		}
		return true
	})
	j.enums[resource] = paths
	return paths
}
