package changelog

import (
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"sdklog/internal/rules"
)

// Phrase words what happened, to follow the path or name.
func (e *Entry) Phrase() []rules.Part { return e.Change.Phrase(e.Both) }

// Plural returns a number with a noun, such as "1,340 resources".
func Plural(n int, noun string) string { return Number(n) + " " + english.PluralWord(n, noun, "") }

// Number groups the digits of n in threes.
func Number(n int) string { return humanize.Comma(int64(n)) }

// Parts words each count that is not zero.
func (c Counts) Parts() (parts []string) {
	for i, noun := range [...]string{"breaking change", "warning", "compatible change", "docs change"} {
		if c[i] > 0 {
			parts = append(parts, Plural(c[i], noun))
		}
	}
	return parts
}

// A Badge is a count in few words.
type Badge struct {
	Severity rules.Severity
	Text     string
}

// Badges returns one for each count that is not zero.
func (c Counts) Badges() (badges []Badge) {
	for i, count := range c {
		severity := rules.Severity(i)
		text := Number(count) + " " + severity.String()
		if severity == rules.Warning {
			text = Plural(count, severity.String())
		}
		if count > 0 {
			badges = append(badges, Badge{severity, text})
		}
	}
	return badges
}

// Sentence sums up the counts. The provider's own behaviour is not in an SDK, so it never says "safe".
func (c Counts) Sentence() string {
	const none = "No breaking changes in the SDK."
	sentence := strings.Join(c.Parts(), ", ") + "."
	switch {
	case c == Counts{}:
		return none
	case c[rules.Breaking] == 0:
		return none + " " + sentence
	}
	return sentence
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
		return "This is the baseline, with no earlier version to compare it with. No resources were found in it."
	case r.Base == nil:
		return "This is the baseline, with no earlier version to compare it with."
	case r.NoAPI && r.Counts == Counts{}:
		return "No resources were found, so only files and package.json are compared."
	case r.NoAPI:
		return "No resources were found, so only files and package.json are compared: " + strings.Join(r.Counts.Parts(), ", ") + "."
	}
	return r.Counts.Sentence()
}

// FilesSentence counts the changed files, and among them those that only a reader can judge.
func (r *Release) FilesSentence() string {
	sentence := Plural(len(r.Files), "file") + " changed"
	if other := r.OtherFiles(); other > 0 && !r.NoAPI {
		sentence += ", " + Number(other) + " of them hand-written or not understood"
	}
	return sentence + "."
}

// Cautions returns what a reader should know about a release before its entries, as plain sentences.
func (r *Release) Cautions() (cautions []string) {
	if r.Gap != "" {
		cautions = append(cautions, "This version is a gap: "+r.Gap+". The next version is compared with the last good one.")
	}
	if r.Hollow {
		cautions = append(cautions, "This version holds no resources or functions at all, so it looks like a broken publish.")
	}
	if r.Deprecated == "deprecated" { // the registry gave no message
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
