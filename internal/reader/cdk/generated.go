package cdk

import (
	"regexp"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/reader/typescript"
	"sdklog/internal/reader/typescript/dts"
	"sdklog/internal/reader/typescript/program"
)

// A generator is what wrote a file or class.
type generator uint8

const (
	byHand generator = iota
	cloudFormation
	terraform
)

// The static members that hold tokens.
const (
	cloudFormationType = "CFN_RESOURCE_TYPE_NAME"
	terraformType      = "tfResourceType"
)

func generatorOfClass(class *dts.Decl) generator {
	// Each generator writes its member first.
	for i := 0; class.Kind == dts.Class && i < min(len(class.Members), 3); i++ {
		switch class.Members[i].Name {
		case cloudFormationType:
			return cloudFormation
		case terraformType:
			return terraform
		}
	}
	if class.Kind == dts.Class && class.Extends != nil && isTerraformHelper(class.Extends[0].Name) {
		return terraform
	}
	return byHand
}

// isTerraformHelper is true of a base such as cdktf.ComplexObject.
func isTerraformHelper(base string) bool {
	helpers := []string{"ComplexObject", "ComplexList", "ComplexMap", "MapList", "ComplexComputedList"}
	return strings.Contains(base, ".") && slices.Contains(helpers, api.Leaf(base))
}

func (d *Dialect) generatorOf(f *program.File) generator {
	found, known := d.files[f]
	for i := 0; !known && found == byHand && i < len(f.Decls); i++ {
		found = generatorOfClass(f.Decls[i])
	}
	d.files[f] = found
	return found
}

// Role keeps, of a generated file, only its resources. The rest is their nested types and helpers.
func (d *Dialect) Role(e program.Export) typescript.Role {
	s := e.Symbol
	if s.Decls == nil {
		return typescript.Shown
	}
	file := s.Decls[0].Scope.File
	class := s.Decl(dts.Class)
	switch made := d.generatorOf(file); {
	case strings.HasSuffix(file.Path, "-interfaces.generated.d.ts"): // IBucketRef and BucketReference, for each resource
		return typescript.Hidden
	case made == byHand:
		return typescript.Shown
	case class.Decl != nil && hasToken(class.Decl):
		return typescript.Whole
	case made == terraform || s.Is(dts.Interface) && strings.HasSuffix(s.Key().Name, "Props"):
		return typescript.Dropped
	}
	return typescript.Shown
}

func hasToken(class *dts.Decl) bool {
	return slices.ContainsFunc(class.Members[:min(len(class.Members), 3)], holdsToken)
}

func holdsToken(m dts.Member) bool { return m.Name == cloudFormationType || m.Name == terraformType }

var tokenTag = regexp.MustCompile(`@cloudformationResource (\S+)`)

// token returns the CloudFormation or Terraform type of a generated class.
func token(c typescript.Context, class *dts.Decl) string {
	i := slices.IndexFunc(class.Members, holdsToken)
	if i < 0 {
		return ""
	}
	if t := class.Members[i].Type; t != nil && t.Kind == dts.String {
		return t.Name
	}
	// The comment spares reading a large script, which changes in every release.
	if at := strings.LastIndex(class.Doc, "@cloudformationResource"); at >= 0 {
		if match := tokenTag.FindStringSubmatch(class.Doc[at:]); match != nil {
			return match[1]
		}
	}
	js := c.Script()
	if js == nil {
		return ""
	}
	// `class CfnCrate … static CFN_RESOURCE_TYPE_NAME="…"`, or `CfnCrate.CFN_RESOURCE_TYPE_NAME="…"` after the class.
	pattern := regexp.MustCompile(`(?s)\bclass _?` + regexp.QuoteMeta(class.Name) + `\b.*?` + class.Members[i].Name + `\s*=\s*["']([^"']+)`)
	if match := pattern.FindStringSubmatch(js.Text); match != nil {
		return match[1]
	}
	return ""
}

// Skips leaves out the members that a generator writes for every resource, or for each of its inputs.
func (*Dialect) Skips(c typescript.Context, class *dts.Decl, m *dts.Member) bool {
	if m.Kind == dts.Constructor {
		return c.IsNested()
	}
	if strings.HasPrefix(m.Name, "_") { // jsii does not export it
		return true
	}
	switch generatorOfClass(class) {
	case cloudFormation:
		isHelper := m.Kind == dts.Method && (m.Name == "inspect" || m.Name == "is"+class.Name)
		isReference := m.Kind == dts.Getter && strings.HasSuffix(m.Name, "Ref") && m.Type != nil && strings.HasSuffix(m.Type.Name, "Reference")
		return holdsToken(*m) || isHelper || isReference || isSettable(class, m)
	case terraform:
		isInput := strings.HasSuffix(m.Name, "Input") && has(class, strings.TrimSuffix(m.Name, "Input"))
		return m.Kind != dts.Getter || m.Name == "internalValue" || isInput || has(class, m.Name+"Input") && !isBlock(m)
	}
	return false
}

// isBlock is true of a getter for a nested object, which may hold computed attributes beside the inputs.
func isBlock(m *dts.Member) bool {
	return m.Type != nil && (strings.HasSuffix(m.Type.Name, "OutputReference") || strings.HasSuffix(m.Type.Name, "List"))
}

func isSettable(class *dts.Decl, m *dts.Member) bool {
	switch m.Kind {
	case dts.Getter:
		return slices.ContainsFunc(class.Members, func(other dts.Member) bool { return other.Kind == dts.Setter && other.Name == m.Name })
	case dts.Property:
		return !m.Readonly
	}
	return m.Kind == dts.Setter
}

func has(class *dts.Decl, name string) bool {
	return slices.ContainsFunc(class.Members, func(m dts.Member) bool { return m.Name == name })
}

// IsGenerated reports whether a generator wrote a file.
func IsGenerated(f *program.File) bool { return New().generatorOf(f) != byHand }

// collection returns what a generated class such as RuleList or RuleMap stands for, or nil.
func collection(c typescript.Context, t *dts.Type) *dts.Type {
	if !strings.HasSuffix(t.Name, "List") && !strings.HasSuffix(t.Name, "Map") {
		return nil
	}
	class := c.Resolve(t).Decl(dts.Class)
	if class.Decl == nil || class.Scope != c.Scope() {
		return nil
	}
	i := slices.IndexFunc(class.Members, func(m dts.Member) bool { return m.Kind == dts.Method && m.Name == "get" })
	if i < 0 {
		return nil
	}
	element := class.Members[i].Type.Result
	if strings.HasSuffix(t.Name, "Map") {
		return &dts.Type{Kind: dts.Object, Members: []dts.Member{{Kind: dts.Index, Type: element}}}
	}
	return &dts.Type{Kind: dts.Array, Args: []*dts.Type{element}}
}
