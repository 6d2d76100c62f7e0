package api

import (
	"slices"
	"strings"
)

// Form is the form of a type.
type Form uint8

// The forms of type.
const (
	Unknown  Form = iota // could not be read, so nothing is claimed about it
	Any                  // accepts every value
	Named                // known by Name alone: a primitive, an asset, a class, another package's type
	Literal              // Name is the value as written; Elems[0] is its primitive
	Choice               // an enum called Name; Elems are its literals
	ArrayOf              // Elems[0]
	MapOf                // Elems[0]
	Union                // Elems
	ObjectOf             // Object, until detached; Name is as declared, or empty if inline
)

// A Type is a property's type, without Pulumi's Input and Output wrappers and without undefined.
type Type struct {
	Form    Form
	Unnamed bool // of a Choice: a mere alias of literals, as early SDKs have
	Name    string
	Elems   []*Type
	Object  *Object
}

// The types that most properties have.
var (
	String  = &Type{Form: Named, Name: "string"}
	Number  = &Type{Form: Named, Name: "number"}
	Boolean = &Type{Form: Named, Name: "boolean"}
	AnyType = &Type{Form: Any}
	Unread  = &Type{Form: Unknown}
)

// NewUnion returns the union of the types, flat, and in an order that does not depend on theirs.
func NewUnion(types []*Type) *Type {
	if len(types) == 1 {
		return types[0]
	}
	type member struct {
		*Type
		key string
	}
	var members []member
	has, seen := map[string]bool{}, map[identity]bool{}
	for _, t := range types {
		for _, m := range t.Members() {
			if m.Form == Any || m.Form == Unknown {
				return m
			}
			key := m.spell(true)
			if id := m.identity(key); !seen[id] {
				members, has[key], seen[id] = append(members, member{m, key}), true, true
			}
		}
	}
	slices.SortStableFunc(members, func(a, b member) int { return strings.Compare(a.key, b.key) })
	union := &Type{Form: Union}
	for _, m := range members {
		if m.Form != Literal || !has[m.Elems[0].Name] {
			union.Elems = append(union.Elems, m.Type)
		}
	}
	if len(union.Elems) == 1 {
		return union.Elems[0]
	}
	return union
}

// An identity tells apart types that are spelt alike: inline objects, and namesakes from two modules.
type identity struct {
	spelling, enum string
	object         *Type
}

func (t *Type) identity(spelling string) identity {
	id := identity{spelling: spelling}
	t.Walk(func(inner *Type) {
		switch inner.Form {
		case Choice:
			id.enum = inner.Name
		case ObjectOf:
			id.object = inner
		}
	})
	return id
}

// Members returns the members of a union, or else the type alone.
func (t *Type) Members() []*Type {
	if t.Form == Union {
		return t.Elems
	}
	return []*Type{t}
}

// String spells the type for a reader. Objects go unnamed, as their names mean nothing to a caller,
// except where a union has several.
func (t *Type) String() string { return t.spell(false) }

func (t *Type) spell(nameObjects bool) string {
	switch t.Form {
	case Unknown:
		return "unknown"
	case Any:
		return "any"
	case Choice:
		return Leaf(t.Name)
	case ArrayOf:
		if elem := t.Elems[0]; elem.Form == Union {
			return "(" + elem.spell(nameObjects) + ")[]"
		}
		return t.Elems[0].spell(nameObjects) + "[]"
	case MapOf:
		return "map<" + t.Elems[0].spell(nameObjects) + ">"
	case Union:
		objects := 0
		for _, m := range t.Elems {
			if m.Form == ObjectOf {
				objects++
			}
		}
		parts := make([]string, len(t.Elems))
		for i, m := range t.Elems {
			parts[i] = m.spell(nameObjects || objects > 1)
		}
		return strings.Join(parts, " | ")
	case ObjectOf:
		if !nameObjects {
			return "object"
		} else if t.Name == "" {
			return "{}"
		}
	}
	return t.Name
}

// Detached returns the type without its links into the graph of objects, so that it can be stored.
func (t *Type) Detached() *Type {
	if t.Form < ArrayOf {
		return t
	}
	detached := &Type{Form: t.Form, Name: t.Name}
	for _, elem := range t.Elems {
		detached.Elems = append(detached.Elems, elem.Detached())
	}
	return detached
}

// Walk visits the type and those inside it, but not the properties of objects or values of enums.
func (t *Type) Walk(visit func(*Type)) {
	visit(t)
	if t.Form >= ArrayOf {
		for _, elem := range t.Elems {
			elem.Walk(visit)
		}
	}
}

// Walk visits each property of the objects that o reaches, each object once, at its shortest and
// then alphabetically first path. It stops when visit returns false.
func (o *Object) Walk(visit func(parent string, p *Prop) bool) {
	type step struct {
		*Object
		path string
	}
	if o == nil {
		return
	}
	queue, seen := []step{{o, ""}}, map[*Object]bool{o: true}
	for ; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		for i := range at.Props {
			p := &at.Props[i]
			if !visit(at.path, p) {
				return
			}
			p.Type.Walk(func(t *Type) {
				if t.Object != nil && !seen[t.Object] {
					seen[t.Object] = true
					queue = append(queue, step{t.Object, Join(at.path, p.Name)})
				}
			})
		}
	}
}
