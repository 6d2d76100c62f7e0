package site

import (
	"html"
	"sort"

	"sdklog/internal/compare/release"
)

// fileParts are the pages of a release's changed files, in order of path.
type fileParts []filePart

type filePart struct {
	path       string // within the package's folder
	start, end int    // in the release's files
	first      string // the path of the file at start
}

// splitFiles spreads files over as few pages as will hold them.
func splitFiles(files []release.File, version versionSlug) fileParts {
	const rowBytes, headingBytes = 90, 130 // the markup around a path and a name
	parts := fileParts{{path: version.files(0)}}
	size := 0
	for i := range files {
		f := &files[i]
		size += rowBytes + len(html.EscapeString(f.Path)) + len(f.Chunk)
		owner := ownerOf(f)
		sharesHeading := i > 0 && ownerOf(&files[i-1]) == owner && files[i-1].Class == f.Class
		if owner.Name != "" && !sharesHeading {
			size += headingBytes + 2*len(owner.Name)
		}
		if i == 0 {
			parts[0].first = f.Path
		} else if size > maxFilesBytes {
			parts = append(parts, filePart{path: version.files(len(parts)), start: i, first: f.Path})
			size = 0
		}
		parts[len(parts)-1].end = i + 1
	}
	return parts
}

// address returns that of the page that lists a file, from one folder down in the package's. With
// no parts, the file is on the page itself.
func (parts fileParts) address(file string) string {
	if parts == nil {
		return ""
	}
	after := sort.Search(len(parts), func(i int) bool { return parts[i].first > file })
	return "../" + parts[max(after-1, 0)].path
}
