package api

import (
	"slices"
	"strings"
)

// Form is the form of a type.
type Form uint8

// The forms of type. Those before Named are simple: code that walks a type does not go into their Elems.
const (
	Unknown  Form = iota // could not be read, so nothing is claimed about it
	Any                  // Name is "unknown" if a value must be checked before use
	Literal              // Name is the value as written; Elems[0] is its primitive
	Choice               // an enum called Name; Elems are its literals, sorted by Name
	Variable             // a type parameter called Name; Index tells it from the others in scope, and starts at 0 for the subject's own
	Named                // a type of the language, such as string or Promise; Elems are its type arguments
	Foreign              // another package's type; Elems are its type arguments
	Ref                  // the subject called Name; Elems are its type arguments
	ArrayOf              // Elems[0]; Name may be Readonly
	MapOf                // Elems[0]
	Union                // Elems
	ObjectOf             // Object, until detached; Name is as declared, or empty if inline

	Intersection // Elems
	Func         // Signatures
	Computed     // any other; Name is its text, with a Hole for each of Elems
)

// Hole marks where a computed type holds another.
const Hole = "\x00"

// Readonly is the name of an array that cannot be changed.
const Readonly = "readonly "

// A Type is a property's type, without its framework's wrappers.
type Type struct {
	Form       Form
	Unnamed    bool  // a Choice is a mere alias of literals, as early SDKs have; an object's name is not exported
	Nominal    bool  // a Literal belongs to an enum whose members must be named: the bare value does not fit
	Open       bool  // a primitive stands beside literals only to let others in, as `string & {}` does
	Taken      uint8 // of a Ref, a bit for each of the first arguments whose values it only takes, as Handler<T> does
	Index      int32
	Name       string
	Elems      []*Type
	Object     *Object
	Signatures []*Signature
}

// The types that most properties have.
var (
	String    = &Type{Form: Named, Name: "string"}
	Number    = &Type{Form: Named, Name: "number"}
	Boolean   = &Type{Form: Named, Name: "boolean"}
	Undefined = &Type{Form: Named, Name: "undefined"}
	Void      = &Type{Form: Named, Name: "void"}
	AnyType   = &Type{Form: Any}
	Unread    = &Type{Form: Unknown}
)

// Is reports whether t is the named type of the language.
func (t *Type) Is(name string) bool { return t.Form == Named && t.Name == name }

// IsLeaf reports whether no other type lies inside t. The values of an enum do not count.
func (t *Type) IsLeaf() bool {
	return t.Form < Named || t.Elems == nil && t.Object == nil && t.Signatures == nil
}

// Takes reports whether the values of a type argument flow against those of t.
func (t *Type) Takes(argument int) bool { return t.Taken>>argument&1 != 0 }

// ReadsTable is true of `keyof Events` and `Events[K]`. Their first part is a table of types, and no
// program makes a whole one.
func (t *Type) ReadsTable() bool {
	return t.Form == Computed && (t.Name == "keyof "+Hole || t.Name == Hole+"["+Hole+"]" && t.Elems[1].Form == Variable)
}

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
	spelt := map[string]bool{}
	seen := map[identity]bool{}
	for _, t := range types {
		for _, m := range t.Members() {
			if m.Form == Any || m.Form == Unknown {
				return m
			}
			key := m.spell(true)
			id := m.identity(key)
			if !seen[id] {
				members = append(members, member{m, key})
			}
			spelt[key] = true
			seen[id] = true
		}
	}
	slices.SortStableFunc(members, func(a, b member) int { return strings.Compare(a.key, b.key) })
	union := &Type{Form: Union}
	for _, m := range members {
		// "big" | string is string.
		if m.Form != Literal || !spelt[m.Elems[0].Name] {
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
	spelling, subject string
	object            *Type
}

func (t *Type) identity(spelling string) identity {
	id := identity{spelling: spelling}
	t.Walk(func(inner *Type) {
		switch inner.Form {
		case Choice, Ref:
			id.subject = inner.Name
		case ObjectOf, Func:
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

// Detached returns the type without its links into the graph of objects, so that it can be stored.
func (t *Type) Detached() *Type {
	if t.IsLeaf() {
		return t
	}
	detached := &Type{Form: t.Form, Name: t.Name}
	if t.Name == "" && t.Object != nil {
		detached.Name = t.Object.spellTag()
	}
	for _, elem := range t.Elems {
		detached.Elems = append(detached.Elems, elem.Detached())
	}
	for _, s := range t.Signatures {
		signature := &Signature{detachAll(s.Generics), detachAll(s.Params), s.Result.detached(), s.Constructs}
		detached.Signatures = append(detached.Signatures, signature)
	}
	return detached
}

func (p *Prop) detached() Prop {
	return Prop{Name: p.Name, Type: p.Type.Detached(), Optional: p.Optional, Explicit: p.Explicit, Rest: p.Rest, Wrappers: p.Wrappers}
}

func detachAll(props []Prop) (detached []Prop) {
	for i := range props {
		detached = append(detached, props[i].detached())
	}
	return detached
}

// Walk visits the type and those inside it, but not the properties of objects, the signatures of
// functions or the values of enums.
func (t *Type) Walk(visit func(*Type)) {
	visit(t)
	if t.Form >= Named {
		for _, elem := range t.Elems {
			elem.Walk(visit)
		}
	}
}
