package site

import (
	"slices"

	"sdklog/internal/changelog"
	"sdklog/internal/output"
)

// A sourcePage is the viewer of a package's files, which a script fills from chunks.
type sourcePage struct {
	frame
	Package  string
	Chunks   string // the folder of the data
	Releases []*changelog.Release
}

func (p *packageSite) sourceFile() output.File {
	page := sourcePage{Package: p.log.Name, Chunks: dataFolder, Releases: p.sources()}
	page.frame = p.frameOf(sourcePath, "Source of "+p.log.Name, p.log.Description)
	page.Script = "source.ts"
	page.Wide = true
	return p.page(page.Path, "source.html", page)
}

// sources returns the releases whose files can be browsed: the latest, then the rest newest first.
func (p *packageSite) sources() (releases []*changelog.Release) {
	for _, r := range slices.Backward(p.log.Releases) {
		switch {
		case r.SourceIndex == "":
		case r == p.log.Latest():
			releases = slices.Insert(releases, 0, r)
		default:
			releases = append(releases, r)
		}
	}
	return releases
}
