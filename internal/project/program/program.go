// Package program is the one form to which source files of every language are reduced. It keeps only
// what is needed to follow a value from where it is made to where it is used: there are no
// statements, no order and no arithmetic, and a variable holds all that is ever assigned to it.
//
// A type is written as a value of that type: `string[]` is a [List] of one [Text], and an interface
// is an [Object]. A class is an Object too, which stands for all its instances.
package program

import "fmt"

// Language is what a file is written in.
type Language string

// The languages.
const (
	TypeScript Language = "TypeScript" // and JavaScript
	Python     Language = "Python"
	Go         Language = "Go"
	YAML       Language = "YAML"
	Settings   Language = "settings" // a provider's configuration in a stack's YAML file
	Aliases    Language = "aliases"  // a tsconfig.json or package.json, which has only [File.Aliases]
)

// Op is the kind of an expression.
type Op uint8

// The kinds of expression, with the fields of [Expr] that each uses.
const (
	Unknown  Op = iota // a value about which nothing is known
	Nothing            // null, undefined, None or nil
	Text               // a string that is computed
	Literal            // the string Name
	Number             // any number
	Boolean            // true or false
	Object             // Parts are Fields and Spreads
	List               // Parts are the items, and Spreads
	Function           // Of is the result and Parts are the parameters: Variables, or an Object for Python's **kwargs

	Variable // any of Parts
	Import   // the module Name, as the import spells it
	Global   // Name, which the file does not declare
	Member   // Of.Name
	Item     // an item of the collection Of; Name is its index, if that is known
	Call     // Of(Parts), with or without new; an argument passed by keyword is a Field
	Instance // a value of the type Of

	Field  // Name: Of. Name is empty if it is computed
	Spread // ...Of; in a class, what it inherits
	Store  // Of.Name = Parts[0]. Name is empty if it is computed
	Fit    // Parts[0] is declared to have the type Of
)

// OwnPackage is the name under which a Go file imports the other files of its folder.
const OwnPackage = "."

// Constructor is the name of the field that is called when a class is.
const Constructor = "constructor"

// An Expr is one expression.
type Expr struct {
	Op        Op
	Declared  bool // it comes from a type, so it says what a value may be and not what it is
	Discarded bool // it is a statement, so its value is not used
	Line      int32
	Index     int32 // its number in the whole project, which package uses gives it
	Name      string
	Of        *Expr
	Parts     []*Expr
	File      *File
}

// IsValue reports whether the expression stands for itself, with nothing to work out.
func (e *Expr) IsValue() bool { return e.Op <= Function }

// LiteralText returns the text of a Literal, and "" for any other expression.
func (e *Expr) LiteralText() string {
	if e.Op != Literal {
		return ""
	}
	return e.Name
}

// Add appends to the expression's parts.
func (e *Expr) Add(parts ...*Expr) { e.Parts = append(e.Parts, parts...) }

// Place returns where the expression is written.
func (e *Expr) Place() Place { return Place{e.File.Path, int(e.Line)} }

// A File is one source file.
type File struct {
	Path     string // from the project's folder, with slashes
	Language Language
	Exprs    []*Expr
	Exports  *Expr // an Object
	Aliases  []Alias
}

// An Alias is another name for modules of the project. A * in the pattern stands for the same in the targets.
type Alias struct {
	Within  string // the folder whose files may use it
	Pattern string
	Targets []string // from the project's folder, the likeliest first
}

// A Place is a line of a file in the project.
type Place struct {
	File string
	Line int
}

// A SyntaxError says why a file could not be scanned.
type SyntaxError struct {
	Line    int
	Message string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }
