package release

import (
	"path"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/compare/filediff"
	"sdklog/internal/reader"
	"sdklog/internal/reader/pulumi/script"
	"sdklog/internal/reader/typescript/lex"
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

const manifest = "package.json"

// stem is the path that a declaration file, its script and their maps share.
func stem(file string) string {
	return strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(file, ".map"), ".d.ts"), ".js")
}

func scriptOf(declarations string) string { return stem(declarations) + ".js" }

type classifier struct {
	old, now   *reader.Version
	declares   map[string]bool // files that declare a change
	implements map[string]bool // stems whose code, if it changed, is part of a change
	unread     map[string]bool
}

func classify(old, now *reader.Version, comparison apidiff.Comparison, lines []*filediff.Diff) []File {
	c := classifier{
		old: old, now: now, declares: comparison.Files, implements: map[string]bool{}, unread: map[string]bool{},
	}
	for file := range comparison.Files {
		c.implements[stem(file)] = true
	}
	for i := range comparison.Deltas {
		c.noteImplementers(&comparison.Deltas[i])
	}
	owners := map[string]api.ID{}
	for _, p := range []*api.Package{old.API, now.API} {
		for _, problem := range p.Problems {
			c.unread[stem(problem.File)] = true
		}
		for _, s := range p.Subjects {
			if s.Kind == api.Resource || s.Kind == api.Function {
				owners[stem(s.File)] = s.ID
			}
		}
	}

	files := make([]File, len(lines))
	for i, d := range lines {
		files[i] = File{Path: d.Path, Status: d.Status, Added: d.Added, Removed: d.Removed, Binary: d.Binary, Class: c.class(d), Subject: owners[stem(d.Path)]}
	}
	return files
}

func (c *classifier) noteImplementers(d *apidiff.Delta) {
	if d.Kind == api.Manifest || d.OnlyDocs() {
		return
	}
	c.implements[stem(d.Origins.Home)] = true
	if d.Name == "Provider" {
		c.implements[path.Join(path.Dir(d.Origins.Home), "config/vars")] = true
	}
	// An index exports what came or went, and those above it export a module that did.
	if d.Path == "" && (d.Old == nil || d.New == nil) {
		for folder := path.Dir(d.Origins.Home); ; folder = path.Dir(folder) {
			index := path.Join(folder, "index")
			c.implements[index] = true
			if folder == "." || c.old.Tree.File(index+".d.ts") != nil && c.now.Tree.File(index+".d.ts") != nil {
				break
			}
		}
	}
}

func (c *classifier) class(d *filediff.Diff) Class {
	stem := stem(d.Path)
	code, both := strings.HasSuffix(d.Path, ".js") || strings.HasSuffix(d.Path, ".ts"), d.Old != nil && d.New != nil
	switch {
	case strings.HasSuffix(d.Path, ".map"):
		return Map
	case !code && isMeta(d.Path):
		return Meta
	case c.declares[d.Path]:
		return API
	case c.unread[stem] || d.Binary || both && d.Old.Executable != d.New.Executable:
		return Other
	case code && both && lex.SameCode(d.Old.Text, d.New.Text):
		// The comment that names a source map is the compiler's, not documentation.
		if withoutMapComment(d.Old.Text) == withoutMapComment(d.New.Text) {
			return Generated
		}
		return Docs
	case code && c.implements[stem]:
		return API
	case code && c.generated(stem), strings.HasSuffix(d.Path, ".tsbuildinfo"):
		return Generated
	case both && d.Added == d.Removed && apidiff.WithoutVersion(d.Old.Text, c.old.API.Version) == apidiff.WithoutVersion(d.New.Text, c.now.API.Version):
		return Meta // it only repeats the version
	}
	return Other
}

// generated goes by the script, because the compiler drops the generator's warning from declarations.
func (c *classifier) generated(stem string) bool {
	old, now := c.old.Tree.File(stem+".js"), c.now.Tree.File(stem+".js")
	return (old != nil || now != nil) && (old == nil || script.Generated(old.Text)) && (now == nil || script.Generated(now.Text))
}

func withoutMapComment(text string) string {
	text = strings.TrimSpace(text)
	if last := strings.LastIndexByte(text, '\n') + 1; strings.HasPrefix(text[last:], "//# sourceMappingURL=") {
		text = text[:last]
	}
	return strings.TrimSpace(text)
}

func isMeta(file string) bool {
	name := strings.ToLower(file)
	for _, prefix := range [...]string{manifest, "readme", "license", "licence", "notice", "changelog", "yarn.lock", "package-lock.json"} {
		if strings.HasPrefix(path.Base(name), prefix) {
			return true
		}
	}
	return false
}
