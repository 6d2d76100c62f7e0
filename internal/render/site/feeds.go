package site

import (
	"bytes"
	"encoding/xml"
	"net/url"
	"slices"
	"strings"
	"time"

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
	ID      string    `xml:"id"`
	Title   string    `xml:"title"`
	Updated time.Time `xml:"updated"`
	Link    feedLink  `xml:"link"`
	Content struct {
		Type string `xml:"type,attr"`
		HTML string `xml:",chardata"`
	} `xml:"content"`
}

// feedID makes an id that does not depend on where the site is, so that moving it repeats nothing.
func feedID(parts ...string) string {
	for i, part := range parts {
		parts[i] = url.QueryEscape(part)
	}
	return "urn:sdklog:" + strings.Join(parts, ":")
}

// atomTime stands in the start of Unix time for an unknown date, as Atom requires one.
func atomTime(t time.Time) time.Time {
	if t.IsZero() {
		return time.Unix(0, 0).UTC()
	}
	return t.Truncate(time.Second)
}

// feedFile returns a feed of the entries, which are newest first. page is what it is a feed of.
func (s *Site) feedFile(path, key, id, title, page string, entries func() []feedEntry) output.File {
	return output.File{Path: path, Key: key, Render: func(out *bytes.Buffer) error {
		f := feed{ID: id, Title: title, Author: s.Title, Updated: atomTime(time.Time{}), Entries: entries()}
		f.Links = []feedLink{{"self", s.BaseURL + path}, {"alternate", s.BaseURL + page}}
		for _, e := range f.Entries {
			if e.Updated.After(f.Updated) {
				f.Updated = e.Updated
			}
		}
		out.WriteString(xml.Header)
		err := xml.NewEncoder(out).Encode(f)
		markup.ShowControls(out)
		return err
	}}
}

func (s *Site) siteFeed() output.File {
	return s.feedFile(feedPath, "", feedID("site", s.Title), s.Title, homePath, func() []feedEntry { return s.entries })
}

// newest keeps the most recently published. Order of version decides only between equal dates.
func newest[T any](items []T, published func(T) time.Time) []T {
	slices.SortStableFunc(items, func(a, b T) int { return published(b).Compare(published(a)) })
	return items[:min(len(items), feedEntries)]
}

func (p *section) feeds() []output.File {
	if p.BaseURL == "" {
		return nil
	}
	entries := func(wanted func(*changelog.Release) bool) (list []feedEntry) {
		releases := slices.DeleteFunc(slices.Clone(p.log.Timeline), func(r *changelog.Release) bool { return !wanted(r) })
		slices.Reverse(releases)
		for _, r := range newest(releases, func(r *changelog.Release) time.Time { return r.Published }) {
			list = append(list, p.releaseEntry(r))
		}
		return list
	}
	all := entries(func(*changelog.Release) bool { return true })
	p.entries = newest(append(p.entries, all...), func(e feedEntry) time.Time { return e.Updated })
	index, name := p.folder+indexStem+".html", p.log.Name
	return []output.File{
		p.feedFile(p.folder+feedPath, p.key, feedID(name), name, index, func() []feedEntry { return all }),
		p.feedFile(p.folder+breakingPath, p.key, feedID(name, "breaking"), name+": breaking releases", index, func() []feedEntry {
			return entries((*changelog.Release).Breaks)
		}),
	}
}

func (p *section) releaseEntry(r *changelog.Release) feedEntry {
	var folds []changelog.Fold
	for _, s := range changelog.Sections(withoutDocs(r.Entries)) {
		folds = append(folds, s.Folds()...)
	}
	return p.feedEntry(feedID(r.Package, r.Version), r.Package+" "+r.Version, p.release(r)+".html", r, r.Sentence(), folds)
}

func withoutDocs(entries []changelog.Entry) (changes []changelog.Entry) {
	for i := range entries {
		if entries[i].Severity != rules.Docs {
			changes = append(changes, entries[i])
		}
	}
	return changes
}

func (p *section) subjectFeed(s *changelog.Subject, key string) output.File {
	stem, name := p.subject(s.ID), p.log.Name
	return p.feedFile(p.folder+stem+".xml", key, feedID(name, string(s.Kind), s.Name), s.Name+" – "+name, p.folder+stem+".html", func() (list []feedEntry) {
		changed, _ := events(s)
		for _, e := range newest(changed, func(e changelog.Event) time.Time { return e.Published }) {
			folds, _ := e.Folds()
			id, page := feedID(name, e.Version, s.Name), stem+".html#"+p.event(e.Release)
			list = append(list, p.feedEntry(id, s.Name+" in "+e.Version, page, e.Release, changelog.Count(e.Entries).Sentence(), folds))
		}
		return list
	})
}

func (p *section) feedEntry(id, title, page string, r *changelog.Release, sentence string, folds []changelog.Fold) feedEntry {
	w := entryWriter{subject: func(api.ID) string { return "" }}
	w.tag("p", sentence)
	w.raw("<ul>")
	for _, f := range folds[:min(len(folds), feedLines)] {
		e := f.Entry()
		w.raw("<li>", e.Severity.String(), ": ")
		if len(f.BySubject()) == 1 {
			w.name(e.ID)
			w.raw(" ")
		}
		if w.headline(f, e); len(f) > 1 {
			w.raw(" ", f.Extent())
		}
		w.raw("</li>")
	}
	if len(folds) > feedLines {
		w.raw("<li>and ", changelog.Number(len(folds)-feedLines), " more</li>")
	}
	w.raw("</ul>")
	entry := feedEntry{ID: id, Title: title, Updated: atomTime(r.Published), Link: feedLink{"alternate", p.BaseURL + p.folder + page}}
	entry.Content.Type, entry.Content.HTML = "html", w.String()
	return entry
}
