// Package dts parses TypeScript declaration files. It knows no framework, and resolves no name.
//
// A declaration that does not parse becomes a [Broken] one with an [Error], and the rest of the file
// is still read.
package dts

// A File is one parsed .d.ts file. It never changes once parsed.
type File struct {
	Scope
	Errors  []Error
	Imports []string // every module that it names, once
	// Blocks are the top-level namespaces by name. The next version of the file shares those whose
	// text is unchanged, so the lines inside one are counted from its own start.
	Blocks map[string]Block
}

// A Block is the body of a top-level namespace.
type Block struct {
	Body    *Scope
	Offset  int // add this to a line inside Body to get the file's line
	text    string
	errors  []Error
	imports []string
}

// An Error is a declaration that could not be parsed.
type Error struct {
	Line     int
	Message  string
	Nameless bool // it is not known what it declared, so it may have been any export
	TooDeep  bool // it passed the parser's limit on nesting
}

// A Unit is a part of a file that is parsed as a whole: a [Block], or with no name the rest.
type Unit struct{ File, Block string }

// A Scope is the top level of a file or the body of a namespace.
type Scope struct {
	Decls []*Decl
	Stars []string // the modules of `export * from`
	// Sealed is set if it has a statement such as `export {}`. Without one, all that it declares is exported.
	Sealed bool
	Unit   *Unit
	names  map[string][]*Decl
}

// Lookup returns what the scope declares or imports under a name. A name may have several
// declarations, such as a class and a namespace.
func (s *Scope) Lookup(name string) []*Decl { return s.names[name] }

func (s *Scope) add(d *Decl) {
	if s.names == nil {
		s.names = map[string][]*Decl{}
	}
	s.Decls = append(s.Decls, d)
	s.names[d.Name] = append(s.names[d.Name], d)
}

// DeclKind says what a declaration declares.
type DeclKind uint8

// The kinds of declaration.
const (
	Broken DeclKind = iota
	Class
	Interface
	Alias
	Function
	Variable
	Enum
	Namespace
	Module // declare module "x", declare global
	Import // a name for something else: an import, or an export under another name or from another module
)

// The names under which a module's unnamed exports are declared.
const (
	Default  = "default"
	Assigned = "export=" // export = x
)

// A Span is the lines of a declaration, counted from the start of its unit.
type Span struct {
	Unit              *Unit
	First, Name, Last int32 // the start of its comment, its own start, and its end
}

// File returns the path of the file.
func (s *Span) File() string { return s.Unit.File }

// A Decl is one declaration.
type Decl struct {
	Kind        DeclKind
	Exported    bool // by keyword
	TypeOnly    bool // an import or export that leaves out the value
	OnlyDefault bool // it is exported as the default, and not by its name
	Abstract    bool
	Name        string
	Doc         string // the raw comment
	Lines       Span
	Generics    []Member
	Extends     []*Type
	Members     []Member // of a class, interface or enum
	Type        *Type    // of an alias, variable or function; a Ref to what an Import names
	Body        *Scope   // of a namespace or module
}

// MemberKind says what a member is.
type MemberKind uint8

// The kinds of member. Parameters, type parameters and enum members are properties.
const (
	Property MemberKind = iota
	Getter
	Setter
	Method
	Constructor
	Index   // [key: string]: T
	Call    // a call or construct signature
	Mapping // [K in Keys]: T; its Type is the whole mapped type
)

// A Member is a part of a class, interface, object type or enum, a parameter, or a type parameter.
type Member struct {
	Name     string
	Doc      string
	Type     *Type // nil if not declared; a method's is a Func, and a type parameter's is its constraint
	Default  *Type // of a type parameter
	Lines    Span
	Kind     MemberKind
	Optional bool
	Static   bool
	Hidden   bool // private or protected
	Readonly bool
	Abstract bool
	Rest     bool
	Keyed    bool // its name is an expression in brackets, such as [Symbol.iterator]
}

// TypeKind says what form a type has.
type TypeKind uint8

// The forms of type.
const (
	Ref          TypeKind = iota // Name, which may be dotted or a keyword, with Args, inside Module if set
	Typeof                       // the value that is named as by a Ref
	String                       // the literal's value is Name
	Number                       // the literal's text is Name
	Array                        // of Args[0]
	Union                        // of Args
	Intersection                 // of Args
	Object                       // with Members
	Func                         // with a Signature
	Computed                     // any other; Name is its text, with a Hole for each of Args
)

// Hole marks where a computed type holds another.
const Hole = "\x00"

// A Type is a type expression.
type Type struct {
	Kind     TypeKind
	Readonly bool // of an array
	Name     string
	Module   string
	Args     []*Type
	Members  []Member // of a computed type, the variables that it declares
	*Signature
}

// A Signature is that of a function.
type Signature struct {
	Generics   []Member
	Params     []Member
	Result     *Type // nil if not declared
	Constructs bool
}
