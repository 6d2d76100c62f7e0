package pulumi

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/dts"
	"sdklog/internal/script"
)

// A linker builds the subjects of one folder, and records what it reads to do so.
type linker struct {
	sdk      *SDK
	reads    map[read]struct{}
	envs     map[*dts.Scope]*env
	declared map[*dts.Decl]declared
	members  map[*dts.Decl]members
	busy     map[*dts.Decl]bool // the chain of declarations being followed
	queue    []unfilled
	level    int     // of the object being filled
	overflow bool    // types nest past the limit
	last     api.Pos // the last property read before they did
}

type declared struct {
	typ      *api.Type
	optional bool
}

type members struct {
	props []api.Prop
	ok    bool
}

func (s *SDK) link(m *module) error {
	m.reads = map[read]struct{}{}
	l := &linker{
		sdk: s, reads: m.reads, envs: map[*dts.Scope]*env{},
		declared: map[*dts.Decl]declared{}, members: map[*dts.Decl]members{}, busy: map[*dts.Decl]bool{},
	}
	for _, src := range m.sources {
		e := l.fileEnv(src)
		for _, d := range src.decls.Decls {
			if d.Kind == dts.Import || !exported(src, d) {
				continue
			}
			l.last = e.pos(d.Lines)
			m.subjects = append(m.subjects, l.subjects(e, d)...)
			if l.fill(); l.overflow {
				line, _ := s.API.Lines(l.last)
				return tooDeep(l.last.File, line)
			}
		}
	}
	return nil
}

// exported also accepts `declare class Widget {}` with `export { Widget }`.
func exported(src *source, d *dts.Decl) bool {
	return d.Exported || slices.ContainsFunc(src.decls.Lookup(d.Name), func(other *dts.Decl) bool { return other.Exported })
}

// publicName is the folder path plus the declared name. Enums are kept under types/enums/ but
// exported by their module.
func (l *linker) publicName(src *source, name string) string {
	folder, _ := path.Split(src.file.Path[len(l.sdk.root):])
	return strings.ReplaceAll(strings.TrimPrefix(folder, "types/enums/"), "/", ".") + name
}

func (l *linker) subject(kind api.Kind, e *env, d *dts.Decl) *api.Subject {
	return &api.Subject{ID: api.ID{Kind: kind, Name: l.publicName(e.src, d.Name)}, Doc: api.Doc(d.Doc), Pos: e.pos(d.Lines)}
}

// subjects returns what a declaration contributes to the API, if anything.
func (l *linker) subjects(e *env, d *dts.Decl) []*api.Subject {
	switch d.Kind {
	case dts.Class:
		return l.resource(e, d)
	case dts.Function:
		if token, ok := invokes(e.src, d); ok {
			s := l.subject(api.Function, e, d)
			s.Token = token
			s.Input, s.Output = l.signature(e, d.Members, d.Type)
			return []*api.Subject{s}
		}
	case dts.Alias, dts.Enum:
		if members := l.enumMembers(&target{decls: e.scope.Lookup(d.Name), env: e}); members != nil {
			s := l.subject(api.Enum, e, d)
			s.Input, s.Unnamed = &api.Object{Props: members}, listsBareValues(d)
			return []*api.Subject{s}
		}
	}
	return nil
}

// invokes returns the token of a provider function. Helpers and the getXOutput twins are none.
func invokes(src *source, d *dts.Decl) (token string, ok bool) {
	if plain, twin := strings.CutSuffix(d.Name, "Output"); twin && src.decls.Lookup(plain) != nil {
		return "", false
	}
	if src.script == nil {
		return "", slices.ContainsFunc(d.Members, isOptions)
	}
	token = src.script.Invokes[d.Name]
	return token, token != ""
}

func isOptions(param dts.Member) bool {
	return param.Type != nil && strings.HasPrefix(api.Leaf(param.Type.Name), "Invoke") && strings.HasSuffix(param.Type.Name, "Options")
}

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
		if d = found.decl(dts.Class); d == nil {
			break
		}
		e = found.env
	}
	return "", false
}

var subscript = regexp.MustCompile(`\[[^]]*\]|\.\*`)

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
	for _, replaced := range impl.Replaces {
		s.Replaces = append(s.Replaces, subscript.ReplaceAllString(replaced, ""))
	}
	s.Replaces = sortedSet(s.Replaces)

	subjects := []*api.Subject{s}
	e = l.withParams(e, d)
	var args *dts.Type
	for i := range d.Members {
		switch m := &d.Members[i]; {
		case m.Kind == dts.Constructor && len(m.Params) > 1 && args == nil && m.Params[1].Name != "opts":
			args = m.Params[1].Type
		case m.Kind == dts.Method && impl.Calls[m.Name] != "":
			method := &api.Subject{ID: api.ID{Kind: api.Method, Name: api.Join(s.Name, m.Name)}, Token: impl.Calls[m.Name], Doc: api.Doc(m.Doc), Pos: e.pos(m.Lines)}
			method.Input, method.Output = l.signature(e, m.Params, m.Type)
			subjects = append(subjects, method)
		}
	}
	s.Input = side(l.props(e, args))
	s.Output = side(l.declaredProps(&target{decls: []*dts.Decl{d}, env: e}))
	annotate(s.Input, impl.SecretInputs, impl.Defaults)
	annotate(s.Output, impl.SecretOutputs, nil)
	return subjects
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

// signature returns the sides of a function or method. Positional arguments are inputs by their
// names, and a bare result is the output "result".
func (l *linker) signature(e *env, params []dts.Member, result *dts.Type) (input, output *api.Object) {
	params = slices.DeleteFunc(slices.Clone(params), isOptions)
	if len(params) == 1 && params[0].Name == "args" {
		input = side(l.props(e, params[0].Type))
	} else {
		input = side(sortProps(l.ownProps(e, params, nil)), true)
	}

	if result == nil {
		return input, &api.Object{}
	}
	bare := l.prop(e, &dts.Member{Name: "result", Type: result})
	if form := bare.Type.Form; form == api.ObjectOf || form == api.Unknown || bare.Type.Name == "void" {
		return input, side(l.props(e, result))
	}
	return input, &api.Object{Props: []api.Prop{bare}}
}
