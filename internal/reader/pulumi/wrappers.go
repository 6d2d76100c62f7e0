package pulumi

import (
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/reader/typescript"
	"sdklog/internal/reader/typescript/dts"
	"sdklog/internal/reader/typescript/program"
)

const corePackage = "@pulumi/pulumi"

// inCore returns what a name is called in the core library, if it lies there. s is what it refers to.
func inCore(name string, s *program.Symbol) string {
	switch {
	case s == nil && strings.HasPrefix(name, "pulumi."): // its import may be what did not parse
		return api.Leaf(name)
	case s != nil && (s.Package == corePackage || strings.HasPrefix(s.Package, corePackage+"/")):
		return api.Leaf(s.Name)
	}
	return ""
}

// Unwrap strips Input<T> and Output<T>, and the promise that a provider's function returns.
func (*Dialect) Unwrap(c typescript.Context, t *dts.Type) (*dts.Type, api.Wrappers) {
	if t.Kind != dts.Ref || len(t.Args) != 1 {
		return nil, 0
	}
	if t.Name == "Promise" && c.IsNested() {
		return t.Args[0], api.AsPromise
	}
	switch inCore(t.Name, c.Resolve(t)) {
	case "Input":
		return t.Args[0], api.AsInput
	case "Output", "OutputInstance":
		return t.Args[0], api.AsOutput
	}
	return nil, 0
}

// plainTypes are those of the core library that stand for plain ones.
var plainTypes = map[string]*api.Type{
	"ID": api.String, "URN": api.String, "Inputs": {Form: api.MapOf, Elems: []*api.Type{api.AnyType}},
	"Asset": {Form: api.Named, Name: "asset"}, "Archive": {Form: api.Named, Name: "archive"},
}

// Known gives a type of the core library one name, whichever of its files it was imported from.
func (*Dialect) Known(name string, s *program.Symbol) *api.Type {
	core := inCore(name, s)
	if core == "" || plainTypes[core] != nil {
		return plainTypes[core]
	}
	if strings.HasSuffix(core, "Resource") || strings.HasSuffix(core, "Options") {
		return &api.Type{Form: api.Foreign, Name: "pulumi." + core}
	}
	return nil
}

// OptionalInputs says how most optional inputs are spelt, or nothing if there are none.
func OptionalInputs(p *program.Program) string {
	var with, without int
	for _, f := range p.Files {
		for _, d := range f.Decls {
			for i := 0; d.Kind == dts.Interface && i < len(d.Members); i++ {
				m := &d.Members[i]
				if !m.Optional || m.Type == nil || len(m.Type.Args) != 1 || !strings.HasSuffix(m.Type.Name, "Input") {
					continue
				}
				if inner := m.Type.Args[0]; inner.Kind == dts.Union && inner.Args[len(inner.Args)-1].Name == "undefined" {
					with++
				} else {
					without++
				}
			}
		}
	}
	switch {
	case with > without:
		return "Input<T | undefined>"
	case without > 0:
		return "Input<T>"
	}
	return ""
}
