package changelog

import (
	"cmp"
	"strconv"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
)

// A Style says how a part of a phrase is set.
type Style uint8

// The styles.
const (
	Plain Style = iota
	Code
	Type
	Name  // of a subject of the entry's kind, which may be a link
	Quiet // a remark
)

// A Part is a piece of a phrase. Parts are joined by spaces.
type Part struct {
	Style Style
	Text  string
}

// Phrase words what happened, to follow the path or name. Every format shows these same words.
func (e *Entry) Phrase() []Part {
	parts := make([]Part, 1, 6)
	parts[0] = Part{Plain, cmp.Or(e.Rule.Label, string(e.Verb))}
	values, remarks := Code, make([]string, 0, 3)
	if e.Side != "" && e.Verb != apidiff.DefaultChanged {
		values = Type
	}
	switch {
	case e.Successor != "":
		parts = e.renaming(parts)
		if e.Evidence == apidiff.Inferred {
			remarks = append(remarks, "inferred")
		} else {
			remarks = append(remarks, "with an alias")
		}
		if e.Side == api.Input && e.Old.Optional && !e.Became.Optional {
			remarks = append(remarks, "now required")
		}
	case e.Verb == apidiff.DefaultChanged:
		parts = append(parts, orNone(e.Was), Part{Plain, "→"}, orNone(e.Is))
	case e.Was != e.Is && e.Was != "" && e.Is != "":
		parts = append(parts, Part{values, e.Was}, Part{Plain, "→"}, Part{values, e.Is})
	case e.Verb == apidiff.AliasAdded || e.Verb == apidiff.AliasRemoved:
		first, rest, more := strings.Cut(e.Was+e.Is, ", ")
		if parts = append(parts, Part{Code, first}); more {
			remarks = append(remarks, "and "+strconv.Itoa(strings.Count(rest, ", ")+1)+" more")
		}
	case e.Was != "" && e.Is == "":
		parts[0].Text += ", was"
		parts = append(parts, Part{values, e.Was})
	case e.Was != e.Is:
		if e.Severity != apidiff.Breaking {
			parts[0].Text += " as"
		}
		parts = append(parts, Part{values, e.Is})
	}

	switch {
	case e.Both && e.Verb == apidiff.NowOptional:
		remarks = append(remarks, "input and output; the output may be undefined")
	case e.Both:
		remarks = append(remarks, "input and output")
	case e.Side != "":
		remarks = append(remarks, string(e.Side))
	}
	if e.Source == apidiff.FromDocs {
		remarks = append(remarks, "from the docs")
	}
	if e.Verb == apidiff.DocsChanged && e.Docs.Examples {
		remarks = append(remarks, "in the examples")
	}
	if len(remarks) > 0 {
		parts = append(parts, Part{Quiet, "(" + strings.Join(remarks, ", ") + ")"})
	}
	return parts
}

func orNone(value string) Part {
	if value == "" {
		return Part{Plain, "none"}
	}
	return Part{Code, value}
}

func (e *Entry) renaming(parts []Part) []Part {
	if parts[0].Text = "renamed to"; e.Became == nil {
		parts[0].Text = "removed in favour of"
	}
	if e.Path == "" {
		return append(parts, Part{Name, e.Successor})
	}
	parts = append(parts, Part{Code, api.Leaf(e.Successor)})
	if is := e.Became.Type.String(); is != e.Was {
		parts = append(parts, Part{Type, e.Was}, Part{Plain, "→"}, Part{Type, is})
	}
	return parts
}

// Summary returns the docs of an addition, as Markdown.
func (e *Entry) Summary() string {
	if e.Verb != apidiff.Added {
		return ""
	}
	return e.New.Summary
}

// Notice returns the deprecation message, which for a removal often says what to use instead.
func (e *Entry) Notice() string {
	switch {
	case e.Message == "" || e.Verb != apidiff.Removed:
		return e.Message
	case e.Successor != "" && strings.HasSuffix(e.Message, "."+api.Leaf(e.Successor)):
		return "" // "… has been deprecated in favor of acme.shop.Gadget" only repeats the entry
	}
	return "Was deprecated: " + e.Message
}

// Plural returns a number with a noun, such as "1,340 resources".
func Plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Number groups the digits of n in threes.
func Number(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return Number(n/1000) + "," + strconv.Itoa(1000 + n%1000)[1:]
}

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
	Severity apidiff.Severity
	Text     string
}

// Badges returns one for each count that is not zero.
func (c Counts) Badges() (badges []Badge) {
	for i, count := range c {
		severity := apidiff.Severity(i)
		text := Number(count) + " " + severity.String()
		if severity == apidiff.Warning {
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
	case c[apidiff.Breaking] == 0:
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
