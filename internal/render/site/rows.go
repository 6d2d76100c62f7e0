package site

import (
	"slices"
	"strings"
	"time"

	"sdklog/internal/changelog"
)

// A releaseRow is a release in a list. URL is within the package's folder.
type releaseRow struct {
	Version, URL string
	Published    time.Time
	Counts       changelog.Counts
	Remarks      []string // such as "baseline"
	Prereleases  []releaseRow
}

func (p *packageSite) row(r *changelog.Release) releaseRow {
	row := releaseRow{Version: r.Version, URL: p.release(r), Published: r.Published, Counts: r.Counts}
	for _, remark := range []struct {
		text  string
		holds bool
	}{
		{"gap: " + r.Gap, r.Gap != ""},
		{"baseline", r.Gap == "" && r.Base == nil},
		{"breaks without a major version", r.Unannounced()},
		{"deprecated", r.Deprecated != ""},
		{"partly unreadable", r.Problems != nil},
		{changelog.Plural(len(r.Files), "file") + " changed", r.Base != nil && r.NoAPI},
		{"no API changes", r.Base != nil && !r.NoAPI && r.Counts == changelog.Counts{}},
	} {
		if remark.holds {
			row.Remarks = append(row.Remarks, remark.text)
		}
	}
	return row
}

// linkTo returns a row with only the version and its address, or nil for no release.
func (p *packageSite) linkTo(r *changelog.Release) *releaseRow {
	if r == nil {
		return nil
	}
	return &releaseRow{Version: r.Version, URL: p.release(r)}
}

func (p *packageSite) latestRow() *releaseRow {
	if p.log.Latest() == nil {
		return nil
	}
	return new(p.row(p.log.Latest()))
}

// A major is the releases of one major version, newest first.
type major struct {
	Name string
	Open bool
	Rows []releaseRow
}

// openRows is how many releases are in view at least; older major versions start folded.
const openRows = 10

// majors lists the releases, each with its prereleases. Those of a version that was never released
// stand under a row without a page.
func (p *packageSite) majors() (majors []major) {
	var rows []releaseRow
	for _, r := range slices.Backward(p.log.Releases) {
		if r.Timeline {
			rows = append(rows, p.row(r))
			continue
		}
		core := r.Version[:strings.IndexByte(r.Version, '-')]
		if n := len(rows); n == 0 || rows[n-1].Version != core && !strings.HasPrefix(rows[n-1].Version, core+"+") {
			rows = append(rows, releaseRow{Version: core, Remarks: []string{"prereleases only"}})
		}
		last := &rows[len(rows)-1]
		last.Prereleases = append(last.Prereleases, p.row(r))
	}
	for i, row := range rows {
		number, _, _ := strings.Cut(strings.TrimPrefix(row.Version, "v"), ".")
		if n := len(majors); n == 0 || majors[n-1].Name != number+".x" {
			majors = append(majors, major{Name: number + ".x", Open: i < openRows})
		}
		last := &majors[len(majors)-1]
		last.Rows = append(last.Rows, row)
	}
	return majors
}
