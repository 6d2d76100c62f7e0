// Package pulumi is the dialect of Pulumi SDKs and component libraries. It finds resources and
// provider functions, takes what the declarations do not say from the scripts, strips Input and
// Output, and drops what the generator only repeats.
package pulumi

import (
	"maps"
	"path"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/reader/prose"
	"sdklog/internal/reader/pulumi/script"
	"sdklog/internal/reader/typescript"
	"sdklog/internal/reader/typescript/dts"
	"sdklog/internal/reader/typescript/program"
	"sdklog/internal/source/tarball"
)

// A Dialect reads one version.
type Dialect struct {
	typescript.Plain
	program   *program.Program
	scripts   map[*tarball.File]*script.File
	generated map[*program.File]bool
}

// New returns the dialect for a program.
func New(p *program.Program) *Dialect {
	return &Dialect{program: p, scripts: map[*tarball.File]*script.File{}, generated: map[*program.File]bool{}}
}

// Speaks reports whether a program is written for Pulumi.
func Speaks(p *program.Program) bool {
	if p.Foreign[corePackage] {
		return true
	}
	// The import may be what did not parse.
	for _, f := range p.Files {
		for _, d := range f.Decls {
			if d.Kind == dts.Class && d.Extends != nil && strings.HasPrefix(d.Extends[0].Name, "pulumi.") && f.Lookup("pulumi") == nil {
				return true
			}
		}
	}
	return false
}

// Role drops the nested types, the settings and the argument types, all of which resources show.
func (d *Dialect) Role(e program.Export) typescript.Role {
	s := e.Symbol
	var file *program.File
	switch {
	case s.Module != nil:
		file = s.Module.File
	case s.Decls != nil:
		file = s.Decls[0].Scope.File
	default:
		return typescript.Shown
	}
	isOnlyInterface := len(s.Decls) == 1 && s.Is(dts.Interface)
	switch {
	case d.repeatsResources(file), isOnlyInterface && (d.isGenerated(file) || isState(file, s.Key())):
		return typescript.Dropped
	case s.Is(dts.Variable) && file.Path == d.program.Root()+"config/vars.d.ts" && d.providerTakes(s.Key().Name):
		return typescript.Hidden
	case strings.HasPrefix(e.Name, "types."):
		return typescript.Secondary
	case holdsOnlyConstants(s):
		return typescript.Whole
	}
	return typescript.Shown
}

// repeatsResources is true of types/input.d.ts and types/shop/output.d.ts.
func (d *Dialect) repeatsResources(f *program.File) bool {
	name := strings.TrimPrefix(f.Path, d.program.Root())
	return strings.HasPrefix(name, "types/") && (strings.HasSuffix(name, "/input.d.ts") || strings.HasSuffix(name, "/output.d.ts"))
}

// providerTakes reports whether Provider has an input for a setting, and so tells its changes.
func (d *Dialect) providerTakes(setting string) bool {
	f := d.program.Files[d.program.Root()+"provider.d.ts"]
	return f != nil && slices.ContainsFunc(f.Lookup("ProviderArgs"), func(args *dts.Decl) bool {
		return slices.ContainsFunc(args.Members, func(m dts.Member) bool { return m.Name == setting })
	})
}

// isState is true of WidgetState, which repeats the outputs of Widget for its get.
func isState(f *program.File, d *dts.Decl) bool {
	class, ok := strings.CutSuffix(d.Name, "State")
	return ok && slices.ContainsFunc(f.Lookup(class), func(d *dts.Decl) bool { return d.Kind == dts.Class })
}

// isGenerated goes by the script, because the compiler drops the generator's warning from declarations.
func (d *Dialect) isGenerated(f *program.File) bool {
	generated, known := d.generated[f]
	if !known {
		js := d.program.Tree.File(program.ScriptOf(f.Path))
		generated = js != nil && script.Generated(js.Text)
		d.generated[f] = generated
	}
	return generated
}

