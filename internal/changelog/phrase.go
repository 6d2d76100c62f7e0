package changelog

import (
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"sdklog/internal/api"
	"sdklog/internal/rules"
)

// Phrase words what happened, to follow the path or name.
func (e *Entry) Phrase() []rules.Part {
	parts := e.Change.Phrase(e.Both)
	if e.Accepted {
		parts = append(parts, rules.Part{Style: rules.Quiet, Text: "(accepted)"})
	}
	return parts
}

// Plural returns a number with a noun, such as "1,340 resources".
func Plural(n int, noun string) string { return Number(n) + " " + english.PluralWord(n, noun, "") }

// Nouns is the plural of a kind, such as "classes".
func Nouns(kind api.Kind) string { return english.PluralWord(2, string(kind), "") }

// Noun is what readers call the things that a package offers.
func Noun(dialect api.Dialect) string {
	if dialect == api.Plain {
		return "export"
	}
	return "resource"
}

// Number groups the digits of n in threes.
func Number(n int) string { return humanize.Comma(int64(n)) }

// Enumerate spells the first items, and counts the rest: "a, b and 3 more".
func Enumerate[T any](items []T, limit int, spell func(T) string) string {
	words := make([]string, min(len(items), limit))
	for i := range words {
		words[i] = spell(items[i])
	}
	if len(items) > limit {
		return strings.Join(words, ", ") + " and " + Number(len(items)-limit) + " more"
	}
	return strings.Join(words, ", ")
}

// Of words the count of one severity, such as "3 warnings".
func (c Counts) Of(severity rules.Severity) string {
	return Plural(c[severity], [...]string{"breaking change", "warning", "compatible change", "docs change"}[severity])
}

// Parts words each count that is not zero.
func (c Counts) Parts() (parts []string) {
	for severity := range rules.Severity(rules.Severities) {
		if c[severity] > 0 {
			parts = append(parts, c.Of(severity))
		}
	}
	return parts
}

// A Badge is a count in few words.
type Badge struct {
	Severity rules.Severity
	Text     string
}

// Badges returns one for each count that is not zero.
func (c Counts) Badges() (badges []Badge) {
	for i, count := range c {
		severity := rules.Severity(i)
		text := Number(count) + " " + severity.String()
		if severity == rules.Warning {
			text = Plural(count, severity.String())
		}
		if count > 0 {
			badges = append(badges, Badge{severity, text})
		}
	}
	return badges
}
