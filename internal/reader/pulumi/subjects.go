package pulumi

import (
	"path"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/reader/prose"
	"sdklog/internal/reader/typescript/dts"
)

// A linker builds the subjects of one module, and records what it reads to do so.
type linker struct {
	*module
	sdk      *SDK
	own      map[*source]bool
	envs     map[*dts.Scope]*env
	members  map[*dts.Decl]members
	busy     map[*dts.Decl]bool // the chain of declarations being followed
	queue    []unfilled
	level    int      // of the object being filled
	overflow bool     // types nest past the limit
	current  position // of the property being read
	last     position // the last property read before they did
}

type members struct {
	props []api.Prop
	ok    bool
}

// link gives the module the subjects of each of its sources, from known if that has them.
func (s *SDK) link(m *module, known map[*source][]*api.Subject) error {
	m.subjects = make(map[*source][]*api.Subject, len(m.sources))
	l := &linker{module: m, sdk: s, own: map[*source]bool{}, envs: map[*dts.Scope]*env{}, members: map[*dts.Decl]members{}, busy: map[*dts.Decl]bool{}}
	for _, src := range m.sources {
		l.own[src] = true
	}
	for _, src := range m.sources {
		subjects, done := known[src]
		if m.subjects[src] = subjects; done {
			continue
		}
		e := l.fileEnv(src)
		for _, d := range exported(src) {
			l.last, l.current = e.pos(d.Lines), e.pos(d.Lines)
			m.subjects[src] = append(m.subjects[src], l.subjectsOf(e, d)...)
			if l.fill(); l.overflow {
				line := s.offsets.Lines(l.last).First
				return tooDeep(l.last.file, line)
			}
		}
	}
	return nil
}

// exported returns the declarations that may be subjects, and of overloads only the first. It also
// accepts `declare class Widget {}` with `export { Widget }`.
func exported(src *source) (decls []*dts.Decl) {
	for _, first := range src.decls.Decls {
		namesakes := src.decls.Lookup(first.Name)
		if first != namesakes[0] || !slices.ContainsFunc(namesakes, func(d *dts.Decl) bool { return d.Exported }) {
			continue
		}
		for _, kind := range [...]dts.DeclKind{dts.Class, dts.Function, dts.Alias, dts.Enum} {
			if d := (&target{decls: namesakes}).decl(kind); d != nil {
				decls = append(decls, d)
			}
		}
	}
	return decls
}

// publicName is the folder path plus the declared name. Enums are kept under types/enums/ but
// exported by their module.
func (l *linker) publicName(src *source, name string) string {
	folder, _ := path.Split(src.file.Path[len(l.sdk.root):])
	return strings.ReplaceAll(strings.TrimPrefix(folder, "types/enums/"), "/", ".") + name
}

func (l *linker) subject(kind api.Kind, e *env, d *dts.Decl) *api.Subject {
	return &api.Subject{ID: api.ID{Kind: kind, Name: l.publicName(e.src, d.Name)}, File: e.src.file.Path, Notes: prose.Read(d.Doc), Origin: e.pos(d.Lines)}
}

// subjectsOf returns what a declaration contributes to the API, if anything.
func (l *linker) subjectsOf(e *env, d *dts.Decl) []*api.Subject {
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
	if src.script != nil {
		token = src.script.Invokes[d.Name]
	}
	// One whose token cannot be read has not gone away.
	return token, token != "" || slices.ContainsFunc(d.Members, isOptions)
}

func isOptions(param dts.Member) bool {
	if param.Type == nil {
		return false
	}
	return slices.ContainsFunc(append([]*dts.Type{param.Type}, param.Type.Args...), func(t *dts.Type) bool {
		return strings.HasPrefix(api.Leaf(t.Name), "Invoke") && strings.HasSuffix(t.Name, "Options")
	})
}

// signature returns the sides of a function or method. Positional arguments are inputs by their
// names, and a bare result is the output "result".
func (l *linker) signature(e *env, params []dts.Member, result *dts.Type) (input, output *api.Object) {
	params = slices.DeleteFunc(slices.Clone(params), isOptions)
	if len(params) == 1 && params[0].Name == "args" {
		input = side(l.props(e, params[0].Type))
	} else {
		props := l.ownProps(e, params, nil)
		for i := range props {
			props[i].Position = int32(i + 1)
		}
		input = side(sortProps(props), true)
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
