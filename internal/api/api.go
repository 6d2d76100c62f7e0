// Package api is the model of an SDK's public surface: its resources, functions, methods and enums,
// and the graph of types behind their properties. Values never change once built, so successive
// versions share the subjects that did not change.
package api

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Kind is what a subject is.
type Kind string

// The kinds of subject.
const (
	Resource Kind = "resource"
	Function Kind = "function"
	Method   Kind = "method"
	Enum     Kind = "enum"
	Manifest Kind = "package" // package.json
)

// An ID is a subject's identity across versions.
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

// Module is the dotted folder of the subject; it is empty at the root.
func (id ID) Module() string {
	if id.Kind == Manifest {
		return ""
	}
	return Parent(id.Owner().Name)
}

// Parent returns a dotted name or path without its last segment.
func Parent(path string) string { return path[:max(strings.LastIndexByte(path, '.'), 0)] }

// Leaf returns the last segment of a dotted name or path.
func Leaf(path string) string { return path[strings.LastIndexByte(path, '.')+1:] }

// Join appends a segment to a dotted name or path, which may be empty.
func Join(path, segment string) string {
	if path == "" {
		return segment
	}
	return path + "." + segment
}

// A Package is the API of one version.
type Package struct {
	Name     string
	Version  string            // from package.json, as npm publishes it: without a leading v or build data
	Fields   map[string]string // package.json, by dotted path
	Subjects []*Subject        // in the order of ID.Compare
	Problems []Problem
	Offsets  map[Block]int // see Pos
}

// Subject returns the subject with an ID, or nil.
func (p *Package) Subject(id ID) *Subject {
	if i, ok := p.search(id); ok {
		return p.Subjects[i]
	}
	return nil
}

// Methods returns those of a resource.
func (p *Package) Methods(id ID) []*Subject {
	first, _ := p.search(ID{Name: id.Name + "."})
	end := first
	for end < len(p.Subjects) && p.Subjects[end].Owner() == id {
		end++
	}
	return p.Subjects[first:end]
}

func (p *Package) search(id ID) (int, bool) {
	return slices.BinarySearchFunc(p.Subjects, id, func(s *Subject, id ID) int { return s.Compare(id) })
}

// IsSDK reports whether there is any resource or function.
func (p *Package) IsSDK() bool {
	return slices.ContainsFunc(p.Subjects, func(s *Subject) bool { return s.Kind != Enum })
}

// A Problem is something that could not be read.
type Problem struct {
	File     string `json:"file"`
	Line     int    `json:"line"`
	Message  string `json:"message"`
	Dangling bool   `json:"-"` // the file parsed, but names a type that is not there
}

func (p Problem) String() string { return fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.Message) }

// A Block is a top-level namespace of a file, or with no name the rest of the file.
type Block struct{ File, Name string }

// A Pos is the lines of a declaration, counted from the start of its block so that they stay true
// in versions where the block has moved.
type Pos struct {
	*Block
	First, Last int32
}

// Lines returns the lines of pos in this version of its file.
func (p *Package) Lines(pos Pos) (first, last int) {
	offset := p.Offsets[*pos.Block]
	return offset + int(pos.First), offset + int(pos.Last)
}

// A Subject is a resource, function, method or enum.
type Subject struct {
	ID
	Token    string
	Doc      Doc
	Aliases  []string // former tokens, sorted
	Replaces []string // input paths that the SDK marks as replacing the resource, sorted
	Input    *Object  // an enum's members; nil where it could not be read
	Output   *Object  // nil for an enum, and where it could not be read
	Unnamed  bool     // an enum that lists values without naming them, as early SDKs do
	Pos      Pos
}

// Side says whether a property is given or returned.
type Side string

// The sides of a subject.
const (
	Input  Side = "input"
	Output Side = "output"
)

// Side returns the properties of one side.
func (s *Subject) Side(side Side) *Object {
	if side == Input {
		return s.Input
	}
	return s.Output
}

// An Object is a set of properties. Objects refer to one another, in cycles too.
type Object struct {
	Props []Prop // sorted by name
}

// Prop returns the named property, or nil.
func (o *Object) Prop(name string) *Prop {
	if i, ok := slices.BinarySearchFunc(o.Props, name, func(p Prop, name string) int { return strings.Compare(p.Name, name) }); ok {
		return &o.Props[i]
	}
	return nil
}

// A Prop is a property of an object, or a member of an enum.
type Prop struct {
	Name     string
	Type     *Type
	Doc      Doc
	Default  string
	Pos      Pos
	Position int32 // of a positional argument, from 1
	Optional bool
	Secret   bool
}
