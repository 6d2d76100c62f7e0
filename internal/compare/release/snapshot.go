package release

import (
	"cmp"
	"slices"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
)

// maxNested is how many nested properties are listed for one side of a subject, shallowest first.
// Some resources reach thousands of types.
const maxNested = 600

// A Snapshot is what exists in one version.
type Snapshot struct {
	Dialect  api.Dialect
	Subjects []Subject // those that have pages, and methods
	Problems []api.Problem
}

// A Subject is one as it stands.
type Subject struct {
	api.ID
	Token       string
	Aliases     []string
	Declaration string // on one line: what a constant, alias or function is, or what a class extends
	Description string // Markdown
	Deprecated  bool
	Deprecation string
	At          apidiff.Location
	Props       []Prop // a parent comes just before its children
	Omitted     bool   // some nested properties are not listed
}

// A Prop is a property on one side or both.
type Prop struct {
	Path    string
	In, Out *apidiff.State
	Doc     string // Markdown
	SameAs  string // the path under which the properties of its type are listed, if another
}

func hasPage(s *api.Subject) bool { return !s.Hidden && s.Same == "" }

// Inventory returns a snapshot with only the names and tokens.
func Inventory(p *api.Package) *Snapshot {
	snapshot := &Snapshot{Dialect: p.Dialect, Problems: p.Problems}
	for _, s := range p.Subjects {
		if hasPage(s) {
			snapshot.Subjects = append(snapshot.Subjects, Subject{ID: s.ID, Token: s.Token})
		}
	}
	return snapshot
}

// Describe returns a full snapshot.
func Describe(p *api.Package) *Snapshot {
	snapshot := Inventory(p)
	for i := range snapshot.Subjects {
		out := &snapshot.Subjects[i]
		s := p.Subject(out.Name)
		out.Aliases = s.Aliases
		out.Declaration = declaration(s)
		out.Description = s.Description.Text()
		out.Deprecated, out.Deprecation = s.Deprecated, s.Deprecation
		if s.Origin != nil {
			out.At = apidiff.Location{File: s.File, Line: p.Locator.Lines(s.Origin).Name}
		}
		out.describeProps(s)
	}
	return snapshot
}

func declaration(s *api.Subject) string {
	t := cmp.Or(s.Value, s.Type)
	switch {
	case t == nil || s.Kind == api.Enum:
		return ""
	case t.Object == nil:
		return t.String()
	case t.Object.Bases == nil || s.Token != "":
		return ""
	}
	return "extends " + t.Object.SpellBases()
}

// listed returns the properties that a subject's page lists on one side.
func listed(s *api.Subject, side api.Side) *api.Object {
	t := cmp.Or(s.Value, s.Type)
	switch {
	case s.Input != nil || s.Output != nil || t == nil:
		return s.Side(side)
	case (side == api.Input) == (s.Flow&api.Passed != 0 && s.Value == nil):
		return t.Object
	}
	return nil
}

func (out *Subject) describeProps(s *api.Subject) {
	index := map[string]int{}
	for _, side := range []api.Side{api.Input, api.Output} {
		nested, listedAt := 0, map[*api.Object]string{}
		listed(s, side).Walk(func(parent string, p *api.Prop) bool {
			if parent != "" {
				nested++
			}
			if nested > maxNested {
				out.Omitted = true
				return false
			}
			path := api.Join(parent, p.Name)
			i, known := index[path]
			if !known {
				i = len(out.Props)
				index[path] = i
				out.Props = append(out.Props, Prop{Path: path})
			}
			prop := &out.Props[i]
			if prop.Doc == "" {
				prop.Doc = p.Description.Text()
			}
			state := new(apidiff.PropState(s, side, path, p))
			if side == api.Input {
				prop.In = state
			} else {
				prop.Out = state
			}
			p.Type.Walk(func(t *api.Type) {
				if at, listed := listedAt[t.Object]; listed && at != path && !known {
					prop.SameAs = at
				} else if !listed && t.Object != nil {
					listedAt[t.Object] = path
				}
			})
			return true
		})
	}
	slices.SortFunc(out.Props, func(a, b Prop) int { return comparePaths(a.Path, b.Path) })
}

// comparePaths sorts a dot before any other character, which keeps children next to their parent.
func comparePaths(a, b string) int {
	for i := range min(len(a), len(b)) {
		switch {
		case a[i] == b[i]:
		case a[i] == '.' || b[i] != '.' && a[i] < b[i]:
			return -1
		default:
			return 1
		}
	}
	return len(a) - len(b)
}
