package rules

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
// both says that the change stands for an input and its output.
func (c *Change) Phrase(both bool) []Part {
	parts := make([]Part, 1, 6)
	parts[0] = Part{Plain, cmp.Or(c.Rule.Label, string(c.Verb))}
	values, remarks := Code, make([]string, 0, 3)
	if c.Side != "" && c.Verb != apidiff.DefaultChanged {
		values = Type
	}
	switch {
	case c.Successor != "":
		parts = c.renaming(parts)
		if c.Evidence == apidiff.Inferred {
			remarks = append(remarks, "inferred")
		} else {
			remarks = append(remarks, "with an alias")
		}
		if c.Side == api.Input && c.Old.Optional && !c.Became.Optional {
			remarks = append(remarks, "now required")
		}
	case c.Verb == apidiff.DefaultChanged:
		parts = append(parts, orNone(c.Was), Part{Plain, "→"}, orNone(c.Is))
	case c.Was != c.Is && c.Was != "" && c.Is != "":
		parts = append(parts, Part{values, c.Was}, Part{Plain, "→"}, Part{values, c.Is})
	case c.Verb == apidiff.AliasAdded || c.Verb == apidiff.AliasRemoved:
		first, rest, more := strings.Cut(c.Was+c.Is, ", ")
		if parts = append(parts, Part{Code, first}); more {
			remarks = append(remarks, "and "+strconv.Itoa(strings.Count(rest, ", ")+1)+" more")
		}
	case c.Was != "" && c.Is == "":
		parts[0].Text += ", was"
		parts = append(parts, Part{values, c.Was})
	case c.Was != c.Is:
		if c.Severity != Breaking {
			parts[0].Text += " as"
		}
		parts = append(parts, Part{values, c.Is})
	}

	switch {
	case both && c.Verb == apidiff.NowOptional:
		remarks = append(remarks, "input and output; the output may be undefined")
	case both:
		remarks = append(remarks, "input and output")
	case c.Side != "":
		remarks = append(remarks, string(c.Side))
	}
	if c.Source == apidiff.FromDocs {
		remarks = append(remarks, "from the docs")
	}
	if c.Verb == apidiff.DocsChanged && c.Docs.Examples {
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

func (c *Change) renaming(parts []Part) []Part {
	if parts[0].Text = "renamed to"; c.Became == nil {
		parts[0].Text = "removed in favour of"
	}
	if c.Path == "" {
		return append(parts, Part{Name, c.Successor})
	}
	parts = append(parts, Part{Code, api.Leaf(c.Successor)})
	if is := c.Became.Type.String(); is != c.Was {
		parts = append(parts, Part{Type, c.Was}, Part{Plain, "→"}, Part{Type, is})
	}
	return parts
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
	case c.Message == "" || c.Verb != apidiff.Removed:
		return c.Message
	case c.Successor != "" && strings.HasSuffix(c.Message, "."+api.Leaf(c.Successor)):
		return "" // "… has been deprecated in favor of acme.shop.Gadget" only repeats the entry
	}
	return "Was deprecated: " + c.Message
}
