package apidiff

import (
	"slices"

	"sdklog/internal/api"
)

// A Version is all that a comparison may ask of one version. What [Comparer.Name] returns depends on
// these answers alone, and so holds for any other two versions that give the same.
type Version interface {
	// Subject returns the subject with a name, or nil.
	Subject(name string) *api.Subject
	// Outline returns the zero value if there is no such subject. Ask this where it is enough: it is
	// cheap, and its answer seldom changes.
	Outline(name string) Outline
	// WithKey returns, sorted, the names of the subjects that have the key among their [Keys].
	WithKey(key Key) []string
	// Problems returns what could not be read.
	Problems() []api.Problem
}

// An Outline is what a subject is, without what it holds.
type Outline struct {
	api.ID
	Token, Same, File string
	Deprecation       string
	Deprecated        bool
	Hidden            bool
	HasSides          bool // see [api.Subject.HasSides]
	IsValue           bool // it can stand in an expression
	// GathersVersions is set if it has so many aliases that they must be the dated versions of an API.
	GathersVersions bool
}

// OutlineOf returns the zero value for a nil subject.
func OutlineOf(s *api.Subject) Outline {
	const manyAliases = 8
	if s == nil {
		return Outline{}
	}
	return Outline{
		ID: s.ID, Token: s.Token, Same: s.Same, File: s.File, Deprecation: s.Deprecation, Deprecated: s.Deprecated,
		Hidden: s.Hidden, HasSides: s.HasSides(), IsValue: valueSort(s) != "", GathersVersions: len(s.Aliases) > manyAliases,
	}
}

// Exists is false of the zero value.
func (o Outline) Exists() bool { return o.Name != "" }

// Resolve returns the subject that a name stands for, under its usual name, or nil. The name may
// be another for the subject, or for a module on the way to it.
func Resolve(v interface{ Subject(string) *api.Subject }, name string) *api.Subject {
	s := v.Subject(name)
	if s == nil {
		s = inRenamedModule(v, name)
	}
	if s != nil && s.Same != "" {
		return v.Subject(s.Same)
	}
	return s
}

// inRenamedModule finds shop.Widget for store.Widget, if store is another name for shop.
func inRenamedModule(v interface{ Subject(string) *api.Subject }, name string) *api.Subject {
	parent := api.Parent(name)
	if parent == "" {
		return nil
	}
	module := Resolve(v, parent)
	if module == nil || module.Name == parent {
		return nil
	}
	return v.Subject(api.Join(module.Name, api.Leaf(name)))
}

// mayHide reports whether another version's subject may be missing only because something could not be read.
func mayHide(v Version, s Outline) bool {
	subject := api.Subject{ID: s.ID, File: s.File}
	return slices.ContainsFunc(v.Problems(), func(p api.Problem) bool { return p.MayHide(&subject) })
}

// An index is a package as a [Version].
type index struct {
	*api.Package
	keyed []*api.Subject                // those that WithKey may find
	byKey [KeyKinds]map[string][]string // each is made on first use; most releases need none
}

func (x *index) Outline(name string) Outline { return OutlineOf(x.Subject(name)) }
func (x *index) Problems() []api.Problem     { return x.Package.Problems }

func (x *index) WithKey(key Key) []string {
	if x.byKey[key.Kind] == nil {
		names := map[string][]string{}
		for _, s := range x.keyed {
			for _, text := range Keys(s, key.Kind) {
				names[text] = append(names[text], s.Name)
			}
		}
		x.byKey[key.Kind] = names
	}
	return x.byKey[key.Kind][key.Text]
}
