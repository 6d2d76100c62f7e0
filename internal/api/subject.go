package api

import (
	"cmp"
	"strings"
)

// Kind is what a subject is.
type Kind string

// The kinds of subject.
const (
	Resource  Kind = "resource"
	Function  Kind = "function"
	Method    Kind = "method" // of a resource, that calls its provider; any other method is a property
	Class     Kind = "class"
	Interface Kind = "interface"
	Alias     Kind = "type"
	Constant  Kind = "constant"
	Enum      Kind = "enum"
	Module    Kind = "module"  // always hidden: it only says that the name exists
	Manifest  Kind = "package" // package.json
)

// An ID says which subject is meant. Its name identifies it across versions; its kind may change.
type ID struct {
	Kind Kind   `json:"kind"`
	Name string `json:"name"` // such as shop.Widget, or shop.Widget.ping for a method
}

// Compare orders by name.
func (id ID) Compare(other ID) int {
	return cmp.Or(strings.Compare(id.Name, other.Name), cmp.Compare(id.Kind, other.Kind))
}

// Owner is the resource of a method, and otherwise the subject itself.
func (id ID) Owner() ID {
	if id.Kind == Method {
		return ID{Resource, Parent(id.Name)}
	}
	return id
}

// Module is the dotted name of what holds the subject; it is empty at the root.
func (id ID) Module() string {
	if id.Kind == Manifest {
		return ""
	}
	return Parent(id.Owner().Name)
}

// A Subject is what one public name stands for. Which of Input, Output, Type and Value it has
// depends on its kind:
//
//	resource                    Input, Output, and Type, whose object is Output
//	provider's function, method Input, Output
//	enum                        Input (the members), Type
//	class                       Type, with the statics and the constructor among its properties
//	interface, type             Type
//	function, constant          Value
//	package.json                Input (the fields, each with its value as Default)
//
// A name that is declared both as a type and as a value has Type and Value.
type Subject struct {
	ID
	Notes
	Token    string   // by which deployments know it; for package.json, the version
	Aliases  []string // former tokens, sorted
	Replaces []string // input paths that the code marks as replacing the resource, sorted

	Input, Output *Object  // nil where it could not be read
	InputName     string   // of the type that declares Input, if programs can name it
	RequiredBag   string   // the name of the parameter that takes Input, if a call cannot leave it out
	InheritsInput bool     // its constructor is that of a base, which tells the changes to Input
	OptionsAt     int32    // the place of the framework's own options among the arguments, from 1
	Returns       Wrappers // of a provider's function whose Output is an object: how the result arrives
	CanLookUp     bool     // a resource has a static get(name, id)
	Type          *Type    // what the name means in a type
	Value         *Type    // what it means in an expression
	Generics      []Prop   // type parameters: Type is the constraint, and Optional says that there is a default

	// Same is set if this is only another name for a subject or a module. It is the usual name.
	Same string
	// Hidden is set if the subject only repeats others, as a resource's arguments do. It has no page,
	// and its changes are told at those others.
	Hidden   bool
	Unnamed  bool // an enum that lists values without naming them, as early SDKs do
	Abstract bool
	Flow     Flow   // of the values of Type
	Links    []Link // the subjects that it mentions, sorted by name

	File   string // that declares it
	Origin Origin
}

// HasSides reports whether programs see the subject as named arguments and results: it is a resource,
// or calls a provider.
func (s *Subject) HasSides() bool {
	return s.Kind == Resource || s.Kind == Method || s.Kind == Function && s.Value == nil && s.Same == ""
}

// Side returns the properties of one side.
func (s *Subject) Side(side Side) *Object {
	if side == Input {
		return s.Input
	}
	return s.Output
}

// Side says whether a property is given or returned.
type Side string

// The sides of a subject.
const (
	Input  Side = "input"
	Output Side = "output"
)

// Opposite returns the other side, which is where a function's parameters lie.
func (s Side) Opposite() Side {
	if s == Input {
		return Output
	}
	return Input
}

// A Flow is the directions in which values pass between programs and the package.
type Flow uint8

// The flows.
const (
	Passed   Flow = 1 << iota // programs make them
	Returned                  // programs read them
	BothWays = Passed | Returned
)

// Reversed returns the flow of a function's parameters.
func (f Flow) Reversed() Flow {
	return [...]Flow{Passed: Returned, Returned: Passed, BothWays: BothWays}[f]
}

// A Link is one subject's mention of another.
type Link struct {
	Name string
	Base bool // it inherits from it, or is another name for it
	// Suggested is set for an enum that always stands beside string, as in `Size | string`. Any value fits.
	Suggested bool
	// Flow is that of the mentioned type, in a subject whose own values are Returned.
	Flow Flow
}

// Leads reports whether the users of a subject also depend on the one that it links to, which may be nil.
func (l Link) Leads(to *Subject) bool {
	return to != nil && (l.Base || to.Kind != Class && to.Kind != Resource)
}

// An Origin is a reader's note of where something is declared. It stays true in each version that shares
// the declaration, although its lines may move.
type Origin interface {
	File() string
}

// A Locator finds origins in one version's files.
type Locator interface {
	Lines(Origin) Lines
}

// Lines are those of a declaration in its file, counted from 1.
type Lines struct {
	File  string
	First int // of its comment, if it has one
	Name  int // where the declaration itself starts
	Last  int
}

// A Source is where a claim about a property comes from.
type Source string

// The sources; the empty one means that nothing makes the claim.
const (
	FromSDK  Source = "sdk"
	FromDocs Source = "docs"
)

// A Claim is a kind of fact that only a package's code shows.
type Claim uint8

// The claims. Each is about a value: a token, or the name or path of a property.
const (
	TokenClaim Claim = iota
	AliasClaim
	SecretInputClaim
	SecretOutputClaim
	DefaultClaim
	ReplacesClaim
)
