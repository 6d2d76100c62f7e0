package pulumi

import (
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/reader/prose"
	"sdklog/internal/reader/typescript/dts"
)

// An unfilled object waits in a queue, so that cycles and long chains need no recursion.
type unfilled struct {
	typ   *api.Type
	env   *env
	decl  *dts.Type
	level int
}

// object returns an object type whose properties fill will add.
func (l *linker) object(name string, e *env, t *dts.Type) *api.Type {
	typ := &api.Type{Form: api.ObjectOf, Name: name, Object: &api.Object{}}
	l.queue = append(l.queue, unfilled{typ, e, t, l.level + 1})
	return typ
}

// fill completes every queued object, breadth first, so that levels are the shortest distances.
func (l *linker) fill() {
	for ; len(l.queue) > 0; l.queue = l.queue[1:] {
		next := l.queue[0]
		// Where a chain is entered decides how deep it seems.
		l.fragile = l.fragile || next.level > MaxNesting/4
		if l.level = next.level; l.level > MaxNesting {
			l.overflow = true
			return
		}
		props, ok := l.props(next.env, next.decl)
		if next.typ.Object.Props = props; !ok {
			*next.typ = *api.Unread
		}
	}
	l.level = 0
}

// props returns the sorted properties of a type that describes an object, and whether all of them
// could be read. The slice may be shared.
func (l *linker) props(e *env, t *dts.Type) ([]api.Prop, bool) {
	if t == nil {
		return nil, true
	}
	if inner := l.wrapped(e, t); inner != nil {
		return l.props(e, inner)
	}
	switch t.Kind {
	case dts.Object:
		return sortProps(l.ownProps(e, t.Members, nil)), true
	case dts.Intersection, dts.Union:
		return l.combined(e, t)
	case dts.Ref:
		found := l.resolve(e, t)
		switch {
		case found == nil && reshapes(t):
			return l.reshaped(e, t)
		case found == nil:
			return nil, builtins[t.Name] != nil || t.Name == "void"
		case found.external != "":
			return nil, true // nothing of another package's is claimed, or ever changes
		}
		return l.declaredProps(found)
	}
	return nil, true
}

// declaredProps returns the properties of an interface, class or alias, with those it inherits.
func (l *linker) declaredProps(t *target) (props []api.Prop, ok bool) {
	if t.decls == nil || t.decl(dts.Broken) != nil || len(l.busy) > maxIndirection {
		return nil, false
	}
	first := t.decls[0]
	if known, done := l.members[first]; done {
		return known.props, known.ok
	}
	l.members[first], l.busy[first] = members{}, true
	defer delete(l.busy, first)

	ok = true
	for _, d := range t.decls {
		e, bases := l.withParams(t.env, d), d.Extends
		switch d.Kind {
		case dts.Alias:
			bases = []*dts.Type{d.Type}
		case dts.Class, dts.Interface:
			if own := l.ownProps(e, d.Members, l.defaults(e, d.Name)); props == nil {
				props = own
			} else {
				props = append(props, own...)
			}
		}
		for _, base := range bases {
			inherited, whole := l.props(e, base)
			props, ok = append(props, inherited...), ok && whole
		}
	}
	props = sortProps(props)
	l.members[first] = members{props, ok}
	return props, ok
}

func (l *linker) ownProps(e *env, members []dts.Member, defaults map[string]string) []api.Prop {
	props := make([]api.Prop, 0, len(members))
	for i := range members {
		if m := &members[i]; m.Kind == dts.Property && !m.Static && !m.Hidden && !strings.HasPrefix(m.Name, "#") {
			p := l.prop(e, m)
			p.Default = defaults[m.Name]
			props = append(props, p)
		}
	}
	return props
}

func (l *linker) prop(e *env, m *dts.Member) api.Prop {
	l.current = e.pos(m.Lines)
	typ, undefined := l.typ(e, m.Type, 0)
	p := api.Prop{Name: m.Name, Type: typ, Optional: m.Optional || undefined, Notes: prose.Read(m.Doc), Origin: e.pos(m.Lines)}
	first, _ := p.Description.FirstWord()
	p.Documented = first != ""
	p.SaysReplaces = prose.SaysReplaces(p.Description)
	if !l.overflow {
		l.last = e.pos(m.Lines)
	}
	return p
}

func (e *env) pos(lines dts.Span) position {
	return position{e.block, lines.First, lines.Name, lines.Last}
}

// defaults returns those that the script beside a nested type gives it.
func (l *linker) defaults(e *env, name string) map[string]string {
	l.note(read{e.src.file.Path, e.name, true})
	if byType := e.src.defaults(e.name); byType != nil {
		return byType[strings.ToLower(name)]
	}
	return nil
}

// sortProps sorts by name and keeps the first of each, which is the one that overrides.
func sortProps(props []api.Prop) []api.Prop {
	slices.SortStableFunc(props, func(a, b api.Prop) int { return strings.Compare(a.Name, b.Name) })
	return slices.CompactFunc(props, func(a, b api.Prop) bool { return a.Name == b.Name })
}

// combined merges A & B, or A | B, where a property is required only if every member requires it.
func (l *linker) combined(e *env, t *dts.Type) (props []api.Prop, ok bool) {
	ok = true
	required, parts := map[string]int{}, 0
	for _, arg := range t.Args {
		if arg.Kind == dts.Ref && arg.Name == "undefined" {
			continue
		}
		part, whole := l.props(e, arg)
		for _, p := range part {
			if !p.Optional {
				required[p.Name]++
			}
		}
		props, ok, parts = append(props, part...), ok && whole, parts+1
	}
	for i := range props {
		count := required[props[i].Name]
		props[i].Optional = count == 0 || t.Kind == dts.Union && count < parts
	}
	return sortProps(props), ok
}

// reshapes reports whether t is one of TypeScript's helpers that derive one object type from another.
func reshapes(t *dts.Type) bool {
	return (t.Name == "Omit" || t.Name == "Pick") && len(t.Args) == 2 || (t.Name == "Partial" || t.Name == "Required") && len(t.Args) == 1
}

func (l *linker) reshaped(e *env, t *dts.Type) ([]api.Prop, bool) {
	props, ok := l.props(e, t.Args[0])
	props = slices.Clone(props)
	if len(t.Args) == 1 {
		for i := range props {
			props[i].Optional = t.Name == "Partial"
		}
		return props, ok
	}
	listed := map[string]bool{t.Args[1].Name: true}
	for _, key := range t.Args[1].Args {
		listed[key.Name] = true
	}
	return slices.DeleteFunc(props, func(p api.Prop) bool { return listed[p.Name] == (t.Name == "Omit") }), ok
}
