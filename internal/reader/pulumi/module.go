package pulumi

import (
	"maps"
	"slices"

	"sdklog/internal/api"
	"sdklog/internal/reader/typescript/dts"
)

// A module is what one folder declares. Its subjects share one graph of types.
type module struct {
	sources  []*source
	subjects map[*source][]*api.Subject
	declared map[*dts.Decl]declared
	// reads are what linking took from other files than the one that a subject is in.
	reads map[read]struct{}
	// fragile is set if the order of linking may have mattered, as with aliases that refer to each other.
	fragile  bool
	dangling []dangling
}

// A dangling name is one that leads into the package, and to nothing.
type dangling struct {
	name string
	pos  position
}

type declared struct {
	typ      *api.Type
	optional bool
	pending  bool      // it is being converted
	own      *dts.File // where it stands, if in the module's folder
}

// A read is one thing taken from a file: a top-level name, or the defaults in one namespace.
type read struct {
	path, name string
	defaults   bool
}

// update fills in a module that has only its sources. If all that its previous version, old, read is
// unchanged, only the files that differ are linked, and into the same graph.
func (s *SDK) update(m *module, previous *SDK, old *module) error {
	if old != nil && s.sameReads(previous, old) {
		if slices.Equal(old.sources, m.sources) {
			*m = *old
			return nil
		}
		m.reads, m.declared, m.fragile = maps.Clone(old.reads), maps.Clone(old.declared), old.fragile
		current := map[*dts.File]bool{nil: true}
		for _, src := range m.sources {
			current[src.decls] = true
		}
		maps.DeleteFunc(m.declared, func(_ *dts.Decl, d declared) bool { return !current[d.own] })
		if err := s.link(m, old.subjects); err == nil && !m.fragile {
			return nil
		}
	}
	*m = module{sources: m.sources, reads: map[read]struct{}{}, declared: map[*dts.Decl]declared{}}
	return s.link(m, nil)
}

// sameReads reports whether all that a module read from the previous version is the same in this one.
func (s *SDK) sameReads(previous *SDK, m *module) bool {
	for r := range m.reads {
		old, now := previous.sources[r.path], s.sources[r.path]
		switch {
		case old == now:
		case old == nil || now == nil:
			return false
		case r.defaults:
			if !maps.EqualFunc(old.defaults(r.name), now.defaults(r.name), maps.Equal) {
				return false
			}
		case len(old.decls.Errors)+len(now.decls.Errors) > 0,
			!slices.Equal(old.decls.Stars, now.decls.Stars),
			!slices.EqualFunc(old.decls.Lookup(r.name), now.decls.Lookup(r.name), sameDecl):
			return false
		}
	}
	return true
}

func sameDecl(a, b *dts.Decl) bool {
	return a == b || a.Kind == b.Kind && a.Exported == b.Exported &&
		(a.Kind == dts.Namespace && a.Body == b.Body || a.Kind == dts.Import && a.Type.Name == b.Type.Name && a.Type.Module == b.Type.Module)
}

func (src *source) defaults(namespace string) map[string]map[string]string {
	if src.script == nil {
		return nil
	}
	return src.script.Defaults[namespace]
}
