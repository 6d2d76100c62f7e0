package typescript

import (
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/reader/typescript/dts"
	"sdklog/internal/reader/typescript/program"
)

// An unfilled object waits in a queue, so that cycles and long chains need no recursion.
type unfilled struct {
	typ     *api.Type
	context Context
	level   int
	origin  *dts.Span // of the property that leads to it

	symbol *program.Symbol // a class or interface, which the context has entered
	inline *dts.Type       // or else any type that describes an object
}

// members are the parts of an object.
type members struct {
	api.Object
	unread bool // some could not be read
}

// object returns an object type whose properties fill will add.
func (c Context) object(waiting unfilled) *api.Type {
	waiting.typ = &api.Type{Form: api.ObjectOf, Object: &api.Object{}}
	waiting.context = c
	waiting.context.allBases = false
	waiting.level = c.level + 1
	waiting.origin = c.current
	c.queue = append(c.queue, waiting)
	return waiting.typ
}

// inlineObject converts a type without a name. Each is converted once, as a cycle may lead back to it.
func (c Context) inlineObject(t *dts.Type) *api.Type {
	if instance := c.instance(); instance != nil {
		if instance.objects[t] == nil {
			instance.objects[t] = c.object(unfilled{inline: t})
		}
		return instance.objects[t]
	}
	key := memoKey{object: t, nested: c.nested}
	if _, known := c.work.types[key]; !known {
		c.work.types[key] = converted{Type: c.object(unfilled{inline: t})}
	}
	return c.work.types[key].Type
}

// fill completes every queued object, breadth first, so that levels are the shortest distances.
func (l *linker) fill() {
	for ; len(l.queue) > 0 && l.overflow == nil; l.queue = l.queue[1:] {
		next := l.queue[0]
		l.level = next.level
		l.current = next.origin
		if l.level > MaxNesting {
			next.context.noteOverflow()
		}
		var m members
		if next.symbol != nil {
			m = next.context.declaredMembers(next.symbol)
		} else {
			m = next.context.membersOf(next.inline)
		}
		*next.typ.Object = m.Object
		if next.symbol.Is(dts.Class) && next.context.NameOf(next.symbol) == "" {
			next.typ.Object.Instance = true
			next.typ.Object.Props = slices.DeleteFunc(slices.Clone(m.Props), func(p api.Prop) bool { return p.Static })
		}
		if m.unread {
			*next.typ = *api.Unread
		}
	}
	l.level = 0
}

// Object returns the properties of a type that describes an object, or nil if they cannot be read.
// A nil type has none.
func (c Context) Object(t *dts.Type) *api.Object { return c.membersOf(t).whole() }

// Members returns the properties of the class or interface that the context has entered, or nil if they cannot be read.
func (c Context) Members(s *program.Symbol) *api.Object { return c.declaredMembers(s).whole() }

// whole returns an object that the caller may change.
func (m members) whole() *api.Object {
	if m.unread {
		return nil
	}
	return &api.Object{Props: slices.Clone(m.Props), Bases: m.Bases}
}

// add adds members that those already there override.
func (m *members) add(other members) {
	if m.Props == nil {
		m.Props = slices.Clip(other.Props)
	} else if len(other.Props) > 0 {
		m.Props = SortProps(slices.Concat(m.Props, other.Props))
	}
	for _, base := range other.Bases {
		if !slices.ContainsFunc(m.Bases, func(known *api.Type) bool { return known.String() == base.String() }) {
			m.Bases = append(m.Bases, base)
		}
	}
	m.unread = m.unread || other.unread
}

// SortProps sorts by name and keeps the first of each, which is the one that overrides.
func SortProps(props []api.Prop) []api.Prop {
	slices.SortStableFunc(props, func(a, b api.Prop) int { return strings.Compare(a.Name, b.Name) })
	return slices.CompactFunc(props, func(a, b api.Prop) bool { return a.Name == b.Name })
}

func onlyBase(t *api.Type) members { return members{Object: api.Object{Bases: []*api.Type{t}}} }

// membersOf writes out a type that describes an object. The result may be shared.
func (c Context) membersOf(t *dts.Type) members {
	if t == nil {
		return members{}
	}
	if inner, _ := c.dialect.Unwrap(c, t); inner != nil {
		return c.membersOf(inner)
	}
	switch t.Kind {
	case dts.Object:
		return members{Object: api.Object{Props: c.properties(nil, t.Members)}}
	case dts.Intersection, dts.Union:
		return c.combined(t)
	case dts.Computed, dts.Typeof:
		return onlyBase(c.Type(t))
	case dts.Ref:
		return c.membersByName(t)
	}
	return members{}
}

