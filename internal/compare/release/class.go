package release

import (
	"maps"
	"path"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/compare/filediff"
	"sdklog/internal/parallel"
	"sdklog/internal/reader"
)

// A Class says why a file changed, and so how much it deserves a look.
type Class string

// The classes.
const (
	API       Class = "api"
	Other     Class = "other"
	Docs      Class = "docs"
	Meta      Class = "meta"
	Generated Class = "generated"
	Map       Class = "map"
)

// Classes lists them in the order in which a reviewer should read.
var Classes = []Class{API, Other, Meta, Docs, Generated, Map}

type classifier struct {
	old, now   *reader.Version
	declares   map[string]bool // files that declare a change
	implements map[string]bool // stems whose code, if it changed, is part of a change
	unread     map[string]bool // stems
}

func classify(old, now *reader.Version, comparison apidiff.Comparison, lines []*filediff.Diff) []File {
	c := classifier{old: old, now: now, declares: comparison.Files, implements: map[string]bool{}, unread: map[string]bool{}}
	for file := range comparison.Files {
		c.implements[reader.Stem(file)] = true
	}
	for i := range comparison.Deltas {
		c.noteImplementers(&comparison.Deltas[i])
	}
	for _, problem := range slices.Concat(old.API.Problems, now.API.Problems) {
		c.unread[reader.Stem(problem.File)] = true
	}

	owners := ownersOf(old.API)
	maps.Copy(owners, ownersOf(now.API))
	return parallel.Map(lines, func(d *filediff.Diff) File {
		return File{
			Path: d.Path, Status: d.Status, Added: d.Added, Removed: d.Removed, Binary: d.Binary,
			Class: c.class(d), Subject: owners[reader.Stem(d.Path)],
		}
	})
}

// ownersOf returns, by stem, the subject that a file is about: that of the highest rank, unless several share it.
func ownersOf(p *api.Package) map[string]api.ID {
	owners := make(map[string]api.ID, len(p.Subjects))
	ranks := make(map[string]int, len(p.Subjects))
	for _, s := range p.Subjects {
		if !hasPage(s) || s.Kind == api.Method {
			continue
		}
		stem := reader.Stem(s.File)
		switch rank := rankAsOwner(s.Kind); {
		case rank > ranks[stem]:
			ranks[stem] = rank
			owners[stem] = s.ID
		case rank == ranks[stem]:
			delete(owners, stem)
		}
	}
	return owners
}

func rankAsOwner(kind api.Kind) int {
	switch kind {
	case api.Resource:
		return 4
	case api.Class:
		return 3
	case api.Function:
		return 2
	}
	return 1
}

func (c *classifier) noteImplementers(d *apidiff.Delta) {
	if d.Kind == api.Manifest || d.OnlyDocs() {
		return
	}
	c.implements[reader.Stem(d.Origins.Home)] = true
	for _, stem := range c.now.Companions(d.Name) {
		c.implements[stem] = true
	}
	if d.Path != "" || d.Old != nil && d.New != nil {
		return
	}
	// An index exports what came or went, and those above it export a module that did.
	for folder := path.Dir(d.Origins.Home); ; folder = path.Dir(folder) {
		index := path.Join(folder, "index")
		c.implements[index] = true
		if folder == "." || c.old.Tree.File(index+".d.ts") != nil && c.now.Tree.File(index+".d.ts") != nil {
			return
		}
	}
}

func (c *classifier) class(d *filediff.Diff) Class {
	stem := reader.Stem(d.Path)
	code := reader.IsCode(d.Path)
	both := d.Old != nil && d.New != nil
	switch {
	case strings.HasSuffix(d.Path, ".map"):
		return Map
	case !code && isMeta(d.Path):
		return Meta
	case c.declares[d.Path]:
		return API
	case c.unread[stem] || d.Binary || isBundled(d.Path) || both && d.Old.Executable != d.New.Executable:
		return Other
	case both && d.Added == d.Removed && c.onlyRepeatsVersion(d):
		return Meta
	case code && both && reader.SameCode(d.Old.Text, d.New.Text):
		// The comment that names a source map is the compiler's, not documentation.
		if withoutMapComment(d.Old.Text) == withoutMapComment(d.New.Text) {
			return Generated
		}
		return Docs
	case code && c.implements[stem]:
		return API
	case code && c.isGenerated(d, stem), strings.HasSuffix(d.Path, ".tsbuildinfo"):
		return Generated
	}
	return Other
}

func (c *classifier) isGenerated(d *filediff.Diff, stem string) bool {
	return (d.Old == nil || c.old.Generated(stem)) && (d.New == nil || c.now.Generated(stem))
}

func (c *classifier) onlyRepeatsVersion(d *filediff.Diff) bool {
	was, is := withoutMapComment(d.Old.Text), withoutMapComment(d.New.Text)
	return was != is && apidiff.SameButForVersion(was, is, c.old.API.Version, c.now.API.Version)
}

func isBundled(file string) bool { return strings.Contains(file, "node_modules/") }

func withoutMapComment(text string) string {
	text = strings.TrimSpace(text)
	if last := strings.LastIndexByte(text, '\n') + 1; strings.HasPrefix(text[last:], "//# sourceMappingURL=") {
		text = text[:last]
	}
	return strings.TrimSpace(text)
}

func isMeta(file string) bool {
	name := strings.ToLower(path.Base(file))
	for _, prefix := range [...]string{"package.json", "readme", "license", "licence", "notice", "changelog", "yarn.lock", "package-lock.json"} {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return false
}
