package site

import (
	"bytes"
	"slices"

	"sdklog/internal/changelog"
	"sdklog/internal/compare/chunk"
	"sdklog/internal/output"
	"sdklog/internal/render/markup"
)

// A section is the part of the site about one package.
type section struct {
	*Site
	layout
	folder string
	linked map[*changelog.Release]*linkedRelease
	docs   markup.Docs
}

// Package returns the files of one package.
func (s *Site) Package(log *changelog.Package) []output.File {
	defer func() { s.hasher = newHasher() }() // the old one would keep the package in memory
	p := &section{Site: s, layout: newLayout(log), folder: s.folders[log.Name], linked: map[*changelog.Release]*linkedRelease{}}
	for _, r := range log.Releases {
		p.linked[r] = p.link(r)
	}
	s.cards = append(s.cards, p.card())
	files := slices.Concat(p.upgradeFiles(), p.searchFiles(), p.indexFiles(), p.feeds())
	files = append(files, p.sourceFile())
	// The newest releases are the largest, and should not be left for last.
	for _, r := range slices.Backward(log.Releases) {
		files = append(files, p.releaseFiles(r)...)
	}
	for _, subject := range log.Subjects {
		files = append(files, p.subjectFiles(subject)...)
	}
	return files
}

// frameOf starts a page at a path within the package's folder.
func (p *section) frameOf(path, title, description string) frame {
	f := p.frame(p.folder+path, title, description)
	f.Package = p.log.Name
	f.Dialect = p.log.Dialect()
	f.Crumbs = []link{{p.log.Name, p.folder + indexStem + ".html"}}
	return f
}

// A chunkScript is a chunk of data, whose name is a hash of it.
type chunkScript struct {
	name string
	load func(name string) ([]byte, error) `fingerprint:"-"`
}

func (c chunkScript) write(out *bytes.Buffer) error {
	data, err := c.load(c.name)
	chunk.WriteScript(out, data)
	return err
}

func (p *section) chunkFile(name string, load func(string) ([]byte, error)) output.File {
	return p.file(p.folder+chunkPath(name), chunkScript{name, load})
}
