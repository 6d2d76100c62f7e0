package findings

import (
	"slices"

	"sdklog/internal/api"
	"sdklog/internal/api/match"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/project/program"
	"sdklog/internal/project/stack"
	"sdklog/internal/project/surface"
)

// A version answers questions about one version's names and types.
type version struct {
	*surface.Surface
	modules  map[string]bool
	provider string // as tokens name it; empty unless the package is Pulumi's
	roots    map[*api.Type]*api.Prop

	// These are made on first use, since a project in TypeScript seldom needs them.
	byFolded map[string][]string // subjects and modules
	byFile   map[string][]string
	nested   map[string][]surface.Nested
	index    *match.Index
}

func newVersion(packed *surface.Packed) *version {
	v := &version{Surface: packed.Open(), modules: map[string]bool{"": true}, roots: map[*api.Type]*api.Prop{}}
	resources := map[string]int{} // by provider
	for _, s := range v.Outline.Subjects {
		for module := api.Parent(s.Name); !v.modules[module]; module = api.Parent(module) {
			v.modules[module] = true
		}
		if s.Kind == api.Resource && s.Token != "" && v.Dialect == api.Pulumi {
			// The provider is the one that most tokens name, since a library of components may also
			// extend a few resources of another.
			provider := stack.ProviderOf(s.Token)
			resources[provider]++
			if resources[provider] > resources[v.provider] {
				v.provider = provider
			}
		}
	}
	return v
}

// resolve returns the subject that a name stands for, or nil.
func (v *version) resolve(name string) *api.Subject { return apidiff.Resolve(v, name) }

func (v *version) has(name string) bool { return v.modules[name] || v.Outline.Subject(name) != nil }

// spelt returns the subject or module that a language spells so, or "": ec2.getAmi for Python's ec2.get_ami.
// Only TypeScript has the names exactly as they are declared.
func (v *version) spelt(name string, language program.Language) string {
	if v.has(name) {
		return name
	}
	if language == program.TypeScript {
		return ""
	}
	if v.byFolded == nil {
		v.byFolded = map[string][]string{}
		add := func(name string) { v.byFolded[match.Fold(name)] = append(v.byFolded[match.Fold(name)], name) }
		for _, s := range v.Outline.Subjects {
			add(s.Name)
		}
		for module := range v.modules {
			add(module)
		}
	}
	// A class and a function may differ only in their first letter: Provider and provider.
	candidates := slices.Sorted(slices.Values(v.byFolded[match.Fold(name)]))
	for _, candidate := range candidates {
		if startsUpper(api.Leaf(candidate)) == startsUpper(api.Leaf(name)) {
			return candidate
		}
	}
	if len(candidates) == 0 {
		return ""
	}
	return candidates[0]
}

func startsUpper(name string) bool { return name != "" && 'A' <= name[0] && name[0] <= 'Z' }

// declaredIn returns the names of the subjects that a file declares.
func (v *version) declaredIn(file string) []string {
	if file == "" {
		return nil
	}
	if v.byFile == nil {
		v.byFile = map[string][]string{}
		for _, s := range v.Outline.Subjects {
			v.byFile[s.File] = append(v.byFile[s.File], s.Name)
		}
	}
	return v.byFile[file]
}

// matcher finds resources and functions by their tokens.
func (v *version) matcher() *match.Index {
	if v.index == nil {
		var listed []match.Subject
		for _, s := range v.Outline.Subjects {
			if !s.Hidden && s.Same == "" && (s.Kind == api.Resource || s.Token != "") {
				listed = append(listed, match.Subject{ID: s.ID, Token: s.Token, Aliases: s.Aliases})
			}
		}
		v.index = match.NewIndex(v.Outline.Name, listed)
	}
	return v.index
}

// root returns a property that stands for all of a subject's type or value, so that a change without
// a path has something to be tied to.
func (v *version) root(t *api.Type) *api.Prop {
	if v.roots[t] == nil {
		v.roots[t] = &api.Prop{Type: t}
	}
	return v.roots[t]
}

func isClass(s *api.Subject) bool { return s != nil && (s.Kind == api.Class || s.Kind == api.Resource) }

func objectType(o *api.Object) *api.Type {
	if o == nil {
		return api.Unread
	}
	return &api.Type{Form: api.ObjectOf, Object: o}
}
