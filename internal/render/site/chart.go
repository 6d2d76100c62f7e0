package site

import (
	"fmt"
	"html/template"
	"math"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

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
	barStep    = 10
	barWidth   = 8
	upHeight   = 70
	axisHeight = 2
	lowHeight  = 30
)

func (p *packageSite) compared(limit int) []*changelog.Release {
	releases := slices.DeleteFunc(slices.Clone(p.log.Timeline), func(r *changelog.Release) bool { return r.Base == nil })
	return releases[max(len(releases)-limit, 0):]
}

// chart links each bar to its release, by way of folder.
func (p *packageSite) chart(folder string) *chart {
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
	attributes := g.Group{h.Class("chart"), h.Role("group"), h.Aria("label", "Changes per release")}
	c.SVG = bars(releases, step, len(releases), attributes, func(r *changelog.Release, shapes g.Node) g.Node {
		label := strings.TrimSpace(r.Version+" "+date(r.Published)) + ": " + r.Sentence()
		// The list of releases has the same links, so the keyboard need not pass through these.
		return h.A(h.Href(folder+p.release(r)+".html"), h.TabIndex("-1"), h.TitleEl(g.Text(label)), shapes)
	})
	return c
}

// strip is a small chart of the latest releases.
func (p *packageSite) strip() template.HTML {
	const slots = 30
	releases := p.compared(slots)
	breaking := 0
	for _, r := range releases {
		breaking += min(r.Counts[rules.Breaking], 1)
	}
	label := fmt.Sprintf("%d of the last %s had breaking changes", breaking, changelog.Plural(len(releases), "release"))
	attributes := g.Group{h.Class("strip"), h.Role("img"), h.Aria("label", label)}
	return bars(releases, barStep, slots, attributes, func(_ *changelog.Release, shapes g.Node) g.Node { return shapes })
}

// bars draws the releases in the last of the slots. Heights follow the logarithm, since one major
// release has more changes than a hundred others.
func bars(releases []*changelog.Release, step, slots int, attributes g.Node, wrap func(*changelog.Release, g.Node) g.Node) template.HTML {
	most := 10
	for _, r := range releases {
		most = max(most, r.Counts.Changes())
	}
	height := func(count, full int) int {
		return int(math.Ceil(float64(full) * math.Log1p(float64(count)) / math.Log1p(float64(most))))
	}
	shapes := g.Group{g.El("rect", h.Class("axis"), number("y", upHeight), h.Width("100%"), number("height", axisHeight))}
	for i, r := range releases {
		left := (slots - len(releases) + i) * step
		rect := func(class string, top, height int) g.Node {
			return g.El("rect", h.Class(class), number("x", left+(step-barWidth)/2), number("y", top), number("width", barWidth), number("height", height))
		}
		up := max(height(r.Counts.Changes()-r.Counts[rules.Breaking], upHeight), 1)
		bar := g.Group{g.El("rect", h.Class("slot"), number("x", left), number("width", step), h.Height("100%")), rect("bar", upHeight-up, up)}
		if r.Breaks() {
			bar = append(bar, rect("break", upHeight+axisHeight, max(height(r.Counts[rules.Breaking], lowHeight), 6)))
		}
		shapes = append(shapes, wrap(r, bar))
	}
	box := fmt.Sprintf("0 0 %d %d", step*slots, upHeight+axisHeight+lowHeight)
	return toHTML(h.SVG(attributes, g.Attr("viewBox", box), g.Attr("preserveAspectRatio", "none"), shapes))
}

func number(attribute string, value int) g.Node { return g.Attr(attribute, strconv.Itoa(value)) }
