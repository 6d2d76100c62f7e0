package site

import (
	"html/template"
	"net/url"
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"sdklog/internal/changelog"
	"sdklog/internal/render/markup"
	"sdklog/internal/render/report"
)

// upstreamNotes are the maintainers' notes on a release's own page.
type upstreamNotes struct {
	note  changelog.Note
	files string // the address of the repository's files
}

// Upstream returns the maintainers' notes, or nil.
func (p releasePage) Upstream() *upstreamNotes {
	notes := p.Release.Notes
	i := slices.IndexFunc(notes, func(n changelog.Note) bool { return n.Author == changelog.Maintainers })
	if i < 0 {
		return nil
	}
	return &upstreamNotes{notes[i], p.Release.Links.Files}
}

// IsLong reports whether the notes would push the changes out of sight, unless they are folded.
func (u upstreamNotes) IsLong() bool {
	const maxLines, maxBytes = 20, 3000
	return strings.Count(u.note.Text, "\n") >= maxLines || len(u.note.Text) > maxBytes
}

func (u upstreamNotes) Summary() string     { return report.Summary(u.note) }
func (u upstreamNotes) HTML() template.HTML { return template.HTML(u.page().HTML(u.note.Text)) }
func (u upstreamNotes) Markdown() string    { return u.page().Markdown(u.note.Text) }

func (u upstreamNotes) page() markup.Page {
	return markup.Page{Local: u.inRepository, TopHeading: 3, IDPrefix: "notes-"}
}

// inRepository resolves a relative link, which was written for a file of the repository.
func (u upstreamNotes) inRepository(address string) string {
	files, err := url.Parse(u.files)
	if err != nil || u.files == "" {
		return ""
	}
	target, err := files.Parse(strings.TrimLeft(address, "/"))
	if err != nil || target.Host != files.Host {
		return ""
	}
	return target.String()
}

// noteList is a line for each note, or nothing.
func noteList(notes []changelog.Note) g.Node {
	if notes == nil {
		return nil
	}
	return h.Ul(g.Map(notes, func(n changelog.Note) g.Node {
		return h.Li(anchor(n.URL, n.Label()), g.Text(": "+report.Summary(n)))
	}))
}

// notesInFeed is what a feed's entry says of a release's notes.
func notesInFeed(notes []changelog.Note) template.HTML {
	if notes == nil {
		return ""
	}
	return toHTML(g.Group{h.P(g.Text("Release notes:")), noteList(notes)})
}

// NoteList lists the notes of the releases that the comparison takes in.
func (p diffPage) NoteList() template.HTML { return toHTML(g.Group{noteList(p.Release.Notes)}) }

// An upgradeNote is a note in the data of the upgrade page.
type upgradeNote struct {
	Label    string `json:"label"`
	Summary  string `json:"summary"`
	Markdown string `json:"markdown"`
	Owner    bool   `json:"owner,omitempty"`
	Weighty  bool   `json:"weighty,omitempty"`
}

func upgradeNotes(notes []changelog.Note) (listed []upgradeNote) {
	for _, n := range notes {
		summary := report.Summary(n)
		listed = append(listed, upgradeNote{
			Label: n.Label(), Summary: summary, Markdown: markup.Text(n.Label() + ": " + summary),
			Owner: n.Author == changelog.Owner, Weighty: report.IsWeighty(n),
		})
	}
	return listed
}
