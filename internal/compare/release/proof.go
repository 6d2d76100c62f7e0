package release

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/compare/filediff"
	"sdklog/internal/reader"
)

// A locator finds the line of a file diff that shows a delta.
type locator struct {
	ends  [2]end // the new version first, since that is where a reader looks
	diffs []*filediff.Diff
}

// An end is one of the two versions.
type end struct {
	*reader.Version
	side    filediff.Side
	scripts map[string]*reader.Script
}

func newLocator(old, now *reader.Version, diffs []*filediff.Diff) *locator {
	return &locator{diffs: diffs, ends: [2]end{
		{now, filediff.NewSide, map[string]*reader.Script{}},
		{old, filediff.OldSide, map[string]*reader.Script{}},
	}}
}

// lines returns those of this version's declaration. Their File is empty if it has none.
func (e end) lines(origins *apidiff.Origins) api.Lines {
	origin := origins.After
	if e.side == filediff.OldSide {
		origin = origins.Before
	}
	if origin == nil {
		return api.Lines{}
	}
	return e.API.Locator.Lines(origin)
}

func (e end) at(file string, line int) apidiff.Location {
	return apidiff.Location{File: file, Line: line, Old: e.side == filediff.OldSide}
}

// locateAll turns the origins of deltas into lines.
func (l *locator) locateAll(deltas []apidiff.Delta) {
	for i := range deltas {
		d := &deltas[i]
		l.locateAll(d.Inside)
		// An overload that came or went is not shown by the others of its name, in the version that lacks it.
		if d.Old == nil {
			d.Origins.Before = nil
		}
		if d.New == nil {
			d.Origins.After = nil
		}
		for _, fact := range d.Facts() {
			switch {
			case fact.OnlyInCode():
				d.InCode = cmp.Or(d.InCode, l.inScript(d, fact))
			case fact.Verb == apidiff.Deprecated || fact.Verb == apidiff.Undeprecated || fact.Verb == apidiff.OverloadDeprecated:
				d.OnTag = l.onTag(d.Origins)
			case fact.Verb == apidiff.DocsChanged || fact.Source == api.FromDocs:
				d.InDocs = l.first(d.Origins, func(at api.Lines) (int, int) { return at.First, max(at.Name-1, at.First) })
			}
		}
		d.At = cmp.Or(l.declaration(d), d.InDocs, d.InCode, l.unchanged(d.Origins))
		d.Origins = nil
	}
}

// changed returns the first changed line in a range of a file, or the zero Location.
func (l *locator) changed(e end, file string, from, to int) apidiff.Location {
	diff := findDiff(l.diffs, file)
	if diff == nil {
		return apidiff.Location{}
	}
	line := diff.FirstChange(e.side, from, to)
	if line == 0 {
		return apidiff.Location{}
	}
	return e.at(file, line)
}

// first returns the first changed line in a part of either declaration.
func (l *locator) first(origins *apidiff.Origins, part func(api.Lines) (from, to int)) apidiff.Location {
	for _, e := range l.ends {
		at := e.lines(origins)
		from, to := part(at)
		if found := l.changed(e, at.File, from, to); found.File != "" {
			return found
		}
	}
	return apidiff.Location{}
}

func head(at api.Lines) (from, to int) { return at.Name, at.Name }
func code(at api.Lines) (from, to int) { return at.Name, at.Last }

// declaration finds the changed line of a declaration, or else of what leads to it.
func (l *locator) declaration(d *apidiff.Delta) apidiff.Location {
	found := l.first(d.Origins, head)
	isWhole := d.Path == "" && d.Side == ""
	switch {
	case found.File != "" || d.OnlyDocs():
		return found
	case d.Kind == api.Manifest && d.Path == api.OptionalInputs:
		return l.example(d.New.Value)
	case isWhole && (d.Old == nil || d.New == nil):
		return l.export(d)
	case isWhole:
		return found
	}
	found = l.first(d.Origins, code)
	for parent := d.Origins.Parent; parent != nil && found.File == ""; parent = parent.Parent {
		found = l.first(parent, head)
	}
	// The outermost parent is the subject, most of whose lines are about other properties.
	for parent := d.Origins.Parent; parent != nil && parent.Parent != nil && found.File == ""; parent = parent.Parent {
		found = l.first(parent, code)
	}
	return found
}

// example finds a declaration in a spelling that the whole package took, such as Input<T | undefined>.
func (l *locator) example(spelling string) apidiff.Location {
	now := l.ends[0]
	needle := strings.Replace(spelling, "<T", "<string", 1)
	for _, diff := range l.diffs {
		line := diff.ChangeWith(now.side, 1, math.MaxInt, needle)
		if line > 0 {
			return now.at(diff.Path, line)
		}
	}
	return apidiff.Location{}
}

