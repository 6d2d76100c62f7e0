package release

import (
	"cmp"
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

// locateAll turns the origins of deltas into lines.
func (l *locator) locateAll(deltas []apidiff.Delta) {
	for i := range deltas {
		d := &deltas[i]
		l.locateAll(d.Inside)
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
		d.At = cmp.Or(l.declaration(d), d.InDocs, d.InCode, l.someFile(d.Origins))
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
	return apidiff.Location{File: file, Line: line, Old: e.side == filediff.OldSide}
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
	case isWhole && (d.Old == nil || d.New == nil):
		return cmp.Or(l.export(d), l.first(d.Origins, code))
	case isWhole:
		return found
	}
	found = l.first(d.Origins, code)
	for _, part := range [...]func(api.Lines) (int, int){head, code} {
		for parent := d.Origins.Parent; parent != nil && found.File == ""; parent = parent.Parent {
			found = l.first(parent, part)
		}
	}
	return found
}

// export finds the statement that began or ceased to export a declaration which itself stayed.
func (l *locator) export(d *apidiff.Delta) apidiff.Location {
	e := l.ends[0]
	if d.New == nil {
		e = l.ends[1]
	}
	for _, at := range e.Exporters(e.API.Subject(d.Name)) {
		if found := l.changed(e, at.File, at.Name, at.Last); found.File != "" {
			return found
		}
	}
	return apidiff.Location{}
}

func (l *locator) onTag(origins *apidiff.Origins) apidiff.Location {
	for _, e := range l.ends {
		at := e.lines(origins)
		diff := findDiff(l.diffs, at.File)
		if diff == nil {
			continue
		}
		if line := diff.ChangeWith(e.side, at.First, at.Name, "@deprecated"); line > 0 {
			return apidiff.Location{File: at.File, Line: line, Old: e.side == filediff.OldSide}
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

// someFile is the last resort: a changed file that declares the delta or its subject, without a line.
func (l *locator) someFile(origins *apidiff.Origins) apidiff.Location {
	for _, file := range []string{l.ends[0].lines(origins).File, l.ends[1].lines(origins).File, origins.Home} {
		if findDiff(l.diffs, file) != nil {
			return apidiff.Location{File: file}
		}
	}
	return apidiff.Location{}
}
