package program

import (
	"path"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/reader/manifest"
	"sdklog/internal/source/tarball"
)

// An entry is a file that programs import.
type entry struct {
	module string // the dotted name under which its exports stand; empty for the main entry
	file   *tarball.File
}

func (p *Program) findEntries(m manifest.Manifest) {
	p.bySubpath = map[string]*tarball.File{}
	for _, e := range m.Entries() {
		if strings.Contains(e.Subpath, "*") {
			p.addPattern(e, m.Closed())
		} else {
			p.addEntry(e.Subpath, p.first("", e.Targets))
		}
	}
	if !m.Has("exports") {
		p.addFolders()
	}
	if p.entries == nil {
		p.addEveryFile()
	}
}

// first returns the declarations of the first target in a folder that has any.
func (p *Program) first(folder string, targets []string) *tarball.File {
	for _, target := range targets {
		if f := p.byStem[Stem(path.Join(folder, target))]; f != nil {
			return f
		}
	}
	return nil
}

// addEntry leaves out a subpath that calls itself internal: it can be imported, but is no promise.
func (p *Program) addEntry(subpath string, f *tarball.File) {
	if f == nil || p.bySubpath[subpath] != nil {
		return
	}
	p.bySubpath[subpath] = f
	if !strings.Contains(subpath, "internal") {
		p.entries = append(p.entries, entry{dotted(strings.TrimSuffix(subpath, ".js")), f})
	}
}

func dotted(subpath string) (name string) {
	for segment := range strings.SplitSeq(subpath, "/") {
		if segment != "" && segment != "." {
			name = api.Join(name, api.Segment(segment))
		}
	}
	return name
}

// addPattern adds an entry for each file that a subpath such as "features/*" stands for.
func (p *Program) addPattern(e manifest.Entry, closed []string) {
	for _, target := range e.Targets {
		pattern := Stem(path.Clean(target))
		count := len(p.entries)
		for _, f := range p.Tree.Files {
			middle, matches := matchStar(pattern, Stem(f.Path))
			if !matches || p.byStem[Stem(f.Path)] != f {
				continue
			}
			if subpath := strings.Replace(e.Subpath, "*", middle, 1); !isClosed(subpath, e.Subpath, closed) {
				p.addEntry(subpath, f)
			}
		}
		if len(p.entries) > count {
			return
		}
	}
}

// matchStar returns what the * of a pattern stands for in a name.
func matchStar(pattern, name string) (middle string, matches bool) {
	before, after, hasStar := strings.Cut(pattern, "*")
	rest, starts := strings.CutPrefix(name, before)
	middle, ends := strings.CutSuffix(rest, after)
	return middle, starts && ends && (hasStar || middle == "")
}

// isClosed reports whether a closed pattern that is more exact than the open one covers a subpath.
func isClosed(subpath, open string, closed []string) bool {
	return slices.ContainsFunc(closed, func(pattern string) bool {
		_, matches := matchStar(pattern, subpath)
		return matches && len(pattern) >= len(open)
	})
}

// addFolders adds the folders that have a package.json to point at their types, as was the way before exports.
func (p *Program) addFolders() {
	for _, f := range p.Tree.Files {
		folder, nested := strings.CutSuffix(f.Path, "/"+manifest.Path)
		if !nested || strings.Contains(f.Path, "node_modules/") {
			continue
		}
		if m, _ := manifest.Parse(f); m.Has("types") || m.Has("typings") {
			p.addEntry(folder, p.first(folder, m.MainTargets()))
		}
	}
}

// addEveryFile serves a package without an entry point, whose files programs must import one by one.
func (p *Program) addEveryFile() {
	for _, f := range p.Tree.Files {
		if p.byStem[Stem(f.Path)] == f && !strings.HasPrefix(f.Path, "tests/") && !strings.HasPrefix(f.Path, "scripts/") {
			p.entries = append(p.entries, entry{dotted(path.Dir(f.Path)), f})
		}
	}
}

// Root returns the folder of the main entry, with a slash at its end unless it is empty.
func (p *Program) Root() string {
	if main := p.bySubpath[""]; main != nil {
		folder, _ := path.Split(main.Path)
		return folder
	}
	return ""
}