// export finds the line that began or ceased to export a name whose declaration, if it has one, stayed.
func (l *locator) export(d *apidiff.Delta) apidiff.Location {
	e := l.ends[0]
	if d.New == nil {
		e = l.ends[1]
	}
	for _, at := range slices.Concat(e.Exporters(e.API.Subject(d.Name)), e.subpaths(d.Name), e.firstInside(d.Name)) {
		found := l.changed(e, at.File, at.Name, at.Last)
		if found.File != "" {
			return found
		}
	}
	return apidiff.Location{}
}

// subpaths returns the lines of package.json's exports that may bring a name: "./a" and "./a/b" for a.b.C.
func (e end) subpaths(name string) (lines []api.Lines) {
	manifest := e.API.Subject(api.ManifestID.Name)
	if manifest == nil {
		return nil
	}
	folders := []string{"."}
	for _, segment := range api.Segments(name) {
		folders = append(folders, strings.Trim(segment, `"`))
		subpath := strings.Join(folders, "/")
		field := manifest.Input.Prop("exports." + api.Segment(subpath))
		if field != nil && field.Origin != nil {
			lines = append(lines, e.API.Locator.Lines(field.Origin))
		}
	}
	return lines
}

// firstInside returns the lines of the first declaration in a module, which has none of its own.
func (e end) firstInside(module string) []api.Lines {
	subjects := e.API.Subjects
	prefix := module + "."
	start, _ := slices.BinarySearchFunc(subjects, prefix, func(s *api.Subject, name string) int { return strings.Compare(s.Name, name) })
	for _, s := range subjects[start:] {
		if !strings.HasPrefix(s.Name, prefix) {
			break
		}
		if s.Origin != nil {
			return []api.Lines{e.API.Locator.Lines(s.Origin)}
		}
	}
	return nil
}

func (l *locator) onTag(origins *apidiff.Origins) apidiff.Location {
	for _, e := range l.ends {
		at := e.lines(origins)
		diff := findDiff(l.diffs, at.File)
		if diff == nil {
			continue
		}
		line := diff.ChangeWith(e.side, at.First, at.Name, "@deprecated")
		if line > 0 {
			return e.at(at.File, line)
		}
	}
	return apidiff.Location{}
}

// inScript finds the changed line of JavaScript behind a fact.
func (l *locator) inScript(d *apidiff.Delta, fact apidiff.Fact) apidiff.Location {
	for _, e := range l.ends {
		// A nested type's defaults are in the script beside that type.
		for _, file := range []string{d.Origins.Home, e.lines(d.Origins).File} {
			if file == "" {
				continue
			}
			if e.scripts[file] == nil {
				e.scripts[file] = e.Script(file)
			}
			script := e.scripts[file]
			for _, line := range claimLines(script, d, fact) {
				if found := l.changed(e, script.Path, line, line); found.File != "" {
					return found
				}
			}
		}
	}
	return apidiff.Location{}
}

func claimLines(script *reader.Script, d *apidiff.Delta, fact apidiff.Fact) []int {
	switch {
	case fact.Verb == apidiff.TokenChanged:
		return script.Lines(api.TokenClaim, strings.TrimPrefix(fact.Is, "pulumi:providers:"))
	case fact.Verb == apidiff.AliasAdded || fact.Verb == apidiff.AliasRemoved:
		first, _, _ := strings.Cut(fact.Was+fact.Is, ", ")
		return script.Lines(api.AliasClaim, first)
	case fact.Verb == apidiff.DefaultChanged:
		return script.Lines(api.DefaultClaim, api.Leaf(d.Path))
	case fact.Source == api.FromSDK:
		return append(script.Lines(api.ReplacesClaim, d.Path), script.Lines(api.ReplacesClaim, "*")...)
	case d.Side == api.Output:
		return script.Lines(api.SecretOutputClaim, d.Path)
	}
	return script.Lines(api.SecretInputClaim, d.Path)
}

// unchanged is the last resort: the declaration, although the diff of its file does not mark it. That
// happens when the diff paired it with an equal line of another type, or when only a type that it names changed.
func (l *locator) unchanged(origins *apidiff.Origins) apidiff.Location {
	for _, e := range l.ends {
		at := e.lines(origins)
		if findDiff(l.diffs, at.File) != nil {
			return e.at(at.File, at.Name)
		}
	}
	if findDiff(l.diffs, origins.Home) != nil {
		return apidiff.Location{File: origins.Home}
	}
	return apidiff.Location{}
}
