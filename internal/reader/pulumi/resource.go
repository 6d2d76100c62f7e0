package pulumi

import (
	"regexp"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/reader/prose"
	"sdklog/internal/reader/pulumi/script"
	"sdklog/internal/reader/typescript/dts"
)

// base returns the core class that a class descends from, and whether it does so directly.
func (l *linker) base(e *env, d *dts.Decl) (name string, direct bool) {
	for step := range MaxNesting {
		if len(d.Extends) == 0 {
			break
		}
		found := l.resolve(e, d.Extends[0])
		if name = found.inPulumi(); name != "" {
			return name, step == 0
		}
		if found.decl(dts.Broken) != nil {
			return "Resource", false // then the token decides
		}
		if d = found.decl(dts.Class); d == nil {
			break
		}
		e = found.env
	}
	return "", false
}

// resource returns a resource and its methods, or nothing if the class is not one.
func (l *linker) resource(e *env, d *dts.Decl) []*api.Subject {
	impl := &script.Class{}
	if e.src.script != nil && e.src.script.Classes[d.Name] != nil {
		impl = e.src.script.Classes[d.Name]
	}
	// A subclass of another resource without a token of its own is a convenience, not a resource type.
	base, direct := l.base(e, d)
	if d.Abstract || !strings.HasSuffix(base, "Resource") || !direct && impl.Token == "" {
		return nil
	}
	s := l.subject(api.Resource, e, d)
	if s.Token = impl.Token; base == "ProviderResource" && s.Token != "" && !strings.Contains(s.Token, ":") {
		s.Token = "pulumi:providers:" + s.Token
	}
	s.Aliases = slices.DeleteFunc(sortedSet(impl.Aliases), func(alias string) bool { return alias == s.Token })

	subjects := []*api.Subject{s}
	e = l.withParams(e, d)
	var params []dts.Member
	for i := range d.Members {
		switch m := &d.Members[i]; {
		case m.Kind == dts.Constructor && len(m.Params) > 1 && len(params) == 0:
			params = slices.DeleteFunc(slices.Clone(m.Params[1:]), isResourceOptions)
		case m.Kind == dts.Method && (impl.Calls[m.Name] != "" || e.src.js == nil && !m.Static && m.Type != nil && l.wrapped(e, m.Type) != nil):
			method := &api.Subject{ID: api.ID{Kind: api.Method, Name: api.Join(s.Name, m.Name)}, Token: impl.Calls[m.Name], File: s.File, Notes: prose.Read(m.Doc), Origin: e.pos(m.Lines)}
			method.Input, method.Output = l.signature(e, m.Params, m.Type)
			subjects = append(subjects, method)
		}
	}
	s.Input = l.inputs(e, params)
	s.Output = side(l.declaredProps(&target{decls: []*dts.Decl{d}, env: e}))
	annotate(s.Input, impl.SecretInputs, impl.Defaults)
	annotate(s.Output, impl.SecretOutputs, nil)
	s.Replaces = replacing(impl.Replaces, s.Input)
	return subjects
}

func isResourceOptions(param dts.Member) bool {
	return param.Name == "opts" || param.Type != nil && strings.HasSuffix(param.Type.Name, "ResourceOptions")
}

// inputs returns the properties of a constructor's arguments. Hand-written ones may take more:
// (name, topic: Topic, handler: Handler, args?: Args). Those are inputs by their own names.
func (l *linker) inputs(e *env, params []dts.Member) *api.Object {
	bag := slices.IndexFunc(params, func(m dts.Member) bool { return m.Name == "args" })
	if bag < 0 && len(params) > 0 && (params[0].Type == nil || l.resolve(e, params[0].Type).decl(dts.Class) == nil) {
		bag = 0
	}
	var args *dts.Type
	if bag >= 0 {
		args = params[bag].Type
		params = slices.Delete(params, bag, bag+1)
	}
	props, ok := l.props(e, args)
	if len(params) > 0 {
		props = sortProps(slices.Concat(props, l.ownProps(e, params, nil)))
	}
	return side(props, ok)
}

var subscript = regexp.MustCompile(`\[[^]]*\]|\.\*`)

// replacing turns the patterns of replaceOnChanges into paths.
func replacing(patterns []string, inputs *api.Object) (paths []string) {
	for _, pattern := range sortedSet(patterns) {
		if pattern != "*" {
			paths = append(paths, subscript.ReplaceAllString(pattern, ""))
		} else if inputs != nil {
			for _, p := range inputs.Props {
				paths = append(paths, p.Name)
			}
		}
	}
	return sortedSet(paths)
}

func sortedSet(values []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(values)))
}

func side(props []api.Prop, ok bool) *api.Object {
	if !ok {
		return nil
	}
	return &api.Object{Props: props}
}

func annotate(o *api.Object, secrets []string, defaults map[string]string) {
	if o == nil || len(secrets)+len(defaults) == 0 {
		return
	}
	o.Props = slices.Clone(o.Props)
	for _, name := range secrets {
		if p := o.Prop(name); p != nil {
			p.Secret = true
		}
	}
	for name, value := range defaults {
		if p := o.Prop(name); p != nil {
			p.Default = value
		}
	}
}
