// Package dts parses TypeScript declaration files. It knows nothing of Pulumi.
//
// It gets past all of the declaration syntax but models only what describes data: types that
// compute (conditional, mapped, function types) are kept as text. A declaration that does not parse
// becomes a [Broken] one with an [Error], and the rest of the file is still read.
package dts

// A File is one parsed .d.ts file. It never changes once parsed.
type File struct {
	Scope
	Errors []Error
	// Blocks are the top-level namespaces by name. The next version of the file shares those whose
	// text is unchanged, so the lines inside one are counted from its own start.
	Blocks map[string]Block
}

// A Block is the body of a top-level namespace.
type Block struct {
	Body   *Scope
	Offset int // add this to a line inside Body to get the file's line
	text   string
	errors []Error
}

// An Error is a declaration that could not be parsed.
type Error struct {
	Line    int
	Message string
	TooDeep bool // it passed the parser's limit on nesting
}

// A Scope is the top level of a file or the body of a namespace.
type Scope struct {
	Decls []*Decl
	Stars []string // the modules of `export * from`
	Block string   // the name of the Block that it is or lies in, if any
	names map[string][]*Decl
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

// A Span is a range of lines that starts with the doc comment.
type Span struct{ First, Name, Last int32 }

// A Decl is one declaration.
type Decl struct {
	Kind       DeclKind
	Exported   bool
	Abstract   bool
	Name       string
	Doc        string // the raw comment
	Lines      Span
	TypeParams []string
	Extends    []*Type
	Members    []Member // of a class, interface or enum; a function's parameters
	Type       *Type    // of an alias or variable; a function's result; a Ref to what an Import names
	Body       *Scope   // of a namespace or module
}

// MemberKind says what a member is.
type MemberKind uint8

// The kinds of member. Accessors, parameters and enum members are properties.
const (
	Property MemberKind = iota
	Method
	Constructor
	Index     // [key: string]: T
	Signature // a call or construct signature, or a mapped type's clause
)

// A Member is a part of a class, interface, object type or enum, or a parameter.
type Member struct {
	Name     string
	Doc      string
	Type     *Type // nil if not declared; a method's result
	Params   []Member
	Lines    Span
	Kind     MemberKind
	Optional bool
	Static   bool
	Hidden   bool // private or protected
}

// TypeKind says what form a type has.
type TypeKind uint8

// The forms of type.
const (
	Ref          TypeKind = iota // Name, which may be dotted or a keyword, with Args, inside Module if set
	String                       // the literal's value is Name
	Number                       // the literal's text is Name
	Array                        // of Args[0]
	Union                        // of Args
	Intersection                 // of Args
	Object                       // with Members
	Computed                     // any other; Name is its source text
)

// A Type is a type expression.
type Type struct {
	Kind    TypeKind
	Name    string
	Module  string
	Args    []*Type
	Members []Member
}
