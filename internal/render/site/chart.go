package site

import (
	"fmt"
	"html"
	"html/template"
	"math"
	"slices"
	"strings"

	"sdklog/internal/changelog"
	"sdklog/internal/rules"
)

// A chart shows the changes of each release as a bar, oldest first.
type chart struct {
	SVG         template.HTML
	First, Last *changelog.Release
	Most        int
}

// The geometry, in the units of the SVG. Breaking changes hang below the axis, so that their place
// tells them apart and not only their colour.
const (
	barStep   = 10
	upHeight  = 70
	lowHeight = 30
)

func (p *section) compared(limit int) []*changelog.Release {
	releases := slices.DeleteFunc(slices.Clone(p.log.Timeline), func(r *changelog.Release) bool { return r.Base == nil })
	return releases[max(len(releases)-limit, 0):]
}

func (p *section) chart() *chart {
	const maxBars, minSlots = 300, 40
	releases := p.compared(maxBars)
	if len(releases) < 2 {
		return nil
	}
	c := &chart{First: releases[0], Last: releases[len(releases)-1]}
	for _, r := range releases {
		c.Most = max(c.Most, r.Counts.Changes())
	}
	// Few bars are spread over the width rather than made wide.
	step := barStep * max(minSlots, len(releases)) / len(releases)
	c.SVG = bars(releases, step, len(releases), `class="chart" role="group" aria-label="Changes per release"`, func(r *changelog.Release, shapes string) string {
		label := html.EscapeString(strings.TrimSpace(r.Version+" "+date(r.Published)) + ": " + r.Sentence())
		// The list of releases has the same links, so the keyboard need not pass through these.
		return fmt.Sprintf(`<a href="%s.html" tabindex="-1"><title>%s</title>%s</a>`, p.release(r), label, shapes)
	})
	return c
}

// strip is a small chart of the latest releases.
func (p *section) strip() template.HTML {
	const slots = 30
	releases := p.compared(slots)
	breaking := 0
	for _, r := range releases {
		breaking += min(r.Counts[rules.Breaking], 1)
	}
	attributes := fmt.Sprintf(`class="strip" role="img" aria-label="%d of the last %s had breaking changes"`, breaking, changelog.Plural(len(releases), "release"))
	return bars(releases, barStep, slots, attributes, func(_ *changelog.Release, shapes string) string { return shapes })
}

// bars draws the releases in the last of the slots. Heights follow the logarithm, since one major
// release has more changes than a hundred others.
func bars(releases []*changelog.Release, step, slots int, attributes string, wrap func(*changelog.Release, string) string) template.HTML {
	most := 10
	for _, r := range releases {
		most = max(most, r.Counts.Changes())
	}
	height := func(count, full int) int {
		return int(math.Ceil(float64(full) * math.Log1p(float64(count)) / math.Log1p(float64(most))))
	}
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg %s viewBox="0 0 %d %d" preserveAspectRatio="none">`, attributes, step*slots, upHeight+lowHeight+2)
	fmt.Fprintf(&svg, `<rect class="axis" y="%d" width="100%%" height="2"/>`, upHeight)
	for i, r := range releases {
		left := (slots - len(releases) + i) * step
		rect := func(class string, top, height int) string {
			return fmt.Sprintf(`<rect class="%s" x="%d" y="%d" width="8" height="%d"/>`, class, left+(step-8)/2, top, height)
		}
		up := max(height(r.Counts.Changes()-r.Counts[rules.Breaking], upHeight), 1)
		shapes := fmt.Sprintf(`<rect class="slot" x="%d" width="%d" height="100%%"/>`, left, step) + rect("bar", upHeight-up, up)
		if breaking := r.Counts[rules.Breaking]; breaking > 0 {
			shapes += rect("break", upHeight+2, max(height(breaking, lowHeight), 6))
		}
		svg.WriteString(wrap(r, shapes))
	}
	return template.HTML(svg.String() + "</svg>")
}
