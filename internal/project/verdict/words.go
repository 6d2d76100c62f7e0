package verdict

import (
	"strings"

	"sdklog/internal/changelog"
	"sdklog/internal/rules"
)

// Answer says whether the upgrade breaks the project. It follows the package's title and a colon.
func (r *Report) Answer(p *Package) string {
	touching := p.Counts[rules.Breaking]
	total := changelog.Plural(p.total(rules.Breaking), "breaking change")
	switch {
	case touching > 0:
		return touchesOf(touching, total) + " this project" + p.qualifier()
	case !p.Used:
		return "no use of this package was found; it has " + total
	case len(r.Unchecked) > 0:
		return "no verdict, as not all could be read; the rest is touched by 0 of " + total
	case p.total(rules.Breaking) == 0:
		return "no breaking changes in the SDK"
	}
	return touchesOf(0, total) + " this project"
}

// qualifier says how many of the breaking entries are only possible, and how many are accepted.
func (p *Package) qualifier() string {
	possible := 0
	for _, item := range p.Items {
		if item.Severity == rules.Breaking && !item.isCertain() {
			possible++
		}
	}
	words := ""
	if possible > 0 {
		words += ", " + changelog.Number(possible) + " of them possibly"
	}
	if accepted := p.Accepted()[rules.Breaking]; accepted > 0 {
		words += "; " + changelog.Number(accepted) + " accepted"
	}
	return words
}

// WarningsAnswer introduces the warnings that touch the project.
func (p *Package) WarningsAnswer() string {
	return touchesOf(p.Counts[rules.Warning], changelog.Plural(p.total(rules.Warning), "warning")) + " it"
}

// Rest is the one line for all that does not touch the project. It is empty if there is nothing.
func (p *Package) Rest() string {
	parts := p.Elsewhere.Parts()
	if parts == nil {
		return ""
	}
	return "Elsewhere: " + changelog.Enumerate(parts, len(parts), strings.Clone) + "."
}

// Command returns the command that lists all of the upgrade's changes.
func (p *Package) Command() string {
	return "gen diff " + p.Package + " " + p.Base.Version + " " + p.Version
}

// touchesOf returns "1 of 3 warnings touches" or "2 of 3 warnings touch".
func touchesOf(count int, total string) string {
	if count == 1 {
		return "1 of " + total + " touches"
	}
	return changelog.Number(count) + " of " + total + " touch"
}
