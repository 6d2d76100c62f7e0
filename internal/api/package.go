// Package api is the model of a package's public API. It knows no language and no parser.
//
// A [Package] is a list of subjects, each with a public name. A [Subject] holds its own properties
// and the graph of unnamed types behind them, and refers to other subjects by name alone. Values never
// change once built, so successive versions share the subjects that did not change.
package api

import (
	"fmt"
	"slices"
	"strings"
)

// A Dialect is the framework that a package is written for.
type Dialect string

// The dialects.
const (
	Plain  Dialect = ""
	Pulumi Dialect = "pulumi"
	CDK    Dialect = "cdk"
)

// ManifestID is the subject that stands for package.json.
var ManifestID = ID{Kind: Manifest, Name: "package.json"}

// A Package is the API of one version.
type Package struct {
	Name     string
	Version  string // from package.json, as npm publishes it: without a leading v or build data
	Dialect  Dialect
	Manifest *Subject   // nil if package.json cannot be read
	Subjects []*Subject // by name; no two have the same
	Problems []Problem
	Locator  Locator
}

// Subject returns the subject with a name, or nil.
func (p *Package) Subject(name string) *Subject {
	if name == ManifestID.Name {
		return p.Manifest
	}
	i, found := slices.BinarySearchFunc(p.Subjects, name, func(s *Subject, name string) int { return strings.Compare(s.Name, name) })
	if !found {
		return nil
	}
	return p.Subjects[i]
}

// IsSDK reports whether there is any resource, or any function that calls a provider.
func (p *Package) IsSDK() bool {
	return slices.ContainsFunc(p.Subjects, (*Subject).HasSides)
}

// A Problem is something that could not be read.
type Problem struct {
	File     string `json:"file"`
	Line     int    `json:"line"`
	Message  string `json:"message"`
	Dangling bool   `json:"-"` // the file parsed, but names a type that is not there
	// Module is set if an export is what could not be read. It is the name that may be missing for that,
	// with all that it holds; or a module's name and a dot, for anything in that module.
	Module string `json:"-"`
}

func (p Problem) String() string { return fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.Message) }

// MayHide reports whether a subject of another version may be missing only because of the problem.
func (p Problem) MayHide(s *Subject) bool {
	if p.Module == "." || p.Module != "" && strings.HasPrefix(s.Name+".", strings.TrimSuffix(p.Module, ".")+".") {
		return true
	}
	return !p.Dangling && p.File == s.File
}

// The fields that the reader adds to those of package.json.
const (
	OptionalInputs = "optional inputs" // how most optional inputs are spelt
	OneValue       = "export ="        // it is there if requiring the package gives one value, and not a module
)
