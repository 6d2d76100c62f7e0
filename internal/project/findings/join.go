package findings

import (
	"slices"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/project/gate"
	"sdklog/internal/project/program"
	"sdklog/internal/project/stack"
	"sdklog/internal/project/uses"
	"sdklog/internal/rules"
)

// A joiner holds the state of one join.
type joiner struct {
	Project
	pkg      string
	old, now *version
	changes  *changeIndex

	// What has been worked out once.
	spots   map[*uses.Chain]*spot
	passed  map[passing]bool
	written map[string][]program.Place     // by folded name: see keys
	strays  map[uses.Stray][]program.Place // by folded name
	enums   map[string]map[string][]string // by resource: see changedEnums

	// What has been found so far.
	used        map[string]bool // the names of the subjects that the project uses
	found       map[*rules.Change]*Finding
	goneModules []moduleUse
	isImported  bool // by a program or a setting
	result      *Result
}

// Join finds the changes of an upgrade of the npm package pkg that touch a project.
func Join(pkg string, upgrade *Upgrade, project Project) *Result {
	changes := slices.DeleteFunc(rules.Changes(upgrade.Deltas), func(c rules.Change) bool { return c.Severity > rules.Warning })
	j := &joiner{
		Project: project,
		pkg:     pkg,
		old:     newVersion(upgrade.Old),
		now:     newVersion(upgrade.New),
		spots:   map[*uses.Chain]*spot{},
		passed:  map[passing]bool{},
		enums:   map[string]map[string][]string{},
		used:    map[string]bool{},
		result:  &Result{Changes: changes},
		found:   map[*rules.Change]*Finding{},
	}
	j.changes = newChangeIndex(j.old, changes)

	j.joinPrograms()
	j.joinGoneModules()
	j.joinStrays()
	j.joinStacks(j.result.InPrograms && !j.HasUnscanned)
	j.result.Findings = j.findings()
	j.result.Blind = j.hidingProblems(upgrade)
	return j.result
}

// hidingProblems returns the problems of the two versions that may hide a change to what the project uses.
func (j *joiner) hidingProblems(upgrade *Upgrade) []api.Problem {
	if len(upgrade.Coverage.Blind) == 0 || !j.isImported && !j.result.InStacks {
		return nil
	}
	selection := gate.NewSelection(gate.Outlines{upgrade.Old.Outline, upgrade.New.Outline})
	for name := range j.used {
		selection.AddNamed(name)
	}
	return selection.Concerning(upgrade.Coverage.Blind)
}

// joinPrograms joins every use. A type that several resources share is told under one that the project
// uses, so the chains that start at a type wait until those are known.
func (j *joiner) joinPrograms() {
	var typed []uses.Use
	for _, use := range j.Uses {
		if startsAtType(use.Chain) {
			typed = append(typed, use)
		} else {
			j.join(use)
		}
	}
	for _, use := range typed {
		j.join(use)
	}
}

// startsAtType reports whether a chain goes through a declared type, as `rule.port` does after `rule: shop.Rule`.
func startsAtType(chain *uses.Chain) bool {
	return chain != nil && (chain.Step == program.Instance || startsAtType(chain.Parent))
}

// join notes the changes that one use is touched by.
func (j *joiner) join(use uses.Use) {
	at := j.spotOf(use.Chain)
	if at == nil {
		return
	}
	j.isImported = true
	isCall := use.Chain.Step == program.Call
	isUnknownName := at.isModule && !j.old.modules[at.module]
	if use.Chain.Root.Language != program.Settings && (isCall || !isUnknownName) {
		j.result.InPrograms = true
	}
	if !isCall {
		j.noteModule(at, use.Place)
	}
	switch {
	case isCall:
		j.joinCall(use, at)
	case use.Chain.Step == program.Import:
		j.joinImport(use, at)
	case use.Given == nil:
		j.touchNamed(at, use.Place)
	case use.Chain.Step == program.Member:
		j.joinStore(use, at)
	default:
		j.touchNamed(at, use.Place)
		j.passDeclared(use, at)
	}
}

// touchNamed notes the changes that touch whoever writes a name. Those to a resource's token wait for a call.
func (j *joiner) touchNamed(at *spot, place program.Place) {
	for _, c := range at.touched {
		if !isOfToken(c) {
			j.touch(c, place, stack.Certain)
		}
		// The loss of a type's name is only a warning as long as nobody writes that name.
		if at.isType && (c.Verb == apidiff.TypeRenamed || c.Verb == apidiff.TypeChanged) {
			j.found[c].Severity = rules.Breaking
		}
	}
}

// touch notes that a change touches the project at a place.
func (j *joiner) touch(c *rules.Change, at program.Place, certainty stack.Certainty) {
	j.note(c, Use{Place: at, Certainty: certainty})
}

func (j *joiner) touchAll(c *rules.Change, places []program.Place, certainty stack.Certainty) {
	for _, at := range places {
		j.touch(c, at, certainty)
	}
}

// note adds a use to the finding of a change, unless it is sure not to be touched.
func (j *joiner) note(c *rules.Change, use Use) {
	if use.Certainty == stack.No {
		return
	}
	finding := j.found[c]
	if finding == nil {
		finding = &Finding{Change: *c}
		j.found[c] = finding
	}
	finding.Certainty = max(finding.Certainty, use.Certainty)
	finding.Uses = append(finding.Uses, use)
}

func (j *joiner) findings() []*Finding {
	var all []*Finding
	for _, c := range j.changes.inOrder() {
		finding := j.found[c]
		if finding == nil {
			continue
		}
		finding.Unlisted = slices.Contains(j.changes.unlisted, c)
		slices.SortFunc(finding.Uses, CompareUses)
		finding.Uses = slices.CompactFunc(finding.Uses, SameUse)
		all = append(all, finding)
	}
	return all
}
