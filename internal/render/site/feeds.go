package site

import (
	"bytes"
	"encoding/xml"
	"html/template"
	"net/url"
	"slices"
	"strings"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/output"
	"sdklog/internal/render/markup"
	"sdklog/internal/rules"
)

// How much a feed holds.
const (
	feedEntries = 30
	feedLines   = 25 // of one entry
)

type feed struct {
	XMLName xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
	ID      string      `xml:"id"`
	Title   string      `xml:"title"`
	Updated time.Time   `xml:"updated"`
	Author  string      `xml:"author>name"`
	Links   []feedLink  `xml:"link"`
	Entries []feedEntry `xml:"entry"`
}

type feedLink struct {
	Rel  string `xml:"rel,attr"`
	Href string `xml:"href,attr"`
}

type feedEntry struct {
	ID      string      `xml:"id"`
	Title   string      `xml:"title"`
	Updated time.Time   `xml:"updated"`
	Link    feedLink    `xml:"link"`
	Content feedContent `xml:"content"`
}

type feedContent struct {
	Type string        `xml:"type,attr"`
	HTML template.HTML `xml:",chardata"`
}

// feedID makes an id that does not depend on where the site is, so that moving it repeats nothing.
func feedID(parts ...string) string {
	for i, part := range parts {
		parts[i] = url.QueryEscape(part)
	}
	return "urn:sdklog:" + strings.Join(parts, ":")
}

// undated stands in for the date of a release in a folder of tarballs, as Atom requires one. It is
// the date that npm gives to every file that it packs.
var undated = time.Date(1985, time.October, 26, 8, 15, 0, 0, time.UTC)

func atomTime(t time.Time) time.Time {
	if t.IsZero() {
		return undated
	}
	return t.Truncate(time.Second)
}

// newFeed starts the feed at path. page is what it is a feed of, and first gives its date while it is empty.
func (s *Site) newFeed(path, id, title, page string, first *changelog.Release) feed {
	f := feed{ID: id, Title: title, Author: s.Title, Updated: undated, Links: []feedLink{{"self", s.BaseURL + path}, {"alternate", s.BaseURL + page}}}
	if first != nil {
		f.Updated = atomTime(first.Published)
	}
	return f
}

func (f feed) write(out *bytes.Buffer) error {
	if len(f.Entries) > 0 {
		f.Updated = f.Entries[0].Updated
	}
	out.WriteString(xml.Header)
	err := xml.NewEncoder(out).Encode(f)
	markup.ShowControls(out)
	return err
}

// siteFeed has its address as its id, since nothing else sets one site apart from another and lasts.
func (s *Site) siteFeed() output.File {
	f := s.newFeed(feedPath, s.BaseURL+feedPath, s.Title, homePath, nil)
	f.Entries = s.entries
	return s.file(feedPath, f)
}

// newest keeps the most recently published. Order of version decides only between equal dates.
func newest[T any](items []T, published func(T) time.Time) []T {
	slices.SortStableFunc(items, func(a, b T) int { return published(b).Compare(published(a)) })
	return items[:min(len(items), feedEntries)]
}

func (p *packageSite) feeds() []output.File {
	if p.BaseURL == "" {
		return nil
	}
	name := p.log.Name
	index := p.folder + indexStem + ".html"
	all := p.newFeed(p.folder+feedPath, feedID(name), name, index, p.log.First())
	known := map[*changelog.Release]feedEntry{}
	all.Entries = p.releaseEntries(p.newestReleases(func(*changelog.Release) bool { return true }), known)
	breaking := p.newFeed(p.folder+breakingPath, feedID(name, "breaking"), name+": breaking releases", index, p.log.First())
	breaking.Entries = p.releaseEntries(p.newestReleases((*changelog.Release).Breaks), known)
	p.entries = newest(append(p.entries, all.Entries...), func(e feedEntry) time.Time { return e.Updated })
	return []output.File{p.file(p.folder+feedPath, all), p.file(p.folder+breakingPath, breaking)}
}

// newestReleases returns those for a feed.
func (p *packageSite) newestReleases(wanted func(*changelog.Release) bool) []*changelog.Release {
	releases := slices.DeleteFunc(slices.Clone(p.log.Timeline), func(r *changelog.Release) bool { return !wanted(r) })
	slices.Reverse(releases)
	return newest(releases, func(r *changelog.Release) time.Time { return r.Published })
}

// releaseEntries returns the entries of some releases. It adds to known, as a release may be in two feeds.
func (p *packageSite) releaseEntries(releases []*changelog.Release, known map[*changelog.Release]feedEntry) (entries []feedEntry) {
	for _, r := range releases {
		if _, found := known[r]; !found {
			known[r] = p.releaseEntry(r)
		}
		entries = append(entries, known[r])
	}
	return entries
}

func (p *packageSite) releaseEntry(r *changelog.Release) feedEntry {
	var folds []changelog.Fold
	for _, s := range changelog.SectionsDownTo(rules.Compatible, r.Entries) {
		folds = append(folds, s.Folds()...)
	}
	content := feedContentOf(append([]string{r.Sentence()}, r.Cautions()...), folds)
	content.HTML += notesInFeed(r.Notes)
	return feedEntry{
		ID: feedID(r.Package, r.Version), Title: r.Package + " " + r.Version, Updated: atomTime(r.Published),
		Link: feedLink{"alternate", p.BaseURL + p.folder + p.release(r) + ".html"}, Content: content,
	}
}

// A subjectFeed is a feed whose entries are drawn from a subject's history when it is written.
type subjectFeed struct {
	feed
	page    string // its full address
	history history
}

func (p *packageSite) subjectFeed(s *changelog.Subject, y history) output.File {
	stem := p.folder + p.subject(s.ID)
	empty := p.newFeed(stem+".xml", feedID(p.log.Name, string(s.FiledAs), s.Name), s.Name+" – "+p.log.Name, stem+".html", s.First)
	y.docs = nil
	return p.file(stem+".xml", subjectFeed{empty, p.BaseURL + stem + ".html", y})
}

func (f subjectFeed) write(out *bytes.Buffer) error {
	name := f.history.subject.Name
	for _, e := range newest(slices.Clone(f.history.changes), func(e event) time.Time { return e.Published }) {
		folds, _ := e.Folds()
		f.Entries = append(f.Entries, feedEntry{
			ID: feedID(e.Package, e.Version, name), Title: name + " in " + e.Version, Updated: atomTime(e.Published),
			Link: feedLink{"alternate", f.page + "#" + e.release.slug.event()}, Content: feedContentOf([]string{e.Sentence()}, folds),
		})
	}
	return f.feed.write(out)
}

func feedContentOf(sentences []string, folds []changelog.Fold) feedContent {
	content := &sheet{limit: maxSectionBytes}
	items := listOn(content, folds, feedLines, func(f changelog.Fold) g.Node {
		line := f.Line(api.ID{})
		return h.Li(g.Text(line.Severity.String()+": "), entryView{}.headline(&line), g.If(line.Extent != "", g.Text(" "+line.Extent)))
	})
	opening := g.Map(sentences, func(sentence string) g.Node { return h.P(g.Text(sentence)) })
	return feedContent{"html", content.add(g.Group{opening, h.Ul(items)})}
}
