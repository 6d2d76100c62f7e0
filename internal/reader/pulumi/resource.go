package pulumi

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/reader/prose"
	"sdklog/internal/reader/pulumi/script"
	"sdklog/internal/reader/typescript"
	"sdklog/internal/reader/typescript/dts"
	"sdklog/internal/reader/typescript/program"
)

// coreBase returns the core class that a class descends from, and whether it does so directly.
func coreBase(c typescript.Context, class program.Decl) (name string, direct bool) {
	for step := range typescript.MaxNesting {
		if class.Decl == nil || len(class.Extends) == 0 {
			break
		}
		base := c.Enter(class).Resolve(class.Extends[0])
		if name := inCore(class.Extends[0].Name, base); name != "" {
			return name, step == 0
		}
		if base.Is(dts.Broken) {
			return "Resource", false // then the token decides
		}
		class = base.Decl(dts.Class)
	}
	return "", false
}

// implementation returns what the script beside the context says of a class.
func (d *Dialect) implementation(c typescript.Context, class *dts.Decl) *script.Class {
	return cmp.Or(d.script(c.Script()).Classes[class.Name], &script.Class{})
}

// resource returns a resource and its methods, or nothing if the class is not one.
func (d *Dialect) resource(c typescript.Context, name string, s *program.Symbol) []*api.Subject {
	class := s.Decl(dts.Class)
	c = c.Enter(class)
	base, direct := coreBase(c, class)
	if class.Abstract || !strings.HasSuffix(base, "Resource") {
		return nil
	}
	// A subclass of another resource without a token of its own is a convenience, not a resource type.
	impl := d.implementation(c, class.Decl)
	if !direct && impl.Token == "" && base != "ComponentResource" {
		return nil
	}

	constructor := c.Constructor(class)
	bag, extra := arguments(constructor)
	subject := c.Resource(name, s, constructor, bag, extra)
	subject.OptionsAt = int32(slices.IndexFunc(constructor.Params, isResourceOptions) + 1)
	subject.CanLookUp = slices.ContainsFunc(class.Members, func(m dts.Member) bool { return m.Static && !m.Hidden && looksUpByID(&m) })
	subject.Token = token(impl.Token, base, direct)
	subject.Aliases = slices.DeleteFunc(sortedSet(impl.Aliases), func(alias string) bool { return alias == subject.Token })
	subject.Replaces = replacing(impl.Replaces, subject.Input)
	annotate(subject.Input, impl.SecretInputs, impl.Defaults)
	annotate(subject.Output, impl.SecretOutputs, nil)

	subjects := []*api.Subject{subject}
	for i := range class.Members {
		if m := &class.Members[i]; d.callsProvider(c, class.Decl, m) {
			method := &api.Subject{ID: api.ID{Kind: api.Method, Name: api.Join(name, m.Name)}, Token: impl.Calls[m.Name]}
			method.Notes = prose.Read(m.Doc)
			method.File = subject.File
			method.Origin = &m.Lines
			readCall(c, method, m.Type.Signature)
			subjects = append(subjects, method)
		}
	}
	return subjects
}

// token completes what a class gives its base. A base of the package's own may make any token of a bare word.
func token(given, base string, direct bool) string {
	switch {
	case given == "" || strings.Contains(given, ":"):
		return given
	case base == "ProviderResource":
		return "pulumi:providers:" + given
	case direct:
		return given
	}
	return ""
}

// callsProvider reports whether a member is a method that the provider serves. Without a script, its result tells.
func (d *Dialect) callsProvider(c typescript.Context, class *dts.Decl, m *dts.Member) bool {
	if m.Kind != dts.Method || m.Static || m.Hidden {
		return false
	}
	if c.Script() != nil || m.Type.Result == nil {
		return d.implementation(c, class).Calls[m.Name] != ""
	}
	inner, _ := d.Unwrap(c.Nested(), m.Type.Result)
	return inner != nil
}

// Skips leaves out of a resource's outputs what it shows in other ways, and what every resource has.
func (d *Dialect) Skips(c typescript.Context, class *dts.Decl, m *dts.Member) bool {
	if !c.IsNested() {
		return false
	}
	return m.Kind == dts.Constructor || m.Static && (looksUpByID(m) || m.Name == "isInstance") || d.callsProvider(c, class, m)
}

// looksUpByID is true of get(name, id), and not of a component's own method of that name.
func looksUpByID(m *dts.Member) bool {
	return m.Name == api.LookUp && m.Kind == dts.Method && slices.ContainsFunc(m.Type.Params, func(p dts.Member) bool { return p.Name == "id" })
}

// arguments picks the parameter whose properties are the inputs. A hand-written constructor may take
// more: (name, topic: Topic, handler: Handler, args?: Args).
func arguments(c typescript.Constructor) (bag *dts.Member, extra []dts.Member) {
	if len(c.Params) > 1 {
		extra = slices.DeleteFunc(slices.Clone(c.Params[1:]), isResourceOptions)
	}
	at := slices.IndexFunc(extra, func(m dts.Member) bool { return m.Name == "args" })
	if at < 0 && len(extra) > 0 && mayBeArguments(c.Context, extra[0].Type) {
		at = 0
	}
	if at < 0 {
		return nil, extra
	}
	bag = new(extra[at])
	return bag, slices.Delete(extra, at, at+1)
}

// mayBeArguments is false of a class, and of a type that has no named properties.
func mayBeArguments(c typescript.Context, t *dts.Type) bool {
	plain := []api.Form{api.Named, api.Literal, api.Choice, api.ArrayOf, api.Func}
	return !c.Resolve(t).Is(dts.Class) && !slices.Contains(plain, c.Type(t).Form)
}

func isResourceOptions(param dts.Member) bool {
	return param.Name == "opts" || param.Type != nil && strings.HasSuffix(param.Type.Name, "ResourceOptions")
}

var subscript = regexp.MustCompile(`\[[^]]*\]|\.\*`)

// PathOf turns a pattern of replaceOnChanges, such as rules[*].port, into a path.
func PathOf(pattern string) string { return subscript.ReplaceAllString(pattern, "") }

// replacing turns the patterns of replaceOnChanges into paths.
func replacing(patterns []string, inputs *api.Object) (paths []string) {
	for _, pattern := range sortedSet(patterns) {
		if pattern != "*" {
			paths = append(paths, PathOf(pattern))
		} else if inputs != nil {
			for i := range inputs.Props {
				paths = append(paths, inputs.Props[i].Name)
			}
		}
	}
	return sortedSet(paths)
}

func sortedSet(values []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(values)))
}

func annotate(o *api.Object, secrets []string, defaults map[string]string) {
	if o == nil {
		return
	}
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
