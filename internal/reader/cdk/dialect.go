// Package cdk is the dialect of construct libraries: the AWS CDK, CDKTF providers, cdk8s and all
// that is built on them. Constructs are resources, and generated ones have their CloudFormation or
// Terraform type as their token.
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

// A Dialect reads one version.
type Dialect struct {
	typescript.Plain
	files map[*program.File]generator
}

// New returns the dialect.
func New() *Dialect { return &Dialect{files: map[*program.File]generator{}} }

const awsLibrary = "aws-cdk-lib"

// Speaks reports whether a program is a construct library.
func Speaks(p *program.Program) bool {
	frameworks := []string{"constructs", awsLibrary, "@aws-cdk/core", "cdktf", "cdktn", "cdk8s"}
	return slices.ContainsFunc(frameworks, func(name string) bool { return p.Foreign[name] })
}

// Subjects finds constructs, and applies jsii's contract to the rest: programs implement an interface
// or extend an abstract class only if it is marked @subclassable.
func (d *Dialect) Subjects(c typescript.Context, name string, s *program.Symbol) []*api.Subject {
	subject := d.construct(c, name, s)
	if subject == nil {
		subject = c.Declared(name, s)
	}
	if contract := s.Decl(dts.Interface); subject.Kind == api.Interface && !d.IsData(contract.Decl) && !isSubclassable(contract.Decl) {
		subject.Flow = api.Returned
	}
	subject.Description = withoutVersion(subject.Description)
	return []*api.Subject{subject}
}

func isSubclassable(d *dts.Decl) bool { return strings.Contains(d.Doc, "@subclassable") }

// construct returns a class that is built with (scope, id, props), or nil.
func (d *Dialect) construct(c typescript.Context, name string, s *program.Symbol) *api.Subject {
	class := s.Decl(dts.Class)
	if class.Decl == nil || class.Abstract {
		return nil
	}
	constructor := c.Constructor(class)
	params := constructor.Params
	if len(params) < 2 || params[0].Type == nil || params[1].Type == nil {
		return nil
	}
	isScope := strings.HasSuffix(params[0].Type.Name, "Construct") || params[0].Name == "scope"
	if !isScope || params[1].Type.Name != "string" {
		return nil
	}
	var bag *dts.Member
	extra := params[2:]
	if len(extra) > 0 && isProps(constructor.Context, extra[0].Type) {
		bag = &extra[0]
		extra = extra[1:]
	}
	subject := c.Resource(name, s, constructor, bag, extra)
	subject.Token = token(c.Enter(class), class.Decl)
	return subject
}

// isProps reports whether a parameter's type is an object of settings, here or in another package.
func isProps(c typescript.Context, t *dts.Type) bool {
	if t == nil {
		return false
	}
	s := c.Resolve(t)
	return t.Kind == dts.Object || s != nil && !s.Is(dts.Class) && !s.Is(dts.Enum) && !isBehavioural(api.Leaf(t.Name))
}

// isBehavioural goes by jsii's rule that IBucket has behaviour, and BucketProps is data.
func isBehavioural(name string) bool {
	return len(name) > 1 && name[0] == 'I' && 'A' <= name[1] && name[1] <= 'Z'
}

// IsData is true of jsii's structs.
func (d *Dialect) IsData(decl *dts.Decl) bool {
	return !isBehavioural(decl.Name) && d.Plain.IsData(decl)
}

// Unwrap strips `| IResolvable`, and the classes that Terraform's generator puts around lists and maps.
func (d *Dialect) Unwrap(c typescript.Context, t *dts.Type) (*dts.Type, api.Wrappers) {
	switch {
	case !c.IsNested():
	case t.Kind == dts.Union && slices.ContainsFunc(t.Args, isResolvable):
		rest := slices.DeleteFunc(slices.Clone(t.Args), isResolvable)
		if len(rest) > 0 {
			return &dts.Type{Kind: dts.Union, Args: rest}, api.AsInput | api.Resolvable
		}
	case t.Kind == dts.Ref && d.generatorOf(c.Scope().File) == terraform:
		return collection(c, t), 0
	}
	return nil, 0
}

func isResolvable(t *dts.Type) bool { return t.Kind == dts.Ref && api.Leaf(t.Name) == "IResolvable" }

// Known gives a type of the AWS CDK one name, whichever of its subpaths it was imported from.
func (*Dialect) Known(_ string, s *program.Symbol) *api.Type {
	if s == nil {
		return nil
	}
	subpath, isSubpath := strings.CutPrefix(s.Package, awsLibrary+"/")
	if !isSubpath {
		return nil
	}
	module := strings.NewReplacer("-", "_", "/", ".").Replace(subpath)
	name := strings.TrimPrefix(api.Join(module, s.Name), "core.")
	return &api.Type{Form: api.Foreign, Name: api.Join(awsLibrary, name)}
}

// Annotate takes the provider's version out of links, and applies jsii's contract to abstract members.
func (*Dialect) Annotate(_ typescript.Context, d *dts.Decl, props []api.Prop) {
	for i := range props {
		props[i].Description = withoutVersion(props[i].Description)
		props[i].Abstract = props[i].Abstract && isSubclassable(d)
	}
}

var versionInLink = regexp.MustCompile(`(/providers/[\w-]+/[\w-]+/)\d[\w.-]*/`)

// withoutVersion keeps a new version of a Terraform provider from changing every comment.
func withoutVersion(doc api.Doc) api.Doc {
	if !strings.Contains(string(doc), "/providers/") {
		return doc
	}
	return api.Doc(versionInLink.ReplaceAllString(string(doc), "${1}latest/"))
}