// UsualName is the folder plus the declared name. Enums are kept under types/enums/, but exported by their module.
func (d *Dialect) UsualName(s *program.Symbol) string {
	folder, _ := path.Split(strings.TrimPrefix(s.Decls[0].Scope.File.Path, d.program.Root()))
	return strings.ReplaceAll(strings.TrimPrefix(folder, "types/enums/"), "/", ".") + s.Key().Name
}

// Subjects finds resources, provider functions, and the two forms that enums had in early SDKs.
func (d *Dialect) Subjects(c typescript.Context, name string, s *program.Symbol) []*api.Subject {
	var subject *api.Subject
	switch {
	case s.Is(dts.Class):
		return d.resource(c, name, s)
	case s.Is(dts.Function):
		subject = d.function(c, name, s)
	case holdsOnlyConstants(s):
		subject = constants(c, name, s)
	default:
		subject = c.Enum(name, s, true)
	}
	if subject == nil {
		return nil
	}
	return []*api.Subject{subject}
}

// holdsOnlyConstants is true of a namespace such as `module Sizes { const Big: Size; }`.
func holdsOnlyConstants(s *program.Symbol) bool {
	if len(s.Decls) != 1 || !s.Is(dts.Namespace) || len(s.Key().Body.Decls) == 0 {
		return false
	}
	return !slices.ContainsFunc(s.Key().Body.Decls, func(d *dts.Decl) bool { return d.Kind != dts.Variable })
}

// constants reads such a namespace as one constant, so that its hundreds of names make one page and one entry.
func constants(c typescript.Context, name string, s *program.Symbol) *api.Subject {
	object := &api.Object{}
	inside := c.Inside(s.Decls[0]).Nested()
	for _, d := range s.Key().Body.Decls {
		object.Props = append(object.Props, inside.Property(&dts.Member{Name: d.Name, Doc: d.Doc, Type: d.Type, Lines: d.Lines}))
	}
	object.Props = typescript.SortProps(object.Props)
	subject := typescript.Subject(api.Constant, name, s.Key())
	subject.Value = &api.Type{Form: api.ObjectOf, Object: object}
	return subject
}

// Annotate adds the defaults that the script gives a nested type, and what the docs say of replacement.
func (d *Dialect) Annotate(c typescript.Context, decl *dts.Decl, props []api.Prop) {
	if !c.IsNested() || decl != nil && decl.Kind == dts.Class || strings.HasSuffix(c.Scope().File.Path, "/output.d.ts") {
		return
	}
	var defaults map[string]string
	if js := c.Script(); js != nil && decl != nil {
		defaults = d.nestedDefaults(js)[c.Scope().Name][strings.ToLower(decl.Name)]
	}
	for i := range props {
		props[i].Default = defaults[props[i].Name]
		props[i].SaysReplaces = prose.SaysReplaces(props[i].Description)
	}
}

// SameScript is true of a namespace of nested types whose defaults did not change.
func (d *Dialect) SameScript(old, now *tarball.File, unit dts.Unit) bool {
	if unit.Block == "" {
		return false
	}
	was, is := d.nestedDefaults(old), d.nestedDefaults(now)
	for _, namespaces := range []script.Defaults{was, is} {
		for name := range namespaces {
			inUnit := name == unit.Block || strings.HasPrefix(name, unit.Block) && name[len(unit.Block)] == '.'
			if inUnit && !maps.EqualFunc(was[name], is[name], maps.Equal) {
				return false
			}
		}
	}
	return true
}

func (d *Dialect) nestedDefaults(js *tarball.File) script.Defaults {
	return d.script(js).Defaults
}

// script reads a script, which may be nil.
func (d *Dialect) script(js *tarball.File) *script.File {
	if js == nil {
		return &script.File{}
	}
	if d.scripts[js] == nil {
		d.scripts[js] = script.Read(js.Text)
	}
	return d.scripts[js]
}
