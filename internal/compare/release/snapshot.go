package release

import (
	"slices"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
)

// maxNested is how many nested properties are listed for one side of a subject, shallowest first.
// Some resources reach thousands of types.
const maxNested = 600

// A Snapshot is what exists in one version.
type Snapshot struct {
	Subjects []Subject // resources, functions and methods
	Problems []api.Problem
}

// A Subject is a resource, function or method as it stands.
type Subject struct {
	api.ID
	Token       string
	Aliases     []string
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

// Inventory returns a snapshot with only the names and tokens.
func Inventory(p *api.Package) *Snapshot {
	snapshot := &Snapshot{}
	if p.IsSDK() {
		snapshot.Problems = p.Problems
	}
	for _, s := range p.Subjects {
		if s.Kind != api.Enum {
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
		doc := s.Notes
		out.Aliases, out.Description = s.Aliases, doc.Description.Text()
		out.Deprecated, out.Deprecation = doc.Deprecated, doc.Deprecation
		out.At = apidiff.Location{File: s.File, Line: p.Locator.Lines(s.Origin).Name}
		out.describeProps(s)
	}
	return snapshot
}

func (out *Subject) describeProps(s *api.Subject) {
	index := map[string]int{}
	for _, side := range []api.Side{api.Input, api.Output} {
		nested, listedAt := 0, map[*api.Object]string{}
		s.Side(side).Walk(func(parent string, p *api.Prop) bool {
			if parent != "" {
				nested++
			}
			if nested > maxNested {
				out.Omitted = true
				return false
			}
			path, doc := api.Join(parent, p.Name), p.Notes
			i, known := index[path]
			if !known {
				i, index[path] = len(out.Props), len(out.Props)
				out.Props = append(out.Props, Prop{Path: path})
			}
			prop := &out.Props[i]
			if prop.Doc == "" {
				prop.Doc = doc.Description.Text()
			}
			if state := apidiff.PropState(s, side, path, p); side == api.Input {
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
