package site

import (
	"bytes"
	"encoding/xml"
	"slices"

	"sdklog/internal/output"
)

// sitemapURLs keeps each file well under the protocol's 50,000 addresses, and under 5 MiB.
const sitemapURLs = 20_000

// sitemaps returns the sitemap, or for a large site an index and its parts.
func (s *Site) sitemaps() (files []output.File) {
	slices.Sort(s.urls)
	if len(s.urls) <= sitemapURLs {
		return []output.File{s.sitemap(0, "urlset", "url", s.urls)}
	}
	var parts []string
	for urls := range slices.Chunk(s.urls, sitemapURLs) {
		files = append(files, s.sitemap(len(parts)+1, "urlset", "url", urls))
		parts = append(parts, sitemapPath(len(parts)+1))
	}
	return append(files, s.sitemap(0, "sitemapindex", "sitemap", parts))
}

func (s *Site) sitemap(part int, root, element string, paths []string) output.File {
	type location struct {
		XMLName xml.Name
		Loc     string `xml:"loc"`
	}
	return output.File{Path: sitemapPath(part), Render: func(out *bytes.Buffer) error {
		doc := struct {
			XMLName   xml.Name
			Locations []location
		}{XMLName: xml.Name{Space: "http://www.sitemaps.org/schemas/sitemap/0.9", Local: root}}
		for _, path := range paths {
			doc.Locations = append(doc.Locations, location{xml.Name{Local: element}, s.BaseURL + path})
		}
		out.WriteString(xml.Header)
		return xml.NewEncoder(out).Encode(doc)
	}}
}
