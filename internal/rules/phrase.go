package rules

import (
	"cmp"
	"slices"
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
// both says that the change stands for an input and its output.
func (c *Change) Phrase(both bool) []Part {
	parts := c.happening()
	if remarks := c.remarks(both); len(remarks) > 0 {
		parts = append(parts, Part{Quiet, "(" + strings.Join(remarks, ", ") + ")"})
	}
	return parts
}

var arrow = Part{Plain, "→"}

// happening is the rule's label with the values before and after.
func (c *Change) happening() []Part {
	label := cmp.Or(c.Rule.Label, string(c.Verb))
	values := Code
	if c.Side != "" && c.Verb != apidiff.DefaultChanged {
		values = Type
	}
	switch {
	case c.Successor != "":
		return c.renaming()
	case c.Verb == apidiff.DefaultChanged, c.Verb == apidiff.BasesChanged:
		return []Part{{Plain, label}, orNone(c.Was), arrow, orNone(c.Is)}
	case c.Was == c.Is:
		return []Part{{Plain, label}}
	case c.Was != "" && c.Is != "":
		return []Part{{Plain, label}, {values, c.Was}, arrow, {values, c.Is}}
	case c.Verb == apidiff.AliasAdded || c.Verb == apidiff.AliasRemoved:
		first, _, _ := strings.Cut(c.Was+c.Is, ", ")
		return []Part{{Plain, label}, {Code, first}}
	case c.Aspect == apidiff.Overload:
		return c.overloads(label)
	case c.Is == "":
		return []Part{{Plain, label + ", was"}, {values, c.Was}}
	case label == string(c.Verb):
		label += " as"
	}
	parts := []Part{{Plain, label}, {values, c.Is}}
	if value := c.AddedDefault(); value != "" {
		parts = append(parts, Part{Plain, "with default"}, Part{Code, value})
	}
	return parts
}

// overloads spells the shortest, as a function may lose dozens to one that takes any number of arguments.
func (c *Change) overloads(label string) []Part {
	spelt := cmp.Or(c.New, c.Old).Overloads
	shortest := Part{Type, slices.MinFunc(spelt, func(a, b string) int { return len(a) - len(b) })}
	if len(spelt) == 1 {
		return []Part{{Plain, label}, shortest}
	}
	return []Part{{Plain, label}, shortest, {Plain, "and " + strconv.Itoa(len(spelt)-1) + " more"}}
}

// AddedDefault returns the default of an added input, if the code or the docs give one.
func (c *Change) AddedDefault() string {
	if c.Verb != apidiff.Added || c.Side != api.Input {
		return ""
	}
	return cmp.Or(c.New.Value, c.New.StatedDefault)
}

func orNone(value string) Part {
	if value == "" {
		return Part{Plain, "none"}
	}
	return Part{Code, value}
}

func (c *Change) renaming() []Part {
	label := Part{Plain, "renamed to"}
	if c.Became == nil {
		label.Text = "removed in favour of"
	}
	if c.Path == "" {
		return []Part{label, {Name, c.Successor}}
	}
	parts := []Part{label, {Code, api.Leaf(c.Successor)}}
	if c.Became != nil && c.Became.Type.String() != c.Was {
		parts = append(parts, Part{Type, c.Was}, arrow, Part{Type, c.Became.Type.String()})
	}
	return parts
}

// remarks are the small print: how sure a claim is, and what it is about.
func (c *Change) remarks(both bool) (remarks []string) {
	remark := func(holds bool, text string) {
		if holds {
			remarks = append(remarks, text)
		}
	}
	remark(c.Evidence == apidiff.Inferred, "inferred")
	remark(c.Evidence == apidiff.ByAlias && c.Old.Same == "", "with an alias")
	remark(c.Became != nil && c.Side == api.Input && c.Old.Optional && !c.Became.Optional, "now required")
	if c.Verb == apidiff.AliasAdded || c.Verb == apidiff.AliasRemoved {
		more := strings.Count(c.Was+c.Is, ", ")
		remark(more > 0, "and "+strconv.Itoa(more)+" more")
	}
	remark(c.Verb == apidiff.TypeChanged && c.OfElements(), "its elements")
	role := c.role(both)
	remark(role != "", role)
	remark(c.Source == api.FromDocs || c.AddedDefault() != "" && c.New.Value == "", "from the docs")
	remark(c.Verb == apidiff.DocsChanged && c.Docs.Examples, "in the examples")
	remark(strings.HasSuffix(c.Rule.ID, "-unsure"), "only the compiler can tell")
	remark(c.Verb == apidiff.Removed && c.Old.Internal, "internal")
	remark(c.Experimental(), "experimental")
	return remarks
}

// role says what a property is to a program, where that is not plain to see.
func (c *Change) role(both bool) string {
	state := cmp.Or(c.Old, c.New)
	switch {
	case state.Type == nil: // only the docs changed, or it is no property
		if both {
			return "input and output"
		}
		return string(c.Side)
	case c.Aspect == apidiff.Overload, c.Aspect == apidiff.Options, c.Aspect == apidiff.Bases && c.Kind != api.Resource:
		return ""
	case strings.HasSuffix(c.Path, ">"): // a type parameter
		return ""
	case both && c.Verb == apidiff.NowOptional:
		return "input and output; the output may be undefined"
	case both:
		return "input and output"
	case state.Position > 0 && c.Side == api.Output:
		return "a callback's parameter"
	case state.Position > 0 && c.Token == "":
		return "parameter"
	case c.Side == api.Output && (state.Static || state.Type.Form == api.Func || c.Kind == api.Class || c.Kind == api.Constant):
		return ""
	}
	return string(c.Side)
}

// Experimental reports whether the change is a break in something that was marked as not stable yet.
func (c *Change) Experimental() bool {
	return c.Severity == Breaking && (c.Old != nil && c.Old.Experimental || c.Old == nil && c.New.Experimental)
}

// Summary returns the docs of an addition, as Markdown.
func (c *Change) Summary() string {
	if c.Verb != apidiff.Added {
		return ""
	}
	return c.New.Summary
}

// Notice returns the deprecation message, which for a removal often says what to use instead.
func (c *Change) Notice() string {
	switch {
	case c.Message == "" || c.New != nil:
		return c.Message
	case c.Successor != "" && strings.HasSuffix(c.Message, "."+api.Leaf(c.Successor)):
		return "" // "… has been deprecated in favor of acme.shop.Gadget" only repeats the entry
	}
	return "Was deprecated: " + c.Message
}
