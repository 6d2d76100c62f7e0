package changelog

import (
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/rules"
	"sdklog/internal/source"
)

// Sentence sums up what a release did to one subject.
func (e Event) Sentence() string { return verdict{counts: Count(e.Entries), within: e.Name}.String() }

// compared names what a release was compared by. Behaviour is not in it, so no verdict says "safe".
func (r *Release) compared() string {
	if r.Dialect == api.Pulumi {
		return "the SDK"
	}
	return "the API"
}

// firstDeclares reports whether the release has type declarations, but its base had none.
func (r *Release) firstDeclares() bool { return r.Base != nil && r.Base.NoAPI && !r.NoAPI }

// A verdict is the sentence that sums up some changes.
type verdict struct {
	counts, accepted Counts
	within           string // what was compared, which is all that "no breaking changes" speaks for
	elsewhere        *Counts
}

func (v verdict) String() string {
	var parts []string
	for severity := range rules.Severity(rules.Severities) {
		switch {
		case v.accepted[severity] > 0:
			parts = append(parts, v.counts.Of(severity)+" ("+Number(v.accepted[severity])+" accepted)")
		case v.counts[severity] > 0:
			parts = append(parts, v.counts.Of(severity))
		}
	}
	breaks := v.counts[rules.Breaking] > 0
	if breaks && v.elsewhere == nil {
		return strings.Join(parts, ", ") + "."
	}

	opening := "No breaking changes"
	if breaks {
		opening = parts[0]
		parts = parts[1:]
	}
	opening += " in " + v.within
	switch {
	case v.elsewhere == nil:
	case v.elsewhere[rules.Breaking] == 0:
		opening += "; none elsewhere"
	default:
		opening += "; " + Number(v.elsewhere[rules.Breaking]) + " elsewhere"
	}
	if len(parts) == 0 {
		return opening + "."
	}
	return opening + ". " + strings.Join(parts, ", ") + "."
}

// Title names the release and its base.
func (r *Release) Title() string {
	if r.Base == nil {
		return r.Package + " " + r.Version
	}
	return r.Package + " " + r.Base.Version + " → " + r.Version
}

// Sentence sums up the release.
func (r *Release) Sentence() string {
	switch {
	case r.Gap != "":
		return "This version could not be read."
	case r.NoAPI && r.Base == nil:
		return "This is the baseline, with no earlier version to compare it with. No type declarations were found in it."
	case r.Base == nil:
		return "This is the baseline, with no earlier version to compare it with."
	case r.Scope != nil && len(r.Scope.Names) == 0:
		return "Nothing matches the selection; " + r.Scope.Elsewhere.Of(rules.Breaking) + " elsewhere."
	case r.NoAPI && r.Counts == Counts{}:
		return "No type declarations were found, so only files and package.json are compared."
	case r.NoAPI:
		return "No type declarations were found, so only files and package.json are compared: " + strings.Join(r.Counts.Parts(), ", ") + "."
	}
	v := verdict{counts: r.Counts, accepted: r.Accepted(), within: r.compared()}
	if r.Scope != nil {
		v.within = "your " + Plural(len(r.Scope.Names), r.Scope.Noun)
		v.elsewhere = &r.Scope.Elsewhere
	}
	if r.Problems != nil || r.firstDeclares() {
		v.within = "what could be read of " + v.within
	}
	return v.String()
}

// FilesSentence counts the changed files, and among them those that only a reader can judge.
func (r *Release) FilesSentence() string {
	sentence := Plural(len(r.Files), "file") + " changed"
	if r.Scope != nil {
		sentence += " in the selection"
	}
	if other := r.OtherFiles(); other > 0 && !r.NoAPI {
		sentence += ", " + Number(other) + " of them hand-written or not understood"
	}
	if r.Scope != nil {
		sentence += "; " + Number(r.Scope.FilesElsewhere) + " elsewhere"
	}
	return sentence + "."
}

// Cautions returns what a reader should know about a release before its entries, as plain sentences.
func (r *Release) Cautions() []string {
	cautions := slices.Clone(r.Warnings)
	if r.Gap != "" {
		cautions = append(cautions, "This version is a gap: "+r.Gap+". The next version is compared with the last good one.")
	}
	if r.firstDeclares() {
		cautions = append(cautions, r.Base.Version+" has no type declarations, so everything here is listed as new, and what broke cannot be told.")
	}
	if r.Hollow {
		cautions = append(cautions, "This version has lost its whole API, so it looks like a broken publish.")
	}
	if r.Deprecated == source.NoReason {
		cautions = append(cautions, "This version is deprecated on the registry.")
	} else if r.Deprecated != "" {
		cautions = append(cautions, "Deprecated on the registry: "+r.Deprecated)
	}
	if r.Unannounced() && strings.HasPrefix(r.Version, "0.") {
		cautions = append(cautions, "This release breaks the API without a new minor version, which below 1.0 stands for a major one.")
	} else if r.Unannounced() {
		cautions = append(cautions, "This release breaks the API without a new major version.")
	}
	const shown = 20
	for _, p := range r.Problems[:min(len(r.Problems), shown)] {
		cautions = append(cautions, "Could not be read, so changes there are not listed: "+p.String())
	}
	if len(r.Problems) > shown {
		cautions = append(cautions, Plural(len(r.Problems)-shown, "more declaration")+" could not be read.")
	}
	return cautions
}
