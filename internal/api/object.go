package api

import (
	"slices"
	"strings"
)

// An Object is a set of properties. Objects refer to one another, in cycles too.
type Object struct {
	Props []Prop // sorted by name
	// Bases are what it inherits from, as far as their properties are not among Props: subjects (Ref),
	// and other packages' types (Foreign).
	Bases []*Type
	// Instance is set for a class that is not exported. Programs cannot make one, so they only ever read it.
	Instance bool
}

// Prop returns the named property, or nil.
func (o *Object) Prop(name string) *Prop {
	i, found := slices.BinarySearchFunc(o.Props, name, func(p Prop, name string) int { return strings.Compare(p.Name, name) })
	if !found {
		return nil
	}
	return &o.Props[i]
}

// The names of the properties that have none of their own.
const (
	Constructor = "constructor"
	Call        = "()"     // the object can be called
	AnyKey      = "[key]"  // it has a value for every key
	Result      = "result" // of a function
	LookUp      = "get"    // see [Subject.CanLookUp]
)

// A Prop is a property or method of an object, a parameter, a member of an enum, or a field of package.json.
type Prop struct {
	Name string // one segment
	Type *Type
	Notes
	Default       string // as the code gives it
	StatedDefault string // as the docs give it
	Origin        Origin
	Position      int32 // of a positional argument, from 1
	Wrappers      Wrappers
	Optional      bool // it may be left out, or be undefined
	Explicit      bool // although it may be undefined, it may not be left out
	Secret        bool
	Documented    bool
	SaysReplaces  bool // the docs say that changing it replaces the resource
	Method        bool
	Readonly      bool
	Static        bool
	Abstract      bool
	Rest          bool // it takes all further arguments, as an array
}

// Wrappers say which of a framework's types for late values stood around a type.
type Wrappers uint8

// The wrappers.
const (
	AsInput          Wrappers = 1 << iota // Input<T>: it takes a value, or one that is not known yet
	AsInputElements                       // Input<T>[]
	AsOutput                              // Output<T>: it is not known yet
	Resolvable                            // with either of the first two: it is spelt T | IResolvable
	AsOutputElements                      // Output<T>[]
	AsPromise                             // Promise<T>

	// Late are the wrappers from which a program must take the value out.
	Late = AsOutput | AsOutputElements | AsPromise
)

// Spell spells a type with its wrappers.
func (w Wrappers) Spell(t *Type) string {
	switch {
	case t.Form != ArrayOf && t.Form != MapOf:
	case w&AsInputElements != 0:
		t = &Type{Form: t.Form, Elems: []*Type{w.input(t.Elems[0])}}
	case w&AsOutputElements != 0:
		t = &Type{Form: t.Form, Elems: []*Type{wrap("Output", t.Elems[0])}}
	}
	switch {
	case w&AsInput != 0:
		t = w.input(t)
	case w&AsOutput != 0:
		t = wrap("Output", t)
	case w&AsPromise != 0:
		t = wrap("Promise", t)
	}
	return t.String()
}

func (w Wrappers) input(t *Type) *Type {
	if w&Resolvable != 0 {
		return &Type{Form: Union, Elems: []*Type{t, {Form: Named, Name: "IResolvable"}}}
	}
	return wrap("Input", t)
}

func wrap(name string, t *Type) *Type { return &Type{Form: Named, Name: name, Elems: []*Type{t}} }

// A Signature is one way to call a function.
type Signature struct {
	Generics   []Prop // as in [Subject]
	Params     []Prop // in order
	Result     Prop   // with the signature's own notes and origin
	Constructs bool   // it is called with new
}

// Walk visits each property of the objects that o reaches, each object once, at its shortest and
// then alphabetically first path. It does not enter functions, and stops when visit returns false.
func (o *Object) Walk(visit func(parent string, p *Prop) bool) {
	type step struct {
		*Object
		path string
	}
	if o == nil {
		return
	}
	seen := map[*Object]bool{o: true}
	for queue := []step{{o, ""}}; len(queue) > 0; queue = queue[1:] {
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
