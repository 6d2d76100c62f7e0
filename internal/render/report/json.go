package report

import (
	"bytes"
	"encoding/json"
	"time"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/compare/filediff"
	"sdklog/internal/compare/release"
	"sdklog/internal/render/markup"
	"sdklog/internal/rules"
)

// Format is the version of the JSON formats. Fields may be added without raising it.
const Format = 1

// A Header is what is said of a release, apart from its changes and files.
type Header struct {
	From        *string        `json:"from"`
	To          string         `json:"to"`
	Published   time.Time      `json:"published,omitzero"`
	Deprecated  string         `json:"deprecated,omitempty"`
	Gap         string         `json:"gap,omitempty"`
	Unannounced bool           `json:"breaksWithoutMajor,omitempty"`
	Counts      map[string]int `json:"counts"`
	Notes       []Note         `json:"notes,omitempty"`
	ReleaseURL  string         `json:"releaseUrl,omitempty"`
	CompareURL  string         `json:"compareUrl,omitempty"`
}

// HeaderOf describes a release.
func HeaderOf(r *changelog.Release) Header {
	h := Header{
		To: r.Version, Published: r.Published, Deprecated: r.Deprecated, Gap: r.Gap,
		Unannounced: r.Unannounced(), Counts: bySeverity(r.Counts),
		Notes: noteSummaries(r.Notes), ReleaseURL: r.Links.Release, CompareURL: r.Links.Comparison,
	}
	if r.Base != nil {
		h.From = &r.Base.Version
	}
	return h
}

func bySeverity(counts changelog.Counts) map[string]int {
	named := map[string]int{}
	for severity, count := range counts {
		named[rules.Severity(severity).String()] = count
	}
	return named
}

type subject struct {
	api.ID
	Token string `json:"token,omitempty"`
}

type change struct {
	subject
	Side         api.Side         `json:"side,omitempty"`
	Path         string           `json:"path,omitempty"`
	Change       apidiff.Verb     `json:"change"`
	Severity     string           `json:"severity"`
	Old          string           `json:"old,omitempty"`
	New          string           `json:"new,omitempty"`
	Default      string           `json:"default,omitempty"`
	Experimental bool             `json:"experimental,omitempty"`
	Required     bool             `json:"required,omitempty"`
	Message      string           `json:"message,omitempty"`
	Source       api.Source       `json:"source,omitempty"`
	AlsoAt       []string         `json:"alsoAt,omitempty"`
	Successor    string           `json:"successor,omitempty"`
	Evidence     apidiff.Evidence `json:"evidence,omitempty"`
	Inside       []change         `json:"changes,omitempty"`
	Rule         string           `json:"rule"`
	Accepted     bool             `json:"accepted,omitempty"`
}

type file struct {
	Path    string          `json:"path"`
	Status  filediff.Status `json:"status"`
	Added   int             `json:"added"`
	Removed int             `json:"removed"`
	Class   release.Class   `json:"class"`
	Binary  bool            `json:"binary,omitempty"`
}

type document struct {
	Format  int    `json:"format"`
	Package string `json:"package"`
	Header
	*scope
	Cautions []string      `json:"cautions,omitempty"`
	Problems []api.Problem `json:"problems,omitempty"`
	Baseline []subject     `json:"baseline,omitempty"`
	Changes  []change      `json:"changes"`
	Files    []file        `json:"files"`
	ToAccept []string      `json:"toAccept,omitempty"`
}

type scope struct {
	Selection      []string       `json:"selection"`
	ByProperty     bool           `json:"byProperty,omitempty"`
	Elsewhere      map[string]int `json:"elsewhere"`
	FilesElsewhere int            `json:"filesElsewhere"`
}

// JSON writes a release in the format that docs/json.md describes.
func JSON(out *bytes.Buffer, r *changelog.Release) error {
	doc := document{
		Format: Format, Package: r.Package, Header: HeaderOf(r), Cautions: r.Cautions(), Problems: r.Problems,
		Changes: listedChanges(r), Files: make([]file, len(r.Files)), ToAccept: r.ToAccept,
	}
	doc.Notes = notesJSON(r.Notes)
	if s := r.Scope; s != nil {
		doc.scope = &scope{append([]string{}, s.Names...), s.ByProperty, bySeverity(s.Elsewhere), s.FilesElsewhere}
	}
	for _, s := range r.Inventory {
		doc.Baseline = append(doc.Baseline, subject{s.ID, s.Token})
	}
	for i, f := range r.Files {
		doc.Files[i] = file{f.Path, f.Status, f.Added, f.Removed, f.Class, f.Binary}
	}
	return Encode(out, doc)
}

// Encode writes a value as one line of JSON that is safe to print on a terminal.
func Encode(out *bytes.Buffer, value any) error {
	err := json.NewEncoder(out).Encode(value)
	markup.ShowControls(out)
	return err
}

// listedChanges returns the changes that the release's entries stand for.
func listedChanges(r *changelog.Release) []change {
	list := make([]change, 0, len(r.Entries))
	for c, accepted := range r.Changes() {
		if r.Lists(c.Severity) {
			item := changeOf(c)
			item.Accepted = accepted
			list = append(list, item)
		}
	}
	return list
}

func changes(deltas []apidiff.Delta) []change {
	graded := rules.Changes(deltas)
	list := make([]change, len(graded))
	for i, c := range graded {
		list[i] = changeOf(c)
	}
	return list
}

func changeOf(c rules.Change) change {
	return change{
		subject: subject{c.ID, c.Token}, Side: c.Side, Path: c.Path, Change: c.Verb, Severity: c.Severity.String(),
		Old: c.Was, New: c.Is, Required: c.Verb == apidiff.Added && c.Side == api.Input && !c.New.Optional,
		Default: c.AddedDefault(), Experimental: c.Experimental(), Message: c.Message, Source: c.Source, AlsoAt: c.AlsoAt,
		Successor: c.Successor, Evidence: c.Evidence, Inside: changes(c.Inside), Rule: c.Rule.ID,
	}
}
