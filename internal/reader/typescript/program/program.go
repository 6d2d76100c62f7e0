// Package program finds the declaration files that a package's entry points lead to, says what each
// name in them refers to, and lists what they export. It knows no framework.
package program

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"sdklog/internal/parallel"
	"sdklog/internal/reader/manifest"
	"sdklog/internal/reader/typescript/dts"
	"sdklog/internal/source/tarball"
)

// A File is a parsed declaration file. Versions in which it is unchanged share it.
type File struct {
	*dts.File
	Path   string
	source *tarball.File
	stems  map[string]string // for each relative import, the path that it names, as stem spells it
}

// A Program is the declarations of one version. It is for one goroutine until its version is read,
// and does not change after that.
type Program struct {
	Tree    *tarball.Tree
	Files   map[string]*File // by path: those that the entry points lead to
	Foreign map[string]bool  // the modules of other packages that those import

	name       string                   // of the package, by which it may import itself
	entries    []entry                  // the main one first
	byStem     map[string]*tarball.File // every declaration file, under each stem that names it
	bySubpath  map[string]*tarball.File
	scopes     map[*dts.Scope]*Scope
	starTables map[*Scope]*starTable
	additions  map[*Scope][]*Scope    // the augmentations of each module, which may declare new names
	merged     map[*dts.Decl][]Decl   // what augmentations add, by the first declaration of a name
	augmenters map[string][]*dts.Decl // those additions, by the path of the file that they add to
	outside    map[string]Decl        // the first declaration of each name that is added to the globals or to another package
}

// Load parses what the entry points lead to. previous, which may be nil, only makes it quicker.
func Load(tree *tarball.Tree, m manifest.Manifest, previous *Program) *Program {
	previous = cmp.Or(previous, &Program{})
	p := &Program{
		Tree: tree, Files: make(map[string]*File, len(previous.Files)), Foreign: map[string]bool{},
		starTables: map[*Scope]*starTable{},
		name:       m.Text("name"), byStem: indexStems(tree), scopes: make(map[*dts.Scope]*Scope, len(previous.scopes)),
	}
	p.findEntries(m)
	var queue []*tarball.File
	for _, e := range p.entries {
		queue = append(queue, e.file)
	}
	var loaded []*File
	for len(queue) > 0 {
		files := p.parseAll(queue, previous)
		loaded = append(loaded, files...)
		queue = p.importsOf(files)
	}
	p.augment(loaded)
	return p
}

// parseAll adds the files that the program lacks, and returns them in order.
func (p *Program) parseAll(sources []*tarball.File, previous *Program) (files []*File) {
	var changed []*File
	for _, source := range sources {
		if p.Files[source.Path] != nil {
			continue
		}
		f := previous.Files[source.Path]
		if f == nil || f.source != source {
			f = &File{Path: source.Path, source: source}
			changed = append(changed, f)
		}
		p.Files[f.Path] = f
		files = append(files, f)
	}
	parallel.Each(changed, func(f *File) { f.parse(previous.Files[f.Path]) })
	return files
}

// importsOf returns the files of the package that some import, and notes the other packages.
func (p *Program) importsOf(files []*File) (sources []*tarball.File) {
	for _, f := range files {
		for _, specifier := range f.Imports {
			source, local := p.imported(f, specifier)
			if !local {
				p.Foreign[specifier] = true
			} else if source != nil {
				sources = append(sources, source)
			}
		}
	}
	return sources
}

// parse takes over what it can from the file's last version, which may be nil.
func (f *File) parse(old *File) {
	old = cmp.Or(old, &File{})
	f.File = dts.Parse(f.Path, f.source.Text, old.File)
	f.Imports = append(f.Imports, referencedFiles(f.source.Text)...)
	f.stems = map[string]string{}
	for _, specifier := range f.Imports {
		if isRelative(specifier) {
			f.stems[specifier] = f.stemOf(specifier)
		}
	}
}

var referencePath = regexp.MustCompile(`^///\s*<reference\s+path\s*=\s*["'](?:\./)?([^"']+)`)

// referencedFiles returns, as imports would name them, the files that comments above the first statement bring in.
func referencedFiles(text string) (specifiers []string) {
	for line := range strings.Lines(strings.TrimPrefix(text, "\uFEFF")) {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != '/' && line[0] != '*' {
			break
		}
		if !strings.HasPrefix(line, "///") { // spares the lines of a long comment the pattern
			continue
		}
		if match := referencePath.FindStringSubmatch(line); match != nil {
			specifiers = append(specifiers, "./"+match[1])
		}
	}
	return specifiers
}

func isRelative(specifier string) bool { return strings.HasPrefix(specifier, ".") }

func (f *File) stemOf(specifier string) string {
	if known, ok := f.stems[specifier]; ok {
		return known
	}
	target := path.Join(path.Dir(f.Path), specifier)
	if last := path.Base(specifier); last == "." || last == ".." || strings.HasSuffix(specifier, "/") {
		return path.Join(target, "index")
	}
	return Stem(target)
}

// suffixes are those of declarations and of the scripts that they describe, with what a stem keeps of each.
var suffixes = [...][2]string{
	{".d.ts", ""}, {".js", ""}, {".ts", ""},
	{".d.mts", ".m"}, {".mjs", ".m"}, {".mts", ".m"},
	{".d.cts", ".c"}, {".cjs", ".c"}, {".cts", ".c"},
}

// Stem returns what the paths of a declaration file and of its script have in common.
func Stem(file string) string {
	for _, suffix := range suffixes {
		if stem, ok := strings.CutSuffix(file, suffix[0]); ok {
			return stem + suffix[1]
		}
	}
	return file
}

// IsDeclarations reports whether a path is that of a declaration file.
func IsDeclarations(file string) bool {
	return strings.HasSuffix(file, ".d.ts") || strings.HasSuffix(file, ".d.mts") || strings.HasSuffix(file, ".d.cts")
}

// ScriptOf returns the path of the script that a declaration file describes.
func ScriptOf(file string) string {
	if stem, ok := strings.CutSuffix(file, ".d.ts"); ok {
		return stem + ".js"
	}
	return Stem(file) + "js"
}

// indexStems leaves out bundled dependencies, which are other packages.
func indexStems(tree *tarball.Tree) map[string]*tarball.File {
	byStem := make(map[string]*tarball.File, len(tree.Files)/3)
	for _, f := range tree.Files {
		if !IsDeclarations(f.Path) || strings.Contains(f.Path, "node_modules/") {
			continue
		}
		stem := Stem(f.Path)
		byStem[stem] = f
		if folder, isIndex := strings.CutSuffix(stem, "/index"); isIndex && byStem[folder] == nil {
			byStem[folder] = f
		}
	}
	return byStem
}

// imported finds the file that an import in f names. It is nil if the import is local and leads nowhere.
func (p *Program) imported(f *File, specifier string) (source *tarball.File, local bool) {
	if isRelative(specifier) {
		return p.byStem[f.stemOf(specifier)], true
	}
	rest, ok := strings.CutPrefix(specifier, p.name)
	if !ok || p.name == "" || rest != "" && rest[0] != '/' {
		return nil, false
	}
	subpath := strings.TrimPrefix(rest, "/")
	return cmp.Or(p.bySubpath[subpath], p.byStem[Stem(subpath)]), true
}
