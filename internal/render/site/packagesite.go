package site

import (
	"bytes"
	"iter"
	"slices"
	"sync"

	"sdklog/internal/changelog"
	"sdklog/internal/compare/chunk"
	"sdklog/internal/output"
	"sdklog/internal/render/markup"
)

// A packageSite is the part of the site about one package.
type packageSite struct {
	*Site
	layout
	folder string
	linked map[*changelog.Release]*linkedRelease
	docs   markup.Docs
}

// Package yields the files of one package in batches, so that not all pages' data is in memory at once.
func (s *Site) Package(log *changelog.Package) iter.Seq[[]output.File] {
	const subjectsPerBatch = 2000
	return func(yield func([]output.File) bool) {
		defer func() { s.hasher = newHasher() }() // the old one would keep the package in memory
		p := &packageSite{Site: s, layout: newLayout(log), folder: s.folders[log.Name], linked: map[*changelog.Release]*linkedRelease{}}
		// This is one long job, which can go on beside the pages.
		upgrades := sync.OnceValues(p.upgradeData)
		go upgrades() //nolint:errcheck // the second call has the result

		for _, r := range log.Releases {
			p.linked[r] = p.link(r)
		}
		s.cards = append(s.cards, p.card())
		if !yield(p.historyFiles()) {
			return
		}
		for subjects := range slices.Chunk(log.Subjects, subjectsPerBatch) {
			var files []output.File
			for _, subject := range subjects {
				files = append(files, p.subjectFiles(subject)...)
			}
			if !yield(files) {
				return
			}
		}
		yield(p.upgradeFiles(upgrades()))
	}
}

// historyFiles returns those about the package as a whole, and about its releases.
func (p *packageSite) historyFiles() []output.File {
	files := slices.Concat(p.searchFiles(), p.indexFiles(), p.feeds())
	files = append(files, p.sourceFile())
	// The newest releases are the largest, and should not be left for last.
	for _, r := range slices.Backward(p.log.Releases) {
		files = append(files, p.releaseFiles(r)...)
	}
	return files
}

// frameOf starts a page at a path within the package's folder.
func (p *packageSite) frameOf(path, title, description string) frame {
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

func (p *packageSite) chunkFile(name string, load func(string) ([]byte, error)) output.File {
	return p.file(p.folder+chunkPath(name), chunkScript{name, load})
}
