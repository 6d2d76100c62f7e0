package pulumi

import (
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/reader/typescript"
	"sdklog/internal/reader/typescript/dts"
	"sdklog/internal/reader/typescript/program"
)

// function returns a function that calls the provider, or nil for a helper.
func (d *Dialect) function(c typescript.Context, name string, s *program.Symbol) *api.Subject {
	decl := s.Decl(dts.Function)
	c = c.Enter(decl)
	subject := typescript.Subject(api.Function, name, decl.Decl)

	// getWidgetOutput is getWidget for inputs that are not known yet.
	if plain, isTwin := strings.CutSuffix(decl.Name, "Output"); isTwin {
		original := c.Resolve(&dts.Type{Name: plain})
		if original.Is(dts.Function) && d.invokes(c, original.Decl(dts.Function).Decl) && c.NameOf(original) != "" {
			subject.Same = c.NameOf(original)
			return subject
		}
	}
	if !d.invokes(c, decl.Decl) {
		return nil
	}
	subject.Token = d.script(c.Script()).Invokes[decl.Name]
	readCall(c, subject, decl.Type.Signature)
	return subject
}

// invokes is true also of a function whose token cannot be read: it has not gone away.
func (d *Dialect) invokes(c typescript.Context, decl *dts.Decl) bool {
	return d.script(c.Script()).Invokes[decl.Name] != "" || slices.ContainsFunc(decl.Type.Params, isInvokeOptions)
}

func isInvokeOptions(param dts.Member) bool {
	if param.Type == nil {
		return false
	}
	return slices.ContainsFunc(append([]*dts.Type{param.Type}, param.Type.Args...), func(t *dts.Type) bool {
		return strings.HasPrefix(api.Leaf(t.Name), "Invoke") && strings.HasSuffix(t.Name, "Options")
	})
}

// readCall gives a function or method its sides. Positional arguments are inputs by their names, and
// a bare result is the output "result".
func readCall(c typescript.Context, subject *api.Subject, call *dts.Signature) {
	c = c.Nested()
	subject.OptionsAt = int32(slices.IndexFunc(call.Params, isInvokeOptions) + 1)
	params := slices.DeleteFunc(slices.Clone(call.Params), isInvokeOptions)
	if len(params) == 1 && params[0].Name == "args" {
		c.Arguments(subject, &params[0])
	} else {
		var props []api.Prop
		for i := range params {
			p := c.Property(&params[i])
			p.Position = int32(i + 1)
			props = append(props, p)
		}
		subject.Input = &api.Object{Props: typescript.SortProps(props)}
	}

	subject.Output = &api.Object{}
	if call.Result == nil {
		return
	}
	c.NoteInside(call.Result, api.Returned)
	bare := c.Property(&dts.Member{Name: api.Result, Type: call.Result})
	if form := bare.Type.Form; form == api.ObjectOf || form == api.Unknown || bare.Type.Is("void") {
		subject.Output = c.Object(call.Result)
		subject.Returns = bare.Wrappers & api.Late
		return
	}
	bare.Origin = subject.Origin
	subject.Output.Props = []api.Prop{bare}
}
