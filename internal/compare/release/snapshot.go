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
		out.Deprecated = s.Deprecated
		out.Deprecation = s.Deprecation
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
	places := map[string]int{} // in Props, by path
	out.describeSide(s, api.Input, places)
	out.describeSide(s, api.Output, places)
	slices.SortFunc(out.Props, func(a, b Prop) int { return comparePaths(a.Path, b.Path) })
}

func (out *Subject) describeSide(s *api.Subject, side api.Side, places map[string]int) {
	nested := 0
	listedAt := map[*api.Object]string{}
	listed(s, side).Walk(func(parent string, p *api.Prop) bool {
		if parent != "" {
			nested++
		}
		if nested > maxNested {
			out.Omitted = true
			return false
		}
		path := api.Join(parent, p.Name)
		_, isInputToo := places[path]
		if !isInputToo {
			places[path] = len(out.Props)
			out.Props = append(out.Props, Prop{Path: path})
		}
		prop := &out.Props[places[path]]
		prop.addSide(side, apidiff.PropState(s, side, path, p), p.Description)
		p.Type.Walk(func(t *api.Type) {
			first, isListed := listedAt[t.Object]
			if isListed && first != path && !isInputToo {
				prop.SameAs = first
			} else if !isListed && t.Object != nil {
				listedAt[t.Object] = path
			}
		})
		return true
	})
}

func (p *Prop) addSide(side api.Side, state apidiff.State, description api.Doc) {
	if p.Doc == "" {
		p.Doc = description.Text()
	}
	if side == api.Input {
		p.In = &state
	} else {
		p.Out = &state
	}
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
