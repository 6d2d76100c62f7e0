package program

import (
	"maps"
	"slices"
	"strings"

	"sdklog/internal/reader/typescript/dts"
)

// A Read is one thing that a resolver took from a file. What was made from some reads holds in any
// version in which they give the same.
type Read struct {
	Path   string
	Name   string // what the file declares under this top-level name
	From   string // if set, instead that the file's stars take Name from there
	Import string // if set, instead where this import leads
}

// Recorder returns a resolver that notes its reads, except those of names in own, which may be nil.
func (p *Program) Recorder(own *File) *Resolver {
	r := p.Resolver()
	r.reads = map[Read]struct{}{}
	r.own = own
	return r
}

// Reads returns what has been noted, in no order.
func (r *Resolver) Reads() []Read { return slices.Collect(maps.Keys(r.reads)) }

func (r *Resolver) lookup(scope *Scope, name string) []*dts.Decl {
	// A namespace is reached through its top-level name, which covers all inside it.
	if scope.Parent == nil && scope.File != r.own {
		r.note(Read{Path: scope.File.Path, Name: name})
	}
	return scope.Lookup(name)
}

func (r *Resolver) note(read Read) {
	if _, known := r.reads[read]; known || r.reads == nil {
		return
	}
	// A read outlives its version, so it must hold no slice of a large file.
	read.Name = strings.Clone(read.Name)
	read.Import = strings.Clone(read.Import)
	r.reads[read] = struct{}{}
}

// SameRead reports whether a read from the previous version gives the same in this one.
func (p *Program) SameRead(previous *Program, read Read) bool {
	old, now := previous.Files[read.Path], p.Files[read.Path]
	switch {
	case old == nil || now == nil || p.name != previous.name:
		return false
	case read.Import != "":
		was, _ := previous.imported(old, read.Import)
		is, _ := p.imported(now, read.Import)
		return was == is || was != nil && is != nil && was.Path == is.Path
	case read.From != "":
		return p.starTable(p.top(now)).source(read.Name).String() == read.From
	case !p.SameAugmentations(previous, read.Path):
		return false
	case old == now:
		return true
	}
	return len(old.Errors)+len(now.Errors) == 0 && old.Sealed == now.Sealed &&
		slices.EqualFunc(old.Lookup(read.Name), now.Lookup(read.Name), sameDecl)
}

// SameAugmentations reports whether other files add the same to a file as in the previous version.
func (p *Program) SameAugmentations(previous *Program, path string) bool {
	return slices.Equal(previous.augmenters[path], p.augmenters[path])
}

// sameDecl is true also of the two kinds of declaration that a changed file can keep.
func sameDecl(a, b *dts.Decl) bool {
	switch {
	case a.Kind != b.Kind || a.Exported != b.Exported || a.TypeOnly != b.TypeOnly:
		return false
	case a.Kind == dts.Import:
		return a.Type.Name == b.Type.Name && a.Type.Module == b.Type.Module
	}
	return a == b || a.Kind == dts.Namespace && a.Body == b.Body
}
