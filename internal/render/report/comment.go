package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"

	"sdklog/internal/changelog"
	"sdklog/internal/plain"
	"sdklog/internal/render/markup"
	"sdklog/internal/rules"
)

// Comment writes a release for a pull request or release notes, in at most maxBytes if that is
// above zero. To fit, it drops docs changes, notes and the lines to accept, then details, then entries
// from the least serious up, and says what it left out.
func (m Markdown) Comment(r *changelog.Release, maxBytes int) (string, error) {
	o := outline{style: m}
	o.report(r)
	c := comment{counts: r.Counts, opening: openingOf(r), level: "###", rows: o.rows}
	c.addEnding(notesMarkdown(r.Notes, c.level), "release notes")
	c.addEnding(acceptBlock(r.ToAccept), "the lines to accept")
	text := c.fit(cmp.Or(maxBytes, math.MaxInt))
	if maxBytes > 0 && len(text) > maxBytes {
		return "", fmt.Errorf("--max-bytes %d is too small: the summary alone takes %d bytes", maxBytes, len(text))
	}
	return text, nil
}

func openingOf(r *changelog.Release) string {
	paragraphs := []string{"## " + markup.Text(r.Title()), r.Sentence() + " " + r.FilesSentence()}
	if r.Scope != nil {
		paragraphs = append(paragraphs, markup.Text(r.ScopeSentence()))
	}
	for _, caution := range r.Cautions() {
		paragraphs = append(paragraphs, "> "+markup.Text(caution))
	}
	return strings.Join(paragraphs, "\n\n") + "\n"
}

// acceptBlock returns the lines to accept as an indented block of code, which no text can end early.
func acceptBlock(lines []string) string {
	if lines == nil {
		return ""
	}
	return "\n" + howToAccept + "\n\n" + join(lines, "", func(line string) string { return "    " + plain.Line(line) + "\n" })
}

// A comment is a report that is being cut to size.
type comment struct {
	counts      changelog.Counts
	opening     string
	level       string // of its headings
	rows        []row
	ending      string   // notes and the like, which are the first to be dropped
	endingWords []string // for what the ending holds
	dropped     string   // the words for the details that are gone
}

func (c *comment) addEnding(text, words string) {
	if text != "" {
		c.ending += text
		c.endingWords = append(c.endingWords, words)
	}
}

// fit writes the whole comment, or else as much as fits. That is too long only if the opening alone is.
func (c *comment) fit(maxBytes int) string {
	whole := c.opening + markdownOf(c.rows, c.level) + c.ending
	if len(whole) <= maxBytes {
		return whole
	}
	c.drop(func(r row) bool { return r.severity == rules.Docs }, "")
	text := c.first(len(c.rows))
	if len(text) <= maxBytes {
		return text
	}
	c.drop(func(r row) bool { return r.role == detail && r.severity != rules.Breaking }, "some details")
	count := c.fitting(maxBytes)
	keepsBreaking := count == len(c.rows) || c.rows[count].severity != rules.Breaking
	text = c.first(count)
	if keepsBreaking && len(text) <= maxBytes {
		return text
	}
	c.drop(func(r row) bool { return r.role > item }, "details")
	return c.first(c.fitting(maxBytes))
}

func (c *comment) drop(unwanted func(row) bool, words string) {
	c.rows = slices.DeleteFunc(c.rows, unwanted)
	c.dropped = words
}

// fitting returns how many rows fit.
func (c *comment) fitting(maxBytes int) int {
	return sort.Search(len(c.rows), func(i int) bool { return len(c.first(i+1)) > maxBytes })
}

// first writes the comment with only its first rows, and says what that leaves out.
func (c *comment) first(count int) string {
	for count > 0 && c.rows[count-1].isHeading() {
		count--
	}
	left := c.counts
	for _, r := range c.rows[:count] {
		left[r.severity] -= r.entries
	}
	parts := left.Parts()
	if c.dropped != "" {
		parts = append(parts, c.dropped)
	}
	parts = append(parts, c.endingWords...)
	return c.opening + markdownOf(c.rows[:count], c.level) + "\n_Left out to fit: " + strings.Join(parts, ", ") + "._\n"
}