func (c Context) membersByName(t *dts.Type) members {
	s := c.Resolve(t)
	switch {
	case keywords[t.Name] != nil:
		return members{}
	case c.variable(t.Name) != nil:
		return onlyBase(c.variable(t.Name))
	case s == nil && t.Name == "Readonly" && len(t.Args) == 1:
		return c.membersOf(t.Args[0])
	case s == nil && reshapes(t) && c.canReshape(t):
		return c.reshaped(t)
	case s == nil || s.Package != "":
		base := c.Type(t)
		if base.Form == api.Unknown {
			return members{unread: true}
		}
		return onlyBase(base)
	case s.Decls == nil || s.Is(dts.Broken) || c.chain > program.MaxChain:
		return members{unread: true}
	case typeDecl(s).Decl == nil:
		return c.membersOfValue(s)
	}

	d := typeDecl(s)
	c.chain++
	defer func() { c.chain-- }()
	if len(d.Generics) > 0 {
		if c.instance() != nil && c.instance().depth > maxInstanceDepth*2 {
			return onlyBase(byName(d, nil))
		}
		return c.instantiate(d, c.all(t.Args, 0)).declaredMembers(s)
	}
	inner := c.Enter(d)
	key := memoKey{decl: d.Decl, nested: c.nested, allBases: c.allBases}
	if _, known := c.members[key]; !known {
		c.members[key] = members{} // in case it extends itself
		c.members[key] = inner.declaredMembers(s)
	}
	return c.members[key]
}

// declaredMembers returns those of a class, interface or alias that the context has entered.
func (c Context) declaredMembers(s *program.Symbol) (m members) {
	first := typeDecl(s)
	if first.Kind == dts.Alias {
		return c.membersOf(first.Type)
	}
	var inherited members
	for _, d := range s.Decls {
		if d.Kind != dts.Class && d.Kind != dts.Interface {
			continue
		}
		// Merged declarations repeat the type parameters of the first.
		at := c
		if d != first {
			at = c.Enter(d)
			at.variables = c.variables
		}
		own := at.properties(d.Decl, d.Members)
		m.add(members{Object: api.Object{Props: joinOverloads(m.Props, own)}})
		for _, base := range d.Extends {
			inherited.add(at.inherit(base))
		}
	}
	m.add(inherited)
	return m
}

// inherit returns what a base gives. One that is a subject is only named, since its changes are told there.
func (c Context) inherit(base *dts.Type) members {
	s := c.Resolve(base)
	isType := typeDecl(s).Decl != nil && !s.Is(dts.Broken)
	if isType && !c.allBases && (!c.nested || !c.isData(s)) && c.NameOf(s) != "" {
		return onlyBase(c.Type(base))
	}
	return c.membersOf(base)
}

// membersOfValue returns what a class gets from `extends Base_1`, where Base_1 is a constant that a mixin made.
func (c Context) membersOfValue(s *program.Symbol) (m members) {
	d := s.Decl(dts.Variable)
	if d.Decl == nil || d.Type == nil {
		return members{}
	}
	c.chain++
	defer func() { c.chain-- }()
	c = c.Enter(d)
	parts := []*dts.Type{d.Type}
	if d.Type.Kind == dts.Intersection {
		parts = d.Type.Args
	}
	for _, part := range parts {
		var constructors []*dts.Member
		var statics []dts.Member
		if part.Kind == dts.Func {
			constructors = append(constructors, &dts.Member{Kind: dts.Constructor, Type: part, Lines: d.Lines})
		}
		for _, member := range part.Members {
			if member.Kind == dts.Call && member.Type.Constructs {
				member.Kind = dts.Constructor
				constructors = append(constructors, &member)
			} else {
				member.Static = true
				statics = append(statics, member)
			}
		}
		switch {
		case constructors != nil:
			m.add(members{Object: api.Object{Props: SortProps(append(c.properties(nil, statics), c.method(constructors)))}})
			m.add(c.declareInner(constructors[0].Type.Generics).inherit(constructors[0].Type.Result))
		case part.Kind == dts.Typeof:
			m.add(c.inherit(&dts.Type{Name: part.Name, Module: part.Module}))
		default:
			m.add(onlyBase(&api.Type{Form: api.Foreign, Name: c.Type(part).String()}))
		}
	}
	return m
}
