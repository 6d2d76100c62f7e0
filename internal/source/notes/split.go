package notes

import (
	"regexp"
	"slices"
	"strings"

	"sdklog/internal/plain"
)

func tidy(text string) string { return strings.ToValidUTF8(plain.LineFeeds(text), "\uFFFD") }

// Split cuts a package's changelog into the sections of its versions, in the order of the file.
func Split(changelog, pkg string) Log {
	lines := strings.Split(tidy(shorten(changelog, MaxFile)), "\n")
	prose := findProse(lines)
	links := cutDefinitions(lines, prose)
	headings := findHeadings(lines, prose)
	markVersions(headings, pkg)
	if !slices.ContainsFunc(headings, func(h heading) bool { return h.versioned }) {
		headings = findPlainHeadings(lines, prose)
		markVersions(headings, pkg)
	}

	var log Log
	bodies := map[string][]string{} // a version may have several headings
	for i, h := range headings {
		if !h.versioned {
			continue
		}
		end := len(lines)
		later := headings[i+1:]
		if next := slices.IndexFunc(later, h.endsAt); next >= 0 {
			end = later[next].first
		}
		if bodies[h.version] == nil {
			log = append(log, Section{Version: h.version, Tag: tagOf(h, links)})
		}
		bodies[h.version] = append(bodies[h.version], body(lines[h.after:end], h))
	}
	for i, section := range log {
		text := strings.Trim(strings.Join(bodies[section.Version], "\n\n"), "\n")
		log[i].Text = links.addTo(shorten(text, maxSection))
	}
	return log
}

// markVersions leaves as versioned only the headings that open a release's notes.
func markVersions(headings []heading, pkg string) {
	isOwn := func(h heading) bool { return h.versioned && h.isOf(pkg) }
	product := ""
	if !slices.ContainsFunc(headings, isOwn) {
		product = productName(headings)
	}
	level := plainLevel // of the last heading with a whole version
	for i := range headings {
		h := &headings[i]
		numbersAChapter := h.short && h.level > level // "### 1.2 Options" inside "## 3.0.0"
		h.versioned = h.versioned && (h.isOf(pkg) || h.subject == product) && !numbersAChapter
		if h.versioned && !h.short {
			level = h.level
		}
	}
}

// productName returns the name that stands before every version in marked headings such as
// "## Widget Kit 1.2.3", or nothing if they differ or there is only one.
func productName(headings []heading) string {
	var names []string
	for _, h := range headings {
		if h.versioned && h.level < plainLevel {
			names = append(names, h.subject)
		}
	}
	if len(names) < 2 || len(slices.Compact(names)) > 1 {
		return ""
	}
	return names[0]
}

// noRelease matches the headings of what is not one release: "Unreleased", "1.x" or "Older versions".
var noRelease = regexp.MustCompile(`(?i)^\W*(unreleased|upcoming|(head|next|master|main)\W*($|\()|v?\d+(\.\d+)?\.x\b|(older|prior|previous|earlier) (versions|releases))`)

// endsAt reports whether a later heading ends h's section. Its level says little, as real changelogs
// have "## Features" under "### 1.2.0".
func (h heading) endsAt(next heading) bool {
	if next.versioned {
		return true
	}
	ofAnotherPackage := next.version != "" && strings.Contains(next.text, "@")
	return next.level <= h.level && next.level != plainLevel && (ofAnotherPackage || noRelease.MatchString(next.text))
}

var (
	// separator matches what is left between sections: a rule, or an anchor for the next heading.
	separator = regexp.MustCompile(`^\s*(([-*_=] ?){3,}|<a (name|id)=[^>]*>\s*</a>)?\s*$`)
	// remark matches the words after the version in a line such as "1.2.3: Fix a crash".
	remark = regexp.MustCompile(`\d\W*?(?::| [-–—]) +(\pL.* .*\pL.*)$`)
)

// body returns a section's lines without the indent that they share, which Markdown would take for code.
func body(lines []string, h heading) string {
	for len(lines) > 0 && separator.MatchString(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	if match := remark.FindStringSubmatch(h.text); len(lines) == 0 && match != nil {
		return match[1]
	}
	indent := MaxFile
	for _, line := range lines {
		if text := strings.TrimLeft(line, " \t"); text != "" {
			indent = min(indent, len(line)-len(text))
		}
	}
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(line[min(indent, len(line)):] + "\n")
	}
	return strings.Trim(text.String(), "\n")
}

var linkedTag = regexp.MustCompile(`(?:/compare/\S+?\.\.\.|/releases/tag/)([\w@%/.+-]+)`)

// tagOf reads the tag from a heading that links to its release or to a comparison.
func tagOf(h heading, links *definitions) string {
	match := linkedTag.FindStringSubmatch(h.text + " " + links.byLabel[h.version] + " " + links.byLabel["v"+h.version])
	if match == nil || !strings.HasSuffix(match[1], h.version) {
		return ""
	}
	return strings.NewReplacer("%40", "@", "%2F", "/", "%2f", "/").Replace(match[1])
}
